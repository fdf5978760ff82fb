import { firstWhere, sum } from "../../base/lists.js";
import { titleOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { TotalDistribution } from "../../solver/total-distribution.js";
import { exactPercent, fixed, percent } from "../../text/numbers.js";

/**
 * The three after the first come with the distribution; `bonusRate` is null on a card with no upper bonus. An estimate has
 * an interval, and `chance` is that of the rule `target`.
 */
export type SolutionRow = {
  expectedTotal: number;
  standardDeviation?: number;
  median?: number;
  bonusRate?: number | null;
  exact: boolean;
  expectedTotalLow?: number;
  expectedTotalHigh?: number;
  chance?: number;
};
export type TotalChanceRow = { total: number; chance: number; atLeast: number };
export type HoleMeanRow = { hole: string; meanScore: number; zeroRate: number };
export type TargetRow = { total: number; chance: number; chanceForMean: number };
export type SolveReports = {
  solution: SolutionRow[];
  distribution?: TotalChanceRow[];
  holes?: HoleMeanRow[];
  targets?: TargetRow[];
};

/** What play for the best mean comes to. */
export type SpreadReports = Required<Pick<SolveReports, "distribution" | "holes">> & {
  figures: Pick<SolutionRow, "standardDeviation" | "median" | "bonusRate">;
};

export function spreadReports(card: Scorecard, expectedTotal: number, spread: TotalDistribution): SpreadReports {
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
    figures: { standardDeviation, median, bonusRate: card.definition.upperBonus ? spread.bonusRate : null },
    distribution,
    holes: card.holes.map((hole, index) => ({ hole, ...spread.holes[index] })),
  };
}

/** A row for each total that can be reached. `best` has the chance of each, from 0. */
export function targetRows(best: readonly number[], distribution: readonly TotalChanceRow[]): TargetRow[] {
  const rows = best.map((chance, total) => {
    const at = firstWhere(0, distribution.length, (row) => distribution[row].total >= total);
    const chanceForMean = at === 0 ? 1 : (distribution[at]?.atLeast ?? 0);
    // Where playing for the mean is as good as any, rounding could put it ahead.
    return { total, chance: Math.max(chance, chanceForMean), chanceForMean };
  });
  return rows.filter(({ chance }) => chance > 0);
}

/** A chance with the digits that it is good to, however small it is. */
export function chanceText(chance: number): string {
  if (chance === 0) return "0";
  return chance < 1e-4 ? chance.toExponential(3) : exactPercent(chance, chance < 0.01 ? 5 : 3);
}

export function solutionSentence(card: Scorecard, row: SolutionRow): string {
  const {
    expectedTotal,
    standardDeviation,
    median,
    bonusRate,
    expectedTotalLow = null,
    expectedTotalHigh = null,
  } = row;
  const title = titleOf(card);
  if (!row.exact)
    return `${title}: by an estimate, one player alone makes a mean total of ${fixed(expectedTotal, 2)} (${fixed(expectedTotalLow, 2)} to ${fixed(expectedTotalHigh, 2)}). Best play makes at least that.`;
  const reach =
    row.chance === undefined
      ? ""
      : `the best chance of ${card.rules.target} or more is ${chanceText(row.chance)}. With no target, `;
  const mean = `${title}: ${reach}the best mean total of one player alone is ${expectedTotal.toFixed(7)}`;
  if (standardDeviation === undefined) return mean;
  const bonus = typeof bonusRate === "number" ? ` The upper bonus comes in ${percent(bonusRate, 2)} of games.` : "";
  return `${mean}. The median is ${median}, and the standard deviation ${fixed(standardDeviation, 4)}.${bonus}`;
}
