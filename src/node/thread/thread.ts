import { remembered } from "../../base/lists.js";
import type { Lineup } from "../../runs/request.js";

/** A lineup as it goes with every task. Hundreds of entrants are slow to copy, so they go as JSON, with its digest. */
export type SentLineup = Omit<Lineup, "entrants"> & { json: string; digest: string };

/** What a task is given beside its input. It lasts as long as the thread does. */
export class Thread {
  /** The pool's, as it was when the task was sent. A pool that has loaded none sends no task that needs it. */
  lineup!: Lineup & SentLineup;
  private readonly kept = new Map<string, unknown>();

  take(sent: SentLineup): void {
    this.lineup = { ...sent, entrants: this.keep(["entrants", sent.digest], () => JSON.parse(sent.json)) };
  }

  /** What `make` gave the first time. `from` is plain data: a name, and all that the thing is made from. */
  keep<T>(from: readonly unknown[], make: () => T): T {
    return remembered(this.kept, JSON.stringify(from), make) as T;
  }
}
