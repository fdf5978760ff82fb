import { sum } from "../base/lists.js";
import type { Moments } from "./tally.js";

/** Standard errors on each side of a 95% interval. */
export const Z = 1.959963984540054;

export interface Interval {
  value: number;
  low: number;
  high: number;
}

/** A figure of a report, and the two ends of its interval beside it. */
export type IntervalColumns<Name extends string, Value = number | null> = Record<
  `${Name}${"" | "Low" | "High"}`,
  Value
>;

export function intervalColumns<Name extends string>(name: Name, of: Interval): IntervalColumns<Name, number>;
export function intervalColumns<Name extends string>(name: Name, of?: Partial<Interval> | null): IntervalColumns<Name>;
export function intervalColumns(name: string, of?: Partial<Interval> | null): Record<string, number | null> {
  return { [name]: of?.value ?? null, [`${name}Low`]: of?.low ?? null, [`${name}High`]: of?.high ?? null };
}

function around(value: number, centre: number, margin: number): Interval {
  return {
    value,
    low: Math.max(0, Math.min(value, centre - margin)),
    high: Math.min(1, Math.max(value, centre + margin)),
  };
}

/** Wilson's interval for a rate. */
export function wilson(hits: number, trials: number): Interval {
  const rate = hits / trials;
  const spread = (Z * Z) / trials;
  const margin = Math.sqrt(spread * rate * (1 - rate) + (spread * spread) / 4);
  return around(rate, (rate + spread / 2) / (1 + spread), margin / (1 + spread));
}

/** Rescales observations that run from 0 to `most` to run from 0 to 1. */
export function scaled([count, total, squares]: Moments, most: number): Moments {
  return [count, total / most, squares / most / most];
}

/** Adds `each` pseudo-observations at 0 and as many at 1. */
export function withPseudocounts([count, total, squares]: Moments, each: number): Moments {
  return [count + 2 * each, total + each, squares + each];
}

/** The sum of the squared distances from the mean. */
export function sumOfSquares([count, total, squares]: Moments): number {
  return count === 0 ? 0 : Math.max(0, squares - (total * total) / count);
}

/**
 * The interval of a mean score, from observations between 0 and 1 in groups (one for each opponent). Who meets whom
 * is fixed, so only the scatter within groups counts. As in Agresti and Coull's interval, about two observations
 * are added at each end: results that are all alike then show an honest margin, not none. `padding` scales them.
 * Groups that are not independent count as `dependence` times fewer observations.
 */
export function scoreInterval(given: readonly Moments[], padding = 1, dependence = 1): Interval {
  // One observation shows no scatter, so such groups are taken as one.
  const merged = (): Moments => [0, 1, 2].map((at) => sum(given.map((group) => group[at]))) as Moments;
  const groups = given.every(([count]) => count < 2) ? [merged()] : given;
  const fewer = (group: Moments): Moments => group.map((part) => part / dependence) as Moments;
  const wider = groups.map((group) => withPseudocounts(fewer(group), (padding * Z * Z) / 2 / groups.length));
  const mean = (parts: readonly Moments[]): number => sum(parts.map(([, total]) => total)) / sum(parts.map(([n]) => n));
  return around(mean(groups), mean(wider), (Z * Math.sqrt(sum(wider.map(sumOfSquares)))) / sum(wider.map(([n]) => n)));
}

/** The interval of a mean with no bounds, so many standard `errors` on each side. Null for fewer than two observations. */
export function meanInterval(moments: Moments, errors = Z): Interval | null {
  const [count, total] = moments;
  const margin = errors * Math.sqrt(sumOfSquares(moments) / (count - 1) / count);
  return count < 2 ? null : { value: total / count, low: total / count - margin, high: total / count + margin };
}

/**
 * For observations from 0 to `most` that all came out alike, where the normal interval would have no width. It allows for
 * as many at either end as might well have gone unseen. Nothing for any others.
 */
export function zeroVarianceInterval(moments: Moments, most: number): Interval | undefined {
  const [count, total] = moments;
  if (count < 2 || sumOfSquares(moments) > 0) return undefined;
  const [value, unseen] = [total / count, wilson(0, count).high];
  return { value, low: value * (1 - unseen), high: value + Math.max(0, most - value) * unseen };
}

/**
 * Student's t, by Fisher's expansion, for an interval that `z` standard errors would give with a known spread. At 95% it is
 * within 1% from two degrees of freedom on.
 */
export function studentT(freedom: number, z = Z): number {
  if (freedom === 1) return 12.706;
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return terms.reduce((t, term, power) => t + term / freedom ** (power + 1), z);
}
