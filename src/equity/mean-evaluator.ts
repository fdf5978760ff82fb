import { lazily } from "../base/lists.js";
import type { Preparation } from "../contract/strategy.js";
import type { CardBoard } from "../games/scorecard/board.js";
import { countHoles, holesIn } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { exactSolver } from "../solver/lane-solver.js";
import type { ValueFunction } from "../solver/whole-card.js";
import type { Evaluator } from "./evaluator.js";
import { correctByPlay } from "./playouts.js";

const PLAYOUTS = { turns: 2000, error: 0.01 };

/** A hole that is played on its own has no later turns. */
const NOTHING_TO_COME: ValueFunction = {
  exact: true,
  expectedTotal: 0,
  toCome: () => 0,
  toComeAfter: () => 0,
  fill() {},
};

export async function valueFunctionFor({ singleHole, solve }: Preparation): Promise<ValueFunction> {
  return singleHole ? NOTHING_TO_COME : (await solve()).table;
}

/** For a player alone: the expected final total. At full depth, a fitted one is corrected by playing on from it. */
export async function meanEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  const table = await valueFunctionFor(preparation);
  const solver = lazily(() => exactSolver(card));
  const fill = ({ mover }: CardBoard, worth: Float64Array): boolean => {
    for (const hole of holesIn(mover.open)) {
      for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++)
        worth[ending] = mover.total + mover.pointsOf(ending) + table.toComeAfter(mover, hole, mover.scoreOf(ending));
    }
    return table.exact || countHoles(mover.unfilled) === 1;
  };
  return {
    exactWhen: `${card.name} is too large to solve, so only its last turn is exact.`,
    fill(board: CardBoard, [worth], depth) {
      const exact = fill(board, worth);
      if (!exact && depth === "full") correctByPlay(board, worth, [0], { ...PLAYOUTS, fill, solver: solver() });
      return exact;
    },
  };
}
