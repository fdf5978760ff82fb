import { remembered } from "../../base/lists.js";
import type { Lineup } from "../../runs/request.js";

/** What a task is given beside its input. It lasts as long as the thread does. */
export class Thread {
  /** The pool's, as it was when the task was sent. A pool that has loaded none sends no task that needs it. */
  lineup!: Lineup;
  private readonly kept = new Map<string, unknown>();

  /** What `make` gave the first time. `from` is plain data: a name, and all that the thing is made from. */
  keep<T>(from: readonly unknown[], make: () => T): T {
    return remembered(this.kept, JSON.stringify(from), make) as T;
  }
}
