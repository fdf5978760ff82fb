// The best chance of reaching a total. Each state of a card has a curve over the points that are still needed. Most of it
// is sure or hopeless, or cannot come up, so only the band between is solved and stored.

import { InputError } from "../base/errors.js";
import { memoize, sum } from "../base/lists.js";
import { countHoles, holesIn } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { EMPTY, Side } from "../games/scorecard/side.js";
import { formatCount } from "../text/numbers.js";
import { CardStates, maskSummer, maxScoreOf, mostToCome, sumsOf } from "./card-states.js";
import { type Curve, type CurveSolver, FINISHED, movesOf, resultAt } from "./curve-solver.js";
import { requireSolvable } from "./whole-card.js";

/** The memory that a table may take. */
export const MAX_TARGET_MEGABYTES = 800;
/** The numbers in a piece of work, at which it takes a few hundredths of a second. */
const PIECE = 100_000;
/** A state's band is its first need, its length, and where its values start in its layer. */
const BAND = 3;

/** Plain data, which threads can share. */
export interface TargetTable {
  /** The holes that were unfilled where it starts. */
  within: number;
  bands: Int32Array;
  /** By the number of unfilled holes. */
  layers: Float32Array[];
}

/** A unit of work: some masks of unfilled holes, and how many entries of the table they cover. */
export type TargetPiece = { masks: Int32Array; size: number };

/** What is wanted of a table. */
export interface TargetQuestion {
  from: Side;
  /** The lowest and the highest of the totals to reach. */
  totals: [least: number, most: number];
  /** Whether the later turns are kept, to play by. Otherwise two layers at a time will do. */
  forPlay: boolean;
}

type Span = [least: number, most: number];

const FEWER_HOLES = "Drop holes. Advice for a target works once fewer are left to fill.";

/** For each canonical gap, the least and most points that the upper holes and their bonus can have scored since `from`. */
function upperSoFar(states: CardStates, from: Side, unfilled: number): Map<number, Span> {
  const { card } = from;
  const filled = from.unfilled & ~unfilled & card.bonusHoles;
  const spans = new Map<number, Span>();
  for (const scored of sumsOf(card, filled, from.gap)) {
    const gap = from.gap - scored;
    const bonus = card.bonusAt(gap) - card.bonusAt(from.gap);
    const own = [scored + bonus, (gap > 0 ? scored : maxScoreOf(card)(filled)) + bonus];
    const all = [...own, ...(spans.get(states.canonicalGaps(unfilled)[gap]) ?? [])];
    spans.set(states.canonicalGaps(unfilled)[gap], [Math.min(...all), Math.max(...all)]);
  }
  return spans;
}

/** Calls `each` with the first need and the length of the band of each state that has these holes unfilled. */
function bandFinder(
  states: CardStates,
  { from, totals }: TargetQuestion,
): (unfilled: number, each: (state: number, first: number, length: number) => void) => void {
  const { card } = from;
  const least = maskSummer(card.holes.map((_, hole) => card.possibleScores(hole)[0]));
  const uppers = new Map<number, Map<number, Span>>();
  const side = new Side(card);
  const boxOpen = from.jokerBox === EMPTY;
  return (unfilled, each) => {
    const filled = from.unfilled & ~unfilled;
    const lower = filled & ~card.bonusHoles;
    const spans = memoize(uppers, unfilled & card.bonusHoles, () => upperSoFar(states, from, unfilled), 2 ** 12);
    side.unfilled = unfilled;
    for (side.jokerBox of boxOpen ? states.jokerBoxes(unfilled) : [from.jokerBox]) {
      const jokers = side.jokerBox > 0 ? countHoles(filled) - Number(boxOpen) : 0;
      const most = maxScoreOf(card)(lower) + jokers * (card.definition.joker?.bonus ?? 0);
      for (const [gap, upper] of spans) {
        side.gap = gap;
        const first = Math.max(totals[0] - from.total - most - upper[1], least(unfilled) + 1);
        const last = Math.min(totals[1] - from.total - least(lower) - upper[0], mostToCome(side));
        each(states.base(unfilled, side.jokerBox) + gap, first, Math.max(0, last + 1 - first));
      }
    }
  };
}

/** Lays out a table in `Memory`, and cuts each of its layers into pieces. A question that would take too much is refused. */
export function planTargets(
  question: TargetQuestion,
  Memory: new (bytes: number) => ArrayBufferLike,
): { table: TargetTable; pieces: TargetPiece[][] } {
  const { from, forPlay } = question;
  const states = new CardStates(from.card, from.unfilled);
  requireSolvable(states, "a target", FEWER_HOLES);
  const bands = new Int32Array(new Memory(4 * BAND * states.count));
  const findBands = bandFinder(states, question);
  const sizes = [0];
  const rooms = (): number[] =>
    forPlay ? sizes : [0, 1].map((odd) => Math.max(0, ...sizes.filter((_, holes) => holes % 2 === odd)));
  const pieces = states.layers().map((masks, before) => {
    const cut: TargetPiece[] = [];
    let [used, piece] = [0, { start: 0, used: 0 }];
    for (const [at, unfilled] of masks.entries()) {
      findBands(unfilled, (state, first, length) => {
        bands[BAND * state] = first;
        bands[BAND * state + 1] = length;
        bands[BAND * state + 2] = used;
        used += length;
      });
      if (used - piece.used < PIECE && at < masks.length - 1) continue;
      cut.push({ masks: masks.slice(piece.start, at + 1), size: used - piece.used });
      piece = { start: at + 1, used };
      sizes[before + 1] = used;
      if (4 * sum(rooms()) + bands.byteLength > MAX_TARGET_MEGABYTES * 1e6)
        throw new InputError(
          `${from.card.name} is too large for ${question.totals[0] < question.totals[1] ? "all its targets" : "this target"}: that would take more than the limit of ${formatCount(MAX_TARGET_MEGABYTES)} MB. ${FEWER_HOLES}`,
        );
    }
    return cut;
  });
  const buffers = rooms().map((size) => new Memory(4 * size));
  const layers = sizes.map((size, holes) => new Float32Array(buffers[holes % buffers.length], 0, size));
  return { table: { within: from.unfilled, bands, layers }, pieces };
}

/** A table, to solve or to read. It knows the sides that can follow from the one that it was planned from. */
export class TargetChances {
  readonly table: TargetTable;
  readonly states: CardStates;

  constructor(card: Scorecard, table: TargetTable, states = new CardStates(card, table.within)) {
    this.table = table;
    this.states = states;
  }

  private curveAt(state: number, unfilled: number): Curve<Float32Array> {
    const { bands, layers } = this.table;
    const start = bands[BAND * state + 2];
    const values = layers[countHoles(unfilled)].subarray(start, start + bands[BAND * state + 1]);
    return { first: bands[BAND * state], values };
  }

  readonly curveOf = (side: Side): Curve =>
    side.unfilled === 0 ? FINISHED : this.curveAt(this.states.classOf(side), side.unfilled);

  /** The best chance that a side's total comes to `total` or more. */
  chanceOf(side: Side, total: number): number {
    return resultAt(this.curveOf(side), total - side.total);
  }

  /** Solves every state with these sets of unfilled holes. The layer before must be done. */
  solve(masks: Int32Array, solver: CurveSolver<Float32Array>): void {
    const { states, table } = this;
    const side = new Side(states.card);
    for (side.unfilled of masks) {
      for (side.jokerBox of states.jokerBoxes(side.unfilled)) {
        const base = states.base(side.unfilled, side.jokerBox);
        for (side.gap = 0; side.gap < states.gaps; side.gap++)
          if (table.bands[BAND * (base + side.gap) + 1] > 0)
            solver.solve(movesOf(states, side, this.curveOf), this.curveAt(base + side.gap, side.unfilled));
      }
    }
  }
}

/** Whether `side` can be reached from `from` by more turns. */
export function isReachableFrom(side: Side, from: Side): boolean {
  const { card } = from;
  const jokersOn = ({ extra, gap }: Side): number => extra - card.bonusAt(gap);
  const turns = countHoles(from.unfilled & ~side.unfilled) - Number(from.jokerBox === EMPTY);
  const since = jokersOn(side) - jokersOn(from);
  return (
    holesIn(card.allHoles & ~from.unfilled).every((hole) => side.scores[hole] === from.scores[hole]) &&
    (since === 0 || (since > 0 && since <= turns * (card.definition.joker?.bonus ?? 0)))
  );
}
