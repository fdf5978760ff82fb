import { memoize } from "../../base/lists.js";
import type { Entrant, FileReport } from "../../bots/entrant.js";
import type { Position } from "../../games/board.js";
import type { GameSpec } from "../../games/game.js";
import type { TargetTable } from "../../solver/targets.js";

/** Who plays what. It goes with every task, and is the same for all the tasks of a pool. */
export interface Lineup {
  game: GameSpec;
  entrants: Entrant[];
  /** What rows and messages call each entrant. */
  names: string[];
  /** Set if each hole is played as if the card had no other. */
  singleHole?: boolean;
  /** Whether the threads load a `Judge`. They need one to take the luck out of scores, or to grade decisions. */
  judged?: boolean;
  /** The solved card, once a strategy has asked for it. */
  solved?: Float64Array;
  /** The table of chances for the game's `target` rule, once that is solved. */
  chances?: TargetTable;
  /** Set if only this position and those that can follow it will be met. */
  from?: Position;
  /** The file of weights that the judge goes by, in place of the shipped ones. */
  weights?: string;
  /** Set where the entrants are other people's work. `prepare` then has a time limit, and little of their output is shown. */
  contest?: boolean;
}

/** A lineup as it goes with every task. Hundreds of entrants are slow to copy, so they go as JSON, with its digest. */
export type SentLineup = Omit<Lineup, "entrants"> & { json: string; digest: string };

/** What a task is given beside its input. It lasts as long as the thread does. */
export class ThreadContext {
  /** The pool's lineup when the task was sent. A pool without one sends no task that reads this. */
  lineup!: Lineup & SentLineup;
  /** The files that entrants have used since the last reply. */
  readonly fileReports: FileReport[] = [];
  private readonly kept = new Map<string, unknown>();

  take(sent: SentLineup): void {
    this.lineup = { ...sent, entrants: this.cached(["entrants", sent.digest], () => JSON.parse(sent.json)) };
  }

  /** What `make` gave the first time. `from` is plain data: a name, and all that the thing is made from. */
  cached<T>(from: readonly unknown[], make: () => T): T {
    return memoize(this.kept, JSON.stringify(from), make) as T;
  }
}
