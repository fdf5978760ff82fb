const NAMES = ["random", "greedy", "hole-targeting", "max-points", "expectimax", "champion"] as const;

export type BuiltInName = (typeof NAMES)[number];
/** The built-in strategies, weakest first. Apart from their code, so that reading a command line need not load it. */
export const BUILT_IN_NAMES: readonly string[] = NAMES;
