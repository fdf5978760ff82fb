import { sum } from "../base/lists.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import type { TotalSpread } from "../solver/total-spread.js";
import { fixed, percent } from "../text/numbers.js";

/** The last three come with the distribution. `bonusRate` is null on a card with no upper bonus. */
export type SolutionRow = {
  expectedTotal: number;
  standardDeviation?: number;
  median?: number;
  bonusRate?: number | null;
};
export type TotalChanceRow = { total: number; chance: number; atLeast: number };
export type HoleMeanRow = { hole: string; meanScore: number; zeroRate: number };
export type SolveReports = { solution: SolutionRow[]; distribution?: TotalChanceRow[]; holes?: HoleMeanRow[] };

export function spreadReports(card: Scorecard, expectedTotal: number, spread: TotalSpread): Required<SolveReports> {
  const totals = spread.totals();
  // Summed from the top, so that the small chances there are not lost.
  let above = 0;
  const distribution = totals
    .toReversed()
    .map(({ total, chance }) => {
      above += chance;
      return { total, chance, atLeast: Math.min(1, above) };
    })
    .reverse();
  const standardDeviation = Math.sqrt(sum(totals.map(({ total, chance }) => chance * (total - expectedTotal) ** 2)));
  const median = (distribution.findLast(({ atLeast }) => atLeast > 0.5) as TotalChanceRow).total;
  return {
    solution: [
      { expectedTotal, standardDeviation, median, bonusRate: card.definition.upperBonus ? spread.bonusRate : null },
    ],
    distribution,
    holes: card.holes.map((hole, index) => ({ hole, ...spread.holes[index] })),
  };
}

export function solutionSentence(
  title: string,
  { expectedTotal, standardDeviation, median, bonusRate }: SolutionRow,
): string {
  const mean = `${title}: the best mean total of one player alone is ${expectedTotal.toFixed(7)}`;
  if (standardDeviation === undefined) return mean;
  const bonus = typeof bonusRate === "number" ? ` The upper bonus comes in ${percent(bonusRate, 2)} of games.` : "";
  return `${mean}. The median is ${median}, and the standard deviation ${fixed(standardDeviation, 4)}.${bonus}`;
}
