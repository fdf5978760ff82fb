import { listOf } from "../base/lists.js";
import type { Packed } from "../dice/packed.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { PlayingSolver } from "../solver/lane-solver.js";
import { bestHoleFor } from "../solver/planner.js";
import type { PolicyCache } from "../solver/policy-cache.js";
import type { Player } from "./player.js";

/**
 * Plays whole cards just as `max-points` does, and sooner. That strategy's worths depend on the state of its own card
 * alone, and the same states come up in game after game, so most turns are looked up and not solved.
 */
export class CachedPolicyPlayer implements Player {
  readonly lanes: number;
  private readonly book: PolicyCache;
  private readonly solver: PlayingSolver;
  /** For each lane, its turn's page or, if it has none, 0 and its worths. */
  private readonly pages: Int32Array;
  private readonly worths: Float64Array[];

  constructor(book: PolicyCache, solver: PlayingSolver) {
    this.book = book;
    this.solver = solver;
    this.lanes = solver.lanes;
    this.pages = new Int32Array(solver.lanes);
    this.worths = listOf(solver.lanes, () => new Float64Array(book.values.card.endingCount));
  }

  loadTurn(lane: number, { mover, only }: CardBoard): void {
    // A hole that is played on its own is no state of the card.
    this.pages[lane] = only === undefined ? this.book.find(mover) : 0;
    if (this.isReady(lane)) return;
    const worth = this.worths[lane];
    this.book.values.fill(mover, worth);
    mover.maskForbidden(worth);
    this.solver.load(lane, worth, mover.open);
  }

  isReady(lane: number): boolean {
    return this.pages[lane] > 0;
  }

  solve(): void {
    this.solver.solveKeeps();
  }

  keep(lane: number, _board: CardBoard, roll: Packed, rollsLeft: number): Packed {
    const page = this.pages[lane];
    return page > 0 ? this.book.keep(page, roll, rollsLeft) : this.solver.bestKeep(lane, roll, rollsLeft);
  }

  hole(lane: number, board: CardBoard, roll: Packed): number {
    const page = this.pages[lane];
    return page > 0 ? this.book.hole(page, roll) : bestHoleFor(board, this.worths[lane], roll, 0);
  }
}
