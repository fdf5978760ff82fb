// The exact distribution of a card's total under best play. It goes forward a turn at a time: every state that play
// can reach holds the chance of each total so far, and passes that on along each of its moves.

import { listOf } from "../base/lists.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { Side } from "../games/scorecard/side.js";
import { EndingChances } from "./every-roll.js";
import { TotalLists } from "./total-lists.js";
import type { CardValues } from "./whole-card.js";

/** The ways out of some states, side by side, in memory that threads can share. */
export interface Transitions {
  /** For each of those states, where its moves end. */
  ends: Int32Array;
  /** The state that a move leads to. */
  to: Int32Array;
  /** The points, bonuses included. */
  points: Int32Array;
  /** The score in the hole × 64, plus the hole × 2, plus 1 if it earns the upper bonus, or its first step. */
  written: Int32Array;
  chances: Float64Array;
}

/** The most states that a `MoveFinder` is asked about in one call. */
export const STATES_AT_ONCE = 512;

/** Room for the moves of that many. It is written again and again, which leaves nothing to collect. */
export function allocateTransitions(card: Scorecard): Transitions {
  const { endingCount } = card;
  const shared = (bytes: number): SharedArrayBuffer => new SharedArrayBuffer(bytes * STATES_AT_ONCE);
  const [to, points, written] = listOf(3, () => new Int32Array(shared(4 * endingCount)));
  return { ends: new Int32Array(shared(4)), to, points, written, chances: new Float64Array(shared(8 * endingCount)) };
}

/** Finds the chance of each ending of states, at best play. */
export class TransitionFinder {
  private readonly values: CardValues;
  private readonly chances: EndingChances;
  private readonly sides: Side[];
  private readonly after: Side;
  private readonly worth: Float64Array;

  constructor(values: CardValues) {
    const { card } = values;
    this.values = values;
    this.chances = new EndingChances(card);
    this.sides = listOf(this.chances.solver.lanes, () => new Side(card));
    this.after = new Side(card);
    this.worth = new Float64Array(card.endingCount);
  }

  find(states: Int32Array, found: Transitions): void {
    const { lanes } = this.chances.solver;
    for (let first = 0, count = 0; first < states.length; first += lanes) {
      const used = Math.min(lanes, states.length - first);
      for (let lane = 0; lane < used; lane++) this.load(lane, states[first + lane]);
      const ended = this.chances.solve();
      for (let lane = 0; lane < used; lane++) {
        count = this.list(lane, ended, found, count);
        found.ends[first + lane] = count;
      }
    }
  }

  private load(lane: number, state: number): void {
    const { values, worth } = this;
    const side = this.sides[lane];
    values.states.setSide(side, state);
    values.fillAllowed(side, worth);
    this.chances.solver.fill(lane, worth);
  }

  /** Lists a lane's moves from `first`, and returns where they end. */
  private list(lane: number, ended: Float64Array, found: Transitions, first: number): number {
    const { values, after, sides } = this;
    let move = first;
    const { card } = values;
    const side = sides[lane];
    for (let left = side.open; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      const byScore = hole === card.jokerHole || (side.gap > 0 && (card.bonusHoles & (1 << hole)) !== 0);
      let to = -1;
      after.unfilled = side.unfilled & ~(1 << hole);
      for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
        const chance = ended[ending * sides.length + lane];
        if (chance === 0) continue;
        const score = side.scoreOf(ending);
        after.gap = side.gapAfter(hole, score);
        after.jokerBox = hole === card.jokerHole ? score : side.jokerBox;
        if (byScore || to < 0) to = values.states.stateOf(after);
        found.to[move] = to;
        found.points[move] = score + side.bonusOf(ending);
        found.written[move] =
          score * 64 + hole * 2 + Number(card.bonusAt(side.gap) === 0 && card.bonusAt(after.gap) > 0);
        found.chances[move++] = chance;
      }
    }
    return move;
  }
}

/** The states after some number of turns: for each, the chance of reaching it, and its list of totals. */
type Layer = { states: number[]; reached: number[]; lists: number[] };

/** Follows the moves, turn by turn. The work of finding them can be shared out. */
export class TotalDistribution {
  /** For each hole, its mean score and the chance that it is 0. */
  readonly holes: { meanScore: number; zeroRate: number }[];
  bonusRate = 0;
  private readonly lists: TotalLists;
  /** For each state that has been reached, its place in its layer, from 1. */
  private readonly places: Int32Array;
  private layer: Layer;
  private next: Layer = { states: [], reached: [], lists: [] };
  /** How many states of the present layer have been passed on. */
  private done = 0;

  constructor(values: CardValues) {
    const { card } = values;
    this.lists = new TotalLists(card);
    this.lists.addMove(0, 1);
    this.layer = { states: [values.states.stateOf(new Side(card))], reached: [1], lists: [this.lists.convolveInto(0)] };
    this.holes = card.holes.map(() => ({ meanScore: 0, zeroRate: 0 }));
    this.places = new Int32Array(values.states.count);
  }

  /** The states of the present layer. */
  get states(): Int32Array {
    return Int32Array.from(this.layer.states);
  }

  /** Takes in the moves of the next `count` of those states. After the last, the following layer is the present one. */
  add(moves: Transitions, count: number): void {
    for (let state = 0, first = 0; state < count; first = moves.ends[state++]) {
      this.lists.loadAndFree(this.layer.lists[this.done]);
      for (let move = first; move < moves.ends[state]; ) move = this.follow(moves, move, moves.ends[state]);
      this.done++;
    }
    if (this.done < this.layer.states.length) return;
    this.layer = this.next;
    this.next = { states: [], reached: [], lists: [] };
    this.done = 0;
  }

  /** Follows one move, and with it those after it that lead to the same state with much the same points. Returns their end. */
  private follow(moves: Transitions, first: number, limit: number): number {
    const { next, places, lists } = this;
    const state = moves.to[first];
    if (places[state] === 0) {
      places[state] = next.states.push(state);
      next.reached.push(0);
      next.lists.push(0);
    }
    const to = places[state] - 1;
    const reached = this.layer.reached[this.done];
    let move = first;
    for (; move < limit && moves.to[move] === state && lists.addMove(moves.points[move], moves.chances[move]); move++) {
      const chance = reached * moves.chances[move];
      const written = moves.written[move];
      const hole = this.holes[(written >> 1) & 31];
      next.reached[to] += chance;
      hole.meanScore += chance * (written >> 6);
      if (written < 64) hole.zeroRate += chance;
      if (written & 1) this.bonusRate += chance;
    }
    next.lists[to] = lists.convolveInto(next.lists[to]);
    return move;
  }

  /** After the last turn, the chance of each total that can occur, from the lowest. It can be asked once. */
  totals(): { total: number; chance: number }[] {
    const totals = new Float64Array(this.lists.current.length);
    for (const list of this.layer.lists) {
      this.lists.loadAndFree(list);
      const { current } = this.lists;
      for (let total = 0; total < totals.length; total++) totals[total] += current[total];
    }
    const found = [];
    for (let total = 0; total < totals.length; total++)
      if (totals[total] > 0) found.push({ total, chance: totals[total] });
    return found;
  }
}
