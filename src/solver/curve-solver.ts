// One turn, solved for every number of points that may be needed. Those numbers are the lanes of the solver.

import { InputError } from "../base/errors.js";
import type { ViewType } from "../dice/kernels.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { EMPTY, Side } from "../games/scorecard/side.js";
import { type CardStates, mostToCome } from "./card-states.js";
import { LaneSolver } from "./lane-solver.js";

/** What a certainty is stored as. Scaled so, single precision keeps the digits of chances down to 1e-70. */
export const CHANCE_SCALE: number = 2 ** 110;

type Numbers = Float32Array | Float64Array;

/** The best result for each number of points that is needed, from `first` up. Below those it is `CHANCE_SCALE`, and above them 0. */
export interface Curve<Values extends Numbers = Numbers> {
  readonly first: number;
  readonly values: Values;
}

/** A result from 0 to 1. */
export function resultAt({ first, values }: Curve, need: number): number {
  return need < first ? 1 : need - first < values.length ? values[need - first] / CHANCE_SCALE : 0;
}

/** An ending that is allowed, the points that it brings, and the curve of the state that it leads to. */
export type CurveMove = { ending: number; points: number; curve: Curve };

/** The curve of a card that is full: only a need of nothing is met. */
export const FINISHED: Curve = { first: 1, values: new Float32Array(0) };

/**
 * The moves of a side's turn into some `holes`: by default, enough to solve it. `curveOf` is asked once about each state
 * that a hole can lead to, and must not keep the side.
 */
export function movesOf(
  states: CardStates,
  side: Side,
  curveOf: (after: Side) => Curve,
  holes = states.distinct(side.open),
): CurveMove[] {
  const { card } = side;
  const after = new Side(card, side.scores);
  const moves: CurveMove[] = [];
  for (let left = holes; left !== 0; left &= left - 1) {
    const hole = lowestHole(left);
    const curves = new Map<number, Curve>();
    after.unfilled = side.unfilled & ~(1 << hole);
    const gaps = states.canonicalGaps(after.unfilled);
    for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
      if (side.jokerBox !== EMPTY && !side.allows(ending)) continue;
      const score = side.scoreOf(ending);
      after.gap = gaps[side.gapAfter(hole, score)];
      after.jokerBox = hole === card.jokerHole ? score : side.jokerBox;
      const key = 2 * after.gap + Number(after.jokerBox > 0);
      const curve = curves.get(key) ?? curveOf(after);
      curves.set(key, curve);
      moves.push({ ending, points: score + side.bonusOf(ending), curve });
    }
  }
  return moves;
}

/** Room for the curves that one turn leads to. It costs nothing until it is used. */
const MAX_BYTES = 2 ** 28;
/** The words of an ending in `loadNeeds`'s list. */
const WORDS = 4;

export class CurveSolver<Values extends Numbers> {
  private readonly card: Scorecard;
  private readonly solver: LaneSolver<Values>;
  private readonly Type: ViewType<Values>;
  private readonly endings: Int32Array;
  /** The kernel's copies of the curves, each between a row of certainties and a row of zeros. */
  private readonly copies: Values;
  /** Rounding leaves a certainty a hair from `CHANCE_SCALE`, which would be taken for something to play for. */
  private readonly allButSure: number;

  constructor(card: Scorecard, Type: ViewType<Values>) {
    const size = Type.BYTES_PER_ELEMENT;
    // The longest curves are those of a lead, which both cards' points go into.
    const room = Math.min(MAX_BYTES / size, card.endingCount * (2 * mostToCome(new Side(card)) + 32));
    this.card = card;
    this.Type = Type;
    this.solver = new LaneSolver(card, Type, 4 * WORDS * card.endingCount + size * room);
    this.endings = this.solver.memory.kernels.take(Int32Array, WORDS * card.endingCount);
    this.copies = this.solver.memory.kernels.take(Type, room);
    this.allButSure = CHANCE_SCALE * (1 - (size === 4 ? 3e-7 : 1e-15));
  }

  /** Fills in the values of a curve, at best play among some moves. */
  solve(moves: readonly CurveMove[], { first, values }: Curve<Values>): void {
    const { solver, allButSure } = this;
    const { lanes } = solver;
    const { call } = solver.memory.kernels;
    const list = this.endings.byteOffset;
    this.load(moves);
    for (let end = values.length; end > 0; end -= lanes) {
      call.loadNeeds(list, list + 4 * WORDS * moves.length, (first + end - lanes) * values.BYTES_PER_ELEMENT);
      const results = solver.expectedValues();
      for (let lane = Math.max(0, lanes - end); lane < lanes; lane++)
        values[end - lanes + lane] = results[lane] < allButSure ? results[lane] : CHANCE_SCALE;
      // The curve is monotonic: once one need is certain to be met, so is every smaller one.
      if (results[0] < allButSure) continue;
      values.fill(CHANCE_SCALE, 0, Math.max(0, end - lanes));
      return;
    }
  }

  /** The whole of the curve that some moves give, but for a tail of results that are `negligible`. */
  curveOf(moves: readonly CurveMove[], negligible = 0): Curve<Values> {
    const first = Math.min(...moves.map(({ points, curve }) => points + curve.first));
    const length = Math.max(...moves.map(({ points, curve }) => points + curve.first + curve.values.length)) - first;
    const values = new this.Type(new ArrayBuffer(length * this.Type.BYTES_PER_ELEMENT), 0, length);
    this.solve(moves, { first, values });
    let [start, end] = [0, length];
    while (start < end && values[start] === CHANCE_SCALE) start++;
    while (end > start && values[end - 1] <= negligible * CHANCE_SCALE) end--;
    return { first: first + start, values: values.slice(start, end) as Values };
  }

  private load(moves: readonly CurveMove[]): void {
    const { copies, endings, solver } = this;
    const { lanes, worth } = solver;
    const size = copies.BYTES_PER_ELEMENT;
    const places = new Map<Curve, number>();
    let used = 0;
    let word = 0;
    worth.fill(0);
    for (const { ending, points, curve } of moves) {
      const { length } = curve.values;
      if (!places.has(curve)) {
        if (used + length + 2 * lanes > copies.length)
          throw new InputError(`The totals of ${this.card.name} are too many to follow. Lower its points.`);
        places.set(curve, copies.byteOffset + used * size);
        copies.fill(CHANCE_SCALE, used, used + lanes).set(curve.values, used + lanes);
        used += length + 2 * lanes;
        copies.fill(0, used - lanes, used);
      }
      const place = places.get(curve) as number;
      endings[word++] = worth.byteOffset + ending * lanes * size;
      endings[word++] = place + (lanes - points - curve.first) * size;
      endings[word++] = place;
      endings[word++] = place + (lanes + length) * size;
    }
  }
}
