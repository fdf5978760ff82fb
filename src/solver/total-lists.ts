import { InputError } from "../base/errors.js";
import { Kernels } from "../dice/kernels.js";
import { MAX_POINTS } from "../games/scorecard/definition.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { formatCount } from "../text/numbers.js";

interface TotalsExports {
  takeTotals(head: number): void;
  passTotals(head: number, moves: number, end: number, least: number, most: number): number;
}

/** Room is reserved for this many chances, but costs nothing until it is used. Each takes nine bytes. */
const MAX_CHANCES = 160_000_000;
/** Moves are passed on together while their points lie within this of one another. */
const WIDEST_MOVES = 32;
/** Zeros on both sides of the list in hand, so that no sum need stop at its ends. */
const MARGIN = 64;

/**
 * Lists of the chance of each total so far. Many of the totals between a list's lowest and its highest cannot occur, so
 * it is a chain of blocks of sixteen. It is known by its head, which for an empty list is 0.
 */
export class TotalLists {
  private readonly card: Scorecard;
  private readonly mostChances: number;
  private readonly call: TotalsExports;
  /** The list in hand. At first, a total of 0 is certain. */
  private readonly held: Float64Array;
  /** The moves that are waiting, as two views of one list. */
  private readonly points: Int32Array;
  private readonly chances: Float64Array;
  private readonly movesAt: number;
  private pendingMoves = 0;
  private least = 0;
  private most = 0;

  constructor(card: Scorecard, mostChances = MAX_CHANCES) {
    // A turn brings a score and perhaps a joker's bonus, and one turn the upper bonus too.
    const totals = (2 * card.holes.length + 1) * MAX_POINTS + 2 * MARGIN;
    const kernels = new Kernels<TotalsExports>(9 * (totals + mostChances) + 16 * card.endingCount);
    const words = kernels.take(Int32Array, 8);
    const stretches = kernels.put(Int32Array, [0, 1]);
    kernels.take(Uint8Array, totals);
    this.card = card;
    this.mostChances = mostChances;
    this.call = kernels.call;
    this.held = kernels.take(Float64Array, totals).subarray(MARGIN).fill(1, 0, 1);
    this.chances = kernels.take(Float64Array, 2 * card.endingCount);
    this.movesAt = this.chances.byteOffset;
    this.points = new Int32Array(kernels.buffer, this.movesAt, 4 * card.endingCount);
    const blocks = kernels.take(Uint8Array, 9 * mostChances).byteOffset;
    // In the order of assembly/totals.ts, from `UNUSED`.
    words.set([blocks, blocks + 9 * mostChances, 0, this.held.byteOffset, stretches, stretches + 8], 2);
  }

  /** Unpacks a stored distribution into the working buffer, and frees its blocks. `head` is invalid afterwards. */
  loadAndFree(head: number): void {
    this.call.takeTotals(head);
  }

  /** The chances of the list in hand, by total. */
  get current(): Float64Array {
    return this.held;
  }

  /** Adds a move to those that are waiting, unless its points are too far from theirs. */
  addMove(points: number, chance: number): boolean {
    const least = this.pendingMoves === 0 ? points : Math.min(this.least, points);
    const most = this.pendingMoves === 0 ? points : Math.max(this.most, points);
    if (most - least > WIDEST_MOVES) return false;
    this.least = least;
    this.most = most;
    this.points[4 * this.pendingMoves] = points;
    this.chances[2 * this.pendingMoves++ + 1] = chance;
    return true;
  }

  /**
   * Convolves the working distribution with the pending moves, and adds the result to the list at `head`. Returns that
   * list's head.
   */
  convolveInto(head: number): number {
    const { movesAt } = this;
    const after = this.call.passTotals(head, movesAt, movesAt + 16 * this.pendingMoves, this.least, this.most);
    this.pendingMoves = 0;
    if (after >= 0) return after;
    throw new InputError(
      `The totals of ${this.card.name} are too many to follow: there is room for ${formatCount(this.mostChances)} at once, over all its states. Drop holes, or lower their points.`,
    );
  }
}
