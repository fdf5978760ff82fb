import { InputError } from "../base/errors.js";
import { type AnyPosition, cardView } from "../games/position-data.js";
import type { ScorecardPosition, ScorecardTurn } from "../games/scorecard/position.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { argmaxHole } from "../solver/planner.js";
import type { BulkValue, EndingValue } from "./strategy.js";

/**
 * A `value` that the engine evaluates in one call for each turn, not one for each ending.
 * The result is still an ordinary `value` function, for other strategies to build on.
 */
export function inBulk(bulk: BulkValue): EndingValue & { bulk: BulkValue } {
  let worth = new Float64Array(0);
  let filledFor: ScorecardPosition | undefined;
  /** The engine asks about a hole's endings from the lowest score up, so a search can go on from the last one found. */
  let last = 0;
  const value = (given: AnyPosition, hole: string, score: number, bonus?: number): number => {
    const position = cardView(given);
    const { card } = position;
    if (position !== filledFor) {
      if (worth.length !== card.endings.length) worth = new Float64Array(card.endings.length);
      bulk(position, worth);
      filledFor = position;
    }
    const index = card.holeIndex(hole);
    const end = position.openMask & (1 << index) ? card.firstEnding(index + 1) : 0;
    const first = card.firstEnding(index);
    const goesOn = last > first && last < card.firstAllAlike(index) && card.plainScore(last) < score;
    for (last = goesOn ? last + 1 : first; last < end; last++) {
      const same = position.endingScore(last) === score;
      if (same && (bonus === undefined || position.endingBonus(last) === bonus)) return worth[last];
    }
    throw new InputError(`No turn can end with ${score} in ${hole} here, so that has no value.`);
  };
  return Object.assign(value, { bulk });
}

/** The array that a caller has given a `fill`. */
export function requireWorthBuffer(worth: Float64Array, card: Scorecard): Float64Array {
  if (worth?.length >= card.endingCount) return worth;
  throw new InputError("fill needs room for every ending. Pass new Float64Array(card.endings.length).");
}

/** An array for each bulk `value` to fill, since one may ask `bestHole` about another. */
const scratches = new WeakMap<BulkValue, Float64Array>();

/** The id of the open hole where `value` would write the turn's dice. */
export function bestHole(position: AnyPosition, value: EndingValue): string {
  const turn = cardView(position) as ScorecardTurn;
  if (turn.counts === undefined) throw new InputError("bestHole needs dice on the table. Pass a turn.");
  const { card, counts, unused } = turn;
  const { bulk } = value;
  let scratch = bulk && scratches.get(bulk);
  if (bulk) {
    if (scratch?.length !== card.endingCount) {
      scratch = new Float64Array(card.endingCount);
      scratches.set(bulk, scratch);
    }
    bulk(turn, scratch, card.countsThrows ? undefined : counts);
  }
  const hole = argmaxHole(turn.openMask, (hole) => {
    const ending = card.endingAt(hole, counts, unused);
    return scratch ? scratch[ending] : value(turn, card.idAt(hole), turn.endingScore(ending), turn.endingBonus(ending));
  });
  return card.idAt(hole);
}
