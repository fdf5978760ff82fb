// In a league, set n of every table has the same dice, so its results there go up and down together. Different sets are
// still independent. So each table's results are also summed in blocks, by the set's number, and whatever is made from
// several tables takes its scatter from whole blocks.

import { probit } from "simple-statistics";
import { sum } from "../base/lists.js";
import { studentT, Z } from "./intervals.js";

/** Sets are grouped in this many blocks, for batch-means variances. It is even, so that each block lies in one cross-fitting fold. */
export const BLOCKS = 64;

/** Independent parts of a total's error, as far as the data show them. Their squares add up to its variance. */
export type Deviations = Float64Array;

/** How far each of some sums is from its share of their total. `sizes` are the observations in each. */
export function deviationsOf(sums: readonly number[], sizes: readonly number[]): Deviations {
  const [total, count, used] = [sum(sums), sum(sizes), sizes.filter(Boolean).length];
  const unbiased = used > 1 ? Math.sqrt(used / (used - 1)) : 0;
  const deviations = new Float64Array(sums.length);
  for (let at = 0; at < sums.length; at++) deviations[at] = unbiased * (sums[at] - (total * sizes[at]) / count);
  return deviations;
}

/** How many of the first `sets` sets fall in each block. */
export function blockSizes(sets: number): number[] {
  return new Array<number>(BLOCKS).fill(Math.floor(sets / BLOCKS)).fill(Math.ceil(sets / BLOCKS), 0, sets % BLOCKS);
}

export function addTo(total: Deviations, more: Deviations, weight = 1): void {
  for (let at = 0; at < more.length; at++) total[at] += weight * more[at];
}

export function squaredNorm(deviations: Deviations): number {
  let total = 0;
  for (let at = 0; at < deviations.length; at++) total += deviations[at] ** 2;
  return total;
}

/** One of the tables that a figure is a weighted sum of. `scatter` is its own deviations, squared. */
export type WeightedScatter = { weight: number; scatter: number };

/**
 * How many times larger a figure's variance is than if its tables had dice of their own. As in Korn and Graubard's
 * interval, the figure is then treated as resting on that many times fewer sets. `together` are its own deviations.
 *
 * Where few points are dropped, the data cannot show whether they would be dropped together. So one set is made up in
 * which half a point is dropped at every table at once; `padding` scales it.
 */
export function designEffect(
  together: Deviations,
  shares: Iterable<WeightedScatter>,
  sets: number,
  padding: number,
): number {
  const madeUp = padding / 4;
  let [apart, weights, inStep] = [0, 0, 0];
  for (const { weight, scatter } of shares) {
    apart += weight * weight * (scatter + madeUp);
    weights += Math.abs(weight);
    inStep += Math.abs(weight) * Math.sqrt(scatter + madeUp);
  }
  // It is measured on a few dozen blocks. But tables can do no worse than move in step.
  const doubt = (studentT(Math.max(1, Math.min(sets, BLOCKS) - 1)) / Z) ** 2;
  const measured = doubt * (squaredNorm(together) + madeUp * weights * weights);
  return Math.max(1, Math.min(measured, inStep * inStep) / apart);
}

/** A mean that entrants are ranked by. `unseenError` is how far one set of a kind that has not come up might move it. */
export type RankEstimate = { value: number; deviations: Deviations; unseenError: number };
export type Ranks = { rank: number; rankLow: number; rankHigh: number };

/**
 * Each one's rank, which equals share, and the ranks that it may truly have: it is surely behind those that are clearly
 * better, and ahead of those that are clearly worse. That is one comparison with each of the others, and they share the
 * 5% of error, as Mogstad, Romano, Shaikh and Wilhelm do for ranks.
 */
export function ranksOf(contenders: readonly RankEstimate[], sets: number): Ranks[] {
  const freedom = Math.min(sets, BLOCKS) - 1;
  const errors =
    freedom < 2 ? Number.POSITIVE_INFINITY : studentT(freedom, probit(1 - 0.025 / Math.max(1, contenders.length - 1)));
  return contenders.map((own) => {
    const ranks = { rank: 1, rankLow: 1, rankHigh: contenders.length };
    for (const other of contenders) {
      const lead = other.value - own.value;
      if (Math.abs(lead) <= 1e-12 * Math.max(1, own.value)) continue;
      let variance = own.unseenError ** 2 + other.unseenError ** 2;
      for (let at = 0; at < own.deviations.length; at++) variance += (own.deviations[at] - other.deviations[at]) ** 2;
      const clear = Math.abs(lead) > errors * Math.sqrt(variance);
      if (lead > 0) ranks.rank++;
      if (clear && lead > 0) ranks.rankLow++;
      if (clear && lead < 0) ranks.rankHigh--;
    }
    return ranks;
  });
}
