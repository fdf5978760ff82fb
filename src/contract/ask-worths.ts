// Calling a strategy's `value` for each ending of a turn, and checking its answers.

import { quote } from "../base/errors.js";
import { formatPacked } from "../dice/text.js";
import type { PokerBoard } from "../games/poker/board.js";
import { PokerPosition } from "../games/poker/position.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { CardViews } from "../games/scorecard/card-view.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import { ScorecardPosition } from "../games/scorecard/position.js";
import { EMPTY, type Side } from "../games/scorecard/side.js";
import type { Worths } from "../solver/planner.js";
import { IllegalMove, refusePromise } from "./fault.js";
import type { PokerValues, ScorecardValues } from "./strategy.js";
import type { WorthMemo } from "./worth-memo.js";

export function notANumber(answer: unknown, ending: string): never {
  refusePromise(answer, "value");
  throw new IllegalMove(`valued ${ending} at ${quote(answer)}, which is not a finite number`);
}

export function askHands(values: PokerValues, board: PokerBoard, worths: Worths): void {
  const { game, throwDependent, throwsAllowed } = board;
  const { hands } = game;
  const position = new PokerPosition(board);
  for (let unused = 0; unused < worths.length; unused++) {
    const worth = worths[unused];
    const throws = throwDependent ? throwsAllowed - unused : undefined;
    for (let ending = 0; ending < hands.length; ending++) {
      const answer = values.value(position, hands[ending], throws);
      if (!Number.isFinite(answer)) notANumber(answer, formatPacked(hands[ending].counts, game));
      worth[ending] = answer;
    }
  }
}

function askHole(
  values: ScorecardValues,
  position: ScorecardPosition,
  mover: Side,
  hole: number,
  first: number,
  worth: Float64Array,
): void {
  const { card } = mover;
  const plain = mover.jokerBox === EMPTY;
  const bare = plain && mover.gap === 0;
  const id = card.idAt(hole);
  for (let ending = first, end = card.firstEnding(hole + 1); ending < end; ending++) {
    if (!plain && !mover.allows(ending)) continue;
    const score = plain ? card.plainScore(ending) : mover.scoreOf(ending);
    const answer = values.value(position, id, score, bare ? 0 : mover.bonusOf(ending));
    if (!Number.isFinite(answer)) notANumber(answer, `${score} in ${id}`);
    worth[ending] = answer;
  }
}

/** Sets the worths of the open holes' endings. Those of a bulk `value` are still to be checked. */
export function askEndings(
  values: ScorecardValues,
  board: CardBoard,
  worth: Float64Array,
  views?: CardViews,
  memo?: WorthMemo,
): void {
  const { game: card, mover } = board;
  const { bulk, memoizable } = values.value;
  if (memo?.usable && bulk && memoizable) {
    // One question serves all the holes that the memo asks about.
    let all: Float64Array | undefined;
    memo.fill(board, worth, (position, hole, first) => {
      if (!all) {
        all = new Float64Array(worth.length);
        bulk(position, all);
      }
      worth.set(all.subarray(first, card.firstEnding(hole + 1)), first);
    });
  } else if (bulk) {
    refusePromise(bulk(new ScorecardPosition(board, mover.open, views), worth), "value");
  } else if (memo?.usable) {
    memo.fill(board, worth, (position, hole, first) => askHole(values, position, mover, hole, first, worth));
  } else {
    const position = new ScorecardPosition(board, mover.open, views);
    for (let left = mover.open; left !== 0; left &= left - 1)
      askHole(values, position, mover, lowestHole(left), card.firstEnding(lowestHole(left)), worth);
  }
}
