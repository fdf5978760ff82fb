/** The built-ins, weakest first. Raise one's number when it comes to play differently: stopped runs then replay its games. */
export const REVISIONS = { random: 1, greedy: 1, "hole-targeting": 1, "max-points": 1, expectimax: 1, champion: 5 };

export type BuiltInName = keyof typeof REVISIONS;
/** They are apart from their code, so that reading a command line need not load it. */
export const BUILT_IN_NAMES: readonly string[] = Object.keys(REVISIONS);
