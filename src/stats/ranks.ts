import { probit } from "simple-statistics";
import { studentT } from "./intervals.js";

/**
 * A mean that entrants are ranked by. `errors` has the standard error that it owes to each of some independent sources, such
 * as tables. `unseenError` is how far one set of a kind that has not come up might move it.
 */
export type RankEstimate = { value: number; errors: Map<unknown, number>; unseenError: number };
export type Ranks = { rank: number; rankLow: number; rankHigh: number };

/** At a table that two entrants share, one's gain is taken to be the other's loss. */
function varianceOfLead(a: RankEstimate, b: RankEstimate): number {
  let variance = a.unseenError ** 2 + b.unseenError ** 2;
  for (const [source, error] of a.errors) variance += error * (error + 2 * (b.errors.get(source) ?? 0));
  for (const error of b.errors.values()) variance += error * error;
  return variance;
}

/**
 * Each one's rank, which equals share, and the ranks that it may truly have: it is surely behind those that are clearly
 * better, and ahead of those that are clearly worse. That is one comparison with each of the others, and they share the
 * 5% of error, as Mogstad, Romano, Shaikh and Wilhelm do for ranks.
 */
export function ranksOf(contenders: readonly RankEstimate[], sets: number): Ranks[] {
  const errors =
    sets < 3 ? Number.POSITIVE_INFINITY : studentT(sets - 1, probit(1 - 0.025 / Math.max(1, contenders.length - 1)));
  return contenders.map((own) => {
    const ranks = { rank: 1, rankLow: 1, rankHigh: contenders.length };
    for (const other of contenders) {
      const lead = other.value - own.value;
      if (Math.abs(lead) <= 1e-12 * Math.max(1, own.value)) continue;
      const clear = Math.abs(lead) > errors * Math.sqrt(varianceOfLead(own, other));
      if (lead > 0) ranks.rank++;
      if (clear && lead > 0) ranks.rankLow++;
      if (clear && lead < 0) ranks.rankHigh--;
    }
    return ranks;
  });
}
