import champion from "../strategies/champion.js";
import expectimax from "../strategies/expectimax.js";
import greedy from "../strategies/greedy.js";
import holeTargeting from "../strategies/hole-targeting.js";
import maxPoints from "../strategies/max-points.js";
import random from "../strategies/random.js";
import type { BuiltInName } from "./contract/built-in-names.js";
import type { Strategy, StrategyOptions } from "./contract/strategy.js";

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
