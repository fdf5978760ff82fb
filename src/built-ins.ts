import type { BuiltInName } from "./contract/built-in-names.js";
import type { Strategy, StrategyOptions } from "./contract/strategy.js";
import { champion, expectimax, greedy, holeTargeting, maxPoints, random } from "./index.js";

type Exported = Strategy | ((options: StrategyOptions) => Strategy);

const BUILT_INS: Record<BuiltInName, Exported> = {
  random,
  greedy,
  "hole-targeting": holeTargeting,
  "max-points": maxPoints,
  expectimax,
  champion,
};

/** What the built-in strategy of this name exports. */
export function builtIn(name: string): Exported {
  return BUILT_INS[name as BuiltInName];
}
