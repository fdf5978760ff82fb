import { InputError } from "../base/errors.js";
import type { ScorecardPosition, ScorecardTurn } from "../games/scorecard/position.js";
import { lowestHole } from "../games/scorecard/scorecard.js";
import { EQUAL } from "../solver/turn.js";
import type { BulkValue, EndingValue } from "./strategy.js";

/**
 * A `value` that the engine evaluates in one call for each turn, not one for each ending.
 * The result is still an ordinary `value` function, for other strategies to build on.
 */
export function inBulk(bulk: BulkValue): EndingValue & { bulk: BulkValue } {
  let worth = new Float64Array(0);
  let filledFor: ScorecardPosition | undefined;
  const value = (position: ScorecardPosition, hole: string, score: number, bonus?: number): number => {
    const { card } = position;
    if (position !== filledFor) {
      if (worth.length !== card.endings.length) worth = new Float64Array(card.endings.length);
      bulk(position, worth);
      filledFor = position;
    }
    const index = card.holeIndex(hole);
    const end = position.openMask & (1 << index) ? card.firstEnding(index + 1) : 0;
    for (let ending = card.firstEnding(index); ending < end; ending++) {
      const same = position.endingScore(ending) === score;
      if (same && (bonus === undefined || position.endingBonus(ending) === bonus)) return worth[ending];
    }
    throw new InputError(`No turn can end with ${score} in ${hole} here, so that has no value.`);
  };
  return Object.assign(value, { bulk });
}

/** The index of the hole in `mask` with the highest worth; the earliest among equals. */
export function bestIn(mask: number, worthAt: (hole: number) => number): number {
  let best = lowestHole(mask);
  let bar = Number.NEGATIVE_INFINITY;
  for (let left = mask; left !== 0; left &= left - 1) {
    const hole = lowestHole(left);
    const worth = worthAt(hole);
    if (worth > bar) {
      best = hole;
      bar = worth + EQUAL * Math.abs(worth);
    }
  }
  return best;
}

let scratch = new Float64Array(0);

/** The id of the open hole where `value` would write the turn's dice. */
export function bestHole(turn: ScorecardTurn, value: EndingValue): string {
  const { card, counts } = turn;
  const { bulk } = value;
  if (bulk) {
    if (scratch.length !== card.endings.length) scratch = new Float64Array(card.endings.length);
    bulk(turn, scratch, counts);
  }
  const hole = bestIn(turn.openMask, (hole) => {
    const ending = card.endingAt(hole, counts);
    return bulk ? scratch[ending] : value(turn, card.holes[hole], turn.endingScore(ending), turn.endingBonus(ending));
  });
  return card.holes[hole];
}
