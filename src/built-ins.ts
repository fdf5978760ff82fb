import { BUILT_IN_NAMES } from "./contract/built-in-names.js";
import type { Strategy, StrategyOptions } from "./contract/strategy.js";
import { champion, expectimax, greedy, holeTargeting, maxPoints, random } from "./index.js";

/** What the built-in strategy of this name exports. */
export function builtIn(name: string): Strategy | ((options: StrategyOptions) => Strategy) {
  return [random, greedy, holeTargeting, maxPoints, expectimax, champion][BUILT_IN_NAMES.indexOf(name)];
}
