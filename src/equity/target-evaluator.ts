import { InputError } from "../base/errors.js";
import type { Preparation } from "../contract/strategy.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { movesOf, resultAt } from "../solver/curve-solver.js";
import { isReachableFrom } from "../solver/targets.js";
import type { Evaluator } from "./evaluator.js";

/** For a player alone: the best chance of reaching the target. Among equal chances, it goes for the mean total. */
export async function targetEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  const { from, chances, means } = await preparation.solveTarget();
  return {
    tieBreaks: ({ mover }: CardBoard, worth) => means.fill(mover, worth),
    fill(board: CardBoard, [worth]) {
      const { mover } = board;
      if (from.unfilled !== card.allHoles && !isReachableFrom(mover, from))
        throw new InputError("This position cannot follow from the one that the target was solved for.");
      const need = Number(card.rules.target) - mover.total;
      for (const { ending, points, curve } of movesOf(chances.states, mover, chances.curveOf, mover.open))
        worth[ending] = resultAt(curve, need - points);
      board.maskForbidden(worth);
      return true;
    },
  };
}
