const NAMES = ["random", "greedy", "hole-targeting", "max-points", "expectimax", "champion"] as const;

export type BuiltInName = (typeof NAMES)[number];
/** The built-in strategies, weakest first. Apart from their code, so that reading a command line need not load it. */
export const BUILT_IN_NAMES: readonly string[] = NAMES;
/** Raise a built-in's number whenever it comes to play differently. Stopped runs then play its games again. */
export const REVISIONS: Readonly<Record<BuiltInName, number>> = {
  random: 1,
  greedy: 1,
  "hole-targeting": 1,
  "max-points": 1,
  expectimax: 1,
  champion: 2,
};
