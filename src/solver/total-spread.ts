// The exact distribution of a card's total under best play. It goes forward a turn at a time: every state that play
// can reach holds the chance of each total so far, and passes that on along each of its moves.

import { InputError } from "../base/errors.js";
import { range } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import type { ViewType } from "../dice/kernels.js";
import { holesIn, type Scorecard } from "../games/scorecard/scorecard.js";
import { Side } from "../games/scorecard/side.js";
import { formatCount } from "../text/numbers.js";
import type { ExactSolver } from "./lane-solver.js";
import { bestIn } from "./planner.js";
import { finalChances } from "./turn.js";
import { type CardValues, stateCount } from "./whole-card.js";

/** The ways out of some states, side by side. `from` and `to` are states, or places in their layers once linked. */
export interface Moves {
  from: Int32Array;
  to: Int32Array;
  /** The points, bonuses included. */
  points: Int32Array;
  /** The score in the hole × 64, plus the hole × 2, plus 1 if it earns the upper bonus. */
  written: Int32Array;
  chances: Float64Array;
}

/** The states after some number of turns. Each one's chances lie from its `start`, for the totals from its `lowest` up. */
export interface Layer {
  lowest: Int32Array;
  starts: Int32Array;
  chances: Float64Array;
}

/** The chance of each ending of each of these states, at best play. */
export function movesFrom(values: CardValues, states: Int32Array, solver: ExactSolver): Moves {
  const { card } = values;
  const { lanes } = solver;
  const { rolls } = keepsOf(card.dice);
  const sides = range(lanes).map(() => new Side(card));
  const worths = range(lanes).map(() => new Float64Array(card.endingCount));
  const after = new Side(card);
  const ended = new Float64Array(card.endingCount);
  const list = (): number[] => [];
  const found = { from: list(), to: list(), points: list(), written: list(), chances: list() };
  const load = (lane: number, state: number): void => {
    const side = sides[lane];
    const worth = worths[lane].fill(0);
    values.setSide(side, state);
    for (const hole of holesIn(side.open)) {
      for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
        const score = side.scoreOf(ending);
        if (side.allows(ending)) worth[ending] = score + side.bonusOf(ending) + values.toComeAfter(side, hole, score);
      }
    }
    solver.fill(lane, worth);
  };
  const follow = (lane: number, state: number): void => {
    const side = sides[lane];
    const worth = worths[lane];
    const finals = finalChances(card.dice, card.rules.rolls, (roll, rollsLeft) =>
      solver.bestKeep(lane, roll, rollsLeft),
    );
    for (let roll = 0; roll < rolls.length; roll++) {
      if (finals[roll] === 0) continue;
      const hole = bestIn(side.legalFor(rolls[roll]), (legal) => worth[card.endingAt(legal, rolls[roll])]);
      ended[card.endingAt(hole, rolls[roll])] += finals[roll];
    }
    for (let ending = 0; ending < ended.length; ending++) {
      if (ended[ending] === 0) continue;
      const { hole } = card.endings[ending];
      const score = side.scoreOf(ending);
      after.unfilled = side.unfilled & ~(1 << hole);
      after.gap = side.gapAfter(hole, score);
      after.jokerBox = hole === card.jokerHole ? score : side.jokerBox;
      found.from.push(state);
      found.to.push(values.stateOf(after));
      found.points.push(score + side.bonusOf(ending));
      found.written.push(score * 64 + hole * 2 + Number(side.gap > 0 && after.gap === 0));
      found.chances.push(ended[ending]);
      ended[ending] = 0;
    }
  };
  for (let first = 0; first < states.length; first += lanes) {
    const batch = states.subarray(first, first + lanes);
    batch.forEach((state, lane) => void load(lane, state));
    solver.solveKeeps();
    batch.forEach((state, lane) => void follow(lane, state));
  }
  const [from, to, points, written] = [found.from, found.to, found.points, found.written].map(
    (list) => new Int32Array(list),
  );
  return { from, to, points, written, chances: new Float64Array(found.chances) };
}

/** The states from `first` up to `end` of the next layer. */
type Piece = { moves: Omit<Moves, "written">; before: Layer; next: Layer; first: number; end: number };

/** Fills in the chances of a piece. Each is summed in one fixed order. */
export function spreadMoves({ moves, before, next, first, end }: Piece): void {
  const [source, target] = [before.chances, next.chances];
  target.fill(0, next.starts[first], next.starts[end]);
  for (let move = 0; move < moves.to.length; move++) {
    const to = moves.to[move];
    if (to < first || to >= end) continue;
    const from = moves.from[move];
    const chance = moves.chances[move];
    const stop = before.starts[from + 1];
    let at = before.starts[from];
    let into = next.starts[to] + before.lowest[from] + moves.points[move] - next.lowest[to];
    for (; at < stop; at++, into++) target[into] += chance * source[at];
  }
}

/** The most chances in one layer, and the most moves out of one. Room is reserved for them, but costs nothing until used. */
const MOST_CHANCES = 60_000_000;
const MOST_MOVES = 24_000_000;

function shared<View>(Type: ViewType<View>, length: number): View {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT), 0, length);
}

/** Keeps the books between turns, in memory that threads can share. The heavy work is `movesFrom` and `spreadMoves`. */
export class TotalSpread {
  /** The states of the present layer. */
  states: Int32Array;
  layer: Layer;
  /** For each hole, its mean score and the chance that it is 0. */
  readonly holes: { meanScore: number; zeroRate: number }[];
  bonusRate = 0;
  private readonly card: Scorecard;
  /** The chance of reaching each state of the present layer. */
  private reached: number[] = [1];
  /** For each state that has been reached, its place in its layer, from 1. */
  private readonly places: Int32Array;
  private spare: Float64Array = shared(Float64Array, MOST_CHANCES);
  private readonly moves = {
    from: shared(Int32Array, MOST_MOVES),
    to: shared(Int32Array, MOST_MOVES),
    points: shared(Int32Array, MOST_MOVES),
    chances: shared(Float64Array, MOST_MOVES),
  };
  private count = 0;
  private next = { states: [] as number[], reached: [] as number[], lowest: [] as number[], highest: [] as number[] };

  constructor(values: CardValues) {
    this.card = values.card;
    this.states = Int32Array.of(values.stateOf(new Side(values.card)));
    this.layer = {
      lowest: Int32Array.of(0),
      starts: Int32Array.of(0, 1),
      chances: shared(Float64Array, MOST_CHANCES).fill(1, 0, 1),
    };
    this.holes = values.card.holes.map(() => ({ meanScore: 0, zeroRate: 0 }));
    this.places = new Int32Array(stateCount(values.card));
    this.places[this.states[0]] = 1;
  }

  private tooLarge(): InputError {
    return new InputError(
      `The totals of ${this.card.name} are too many to follow: one turn may have ${formatCount(MOST_CHANCES)} of them, and ${formatCount(MOST_MOVES)} moves. Drop holes, or lower their points.`,
    );
  }

  /** Takes in the moves of some of the present states. They must come in the order of the states. */
  add(found: Moves): void {
    const { moves, next, layer, places, reached } = this;
    if (this.count + found.to.length > MOST_MOVES) throw this.tooLarge();
    moves.points.set(found.points, this.count);
    moves.chances.set(found.chances, this.count);
    for (let move = 0; move < found.to.length; move++, this.count++) {
      const state = found.to[move];
      const from = places[found.from[move]] - 1;
      const chance = reached[from] * found.chances[move];
      const lowest = layer.lowest[from] + found.points[move];
      const highest = lowest + layer.starts[from + 1] - layer.starts[from];
      places[state] ||= next.states.push(state);
      const to = places[state] - 1;
      next.reached[to] = (next.reached[to] ?? 0) + chance;
      next.lowest[to] = Math.min(next.lowest[to] ?? lowest, lowest);
      next.highest[to] = Math.max(next.highest[to] ?? highest, highest);
      moves.from[this.count] = from;
      moves.to[this.count] = to;
      const written = found.written[move];
      const hole = this.holes[(written >> 1) & 31];
      hole.meanScore += chance * (written >> 6);
      if (written < 64) hole.zeroRate += chance;
      if (written & 1) this.bonusRate += chance;
    }
  }

  /** Moves on to the next layer, and returns the work of filling it in, in about this many pieces. */
  advance(pieces: number): Piece[] {
    const { next, layer: before, count } = this;
    const starts = new Int32Array(next.states.length + 1);
    for (const [place, lowest] of next.lowest.entries()) {
      starts[place + 1] = starts[place] + next.highest[place] - lowest;
      if (starts[place + 1] > MOST_CHANCES) throw this.tooLarge();
    }
    this.layer = { lowest: Int32Array.from(next.lowest), starts, chances: this.spare };
    this.spare = before.chances;
    this.states = Int32Array.from(next.states);
    this.reached = next.reached;
    this.next = { states: [], reached: [], lowest: [], highest: [] };
    this.count = 0;
    const whole = { moves: { ...this.moves, to: this.moves.to.subarray(0, count) }, before, next: this.layer };
    const edge = (piece: number): number => Math.floor((next.states.length * piece) / pieces);
    return range(pieces).map((piece) => ({ ...whole, first: edge(piece), end: edge(piece + 1) }));
  }

  /** After the last turn, the chance of each total that can occur, from the lowest. */
  totals(): { total: number; chance: number }[] {
    const { lowest, starts, chances } = this.layer;
    const totals = new Map<number, number>();
    for (const [place, low] of lowest.entries()) {
      for (const [above, chance] of chances.subarray(starts[place], starts[place + 1]).entries())
        if (chance > 0) totals.set(low + above, (totals.get(low + above) ?? 0) + chance);
    }
    return [...totals].sort(([a], [b]) => a - b).map(([total, chance]) => ({ total, chance }));
  }
}
