import type { Preparation } from "../contract/strategy.js";
import type { Game } from "../games/game.js";
import type { Objective } from "../games/objective.js";
import type { Evaluator } from "./evaluator.js";
import { holesEvaluator } from "./holes/holes-evaluator.js";
import { meanEvaluator } from "./mean-evaluator.js";
import { POT_EVALUATOR } from "./pot-evaluator.js";
import { targetEvaluator } from "./target-evaluator.js";
import { totalsEvaluator } from "./totals/totals-evaluator.js";

/** Weights from `caddie train`, by their path or as bytes. */
export type Weights = string | Uint8Array;

interface EvaluatorFactory {
  /** What judging a game takes: next to nothing, a network, or the card solved. */
  readonly needs: "nothing" | "network" | "solving";
  make(game: Game, preparation: Preparation, weights?: Weights): Promise<Evaluator>;
}

/** Each objective's evaluator. A maker is given only games that are played for its objective. */
export const EVALUATORS: Readonly<Record<Objective["id"], EvaluatorFactory>> = {
  holes: { needs: "network", make: holesEvaluator },
  total: { needs: "solving", make: totalsEvaluator },
  mean: { needs: "solving", make: meanEvaluator },
  target: { needs: "solving", make: targetEvaluator },
  pot: { needs: "nothing", make: async () => POT_EVALUATOR },
};
