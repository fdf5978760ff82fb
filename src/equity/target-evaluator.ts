import { InputError } from "../base/errors.js";
import type { Preparation } from "../contract/strategy.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { movesOf, resultAt } from "../solver/curve-solver.js";
import { isReachableFrom } from "../solver/targets.js";
import type { Evaluator } from "./evaluator.js";

/** What a point of the mean total counts for, as a share of the best chance. It is far below what those are good to. */
const TIE_BREAK = 1e-9;

/** For a player alone: the best chance of reaching the target. Among equal chances, it goes for the mean total. */
export async function targetEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  const { from, chances, means } = await preparation.solveTarget();
  const points = new Float64Array(card.endingCount);
  const breakTies = ({ mover }: CardBoard, worth: Float64Array): void => {
    const endings = card.endingsIn(mover.open);
    means.fill(mover, points);
    const best = endings.reduce((most, ending) => (mover.allows(ending) ? Math.max(most, worth[ending]) : most), 0);
    for (const ending of endings) worth[ending] += TIE_BREAK * (best || 1) * points[ending];
  };
  return {
    breakTies,
    fill(board: CardBoard, [worth], _depth, rough) {
      const { mover } = board;
      if (from.unfilled !== card.allHoles && !isReachableFrom(mover, from))
        throw new InputError("This position cannot follow from the one that the target was solved for.");
      const need = Number(card.rules.target) - mover.total;
      for (const { ending, points, curve } of movesOf(chances.states, mover, chances.curveOf, mover.open))
        worth[ending] = resultAt(curve, need - points);
      board.maskForbidden(worth);
      if (rough) breakTies(board, worth);
      return true;
    },
  };
}
