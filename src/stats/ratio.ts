// Ratios of sums that cannot be negative, and that may rest on a few large terms.

import { type Interval, studentT } from "./intervals.js";
import type { JointMoments } from "./tally.js";

/** The sum of the numerators over that of the denominators, or 0 if the numerators sum to 0. */
export function ratioOf([, top, , bottom]: JointMoments): number {
  return top === 0 ? 0 : top / bottom;
}

/** The variance of top − ratio × bottom in one observation, over the square of the mean top. */
export function relativeVariance(joint: JointMoments): number {
  const [count, top, topSquares, , bottomSquares, products] = joint;
  const ratio = ratioOf(joint);
  return (
    (Math.max(0, topSquares - 2 * ratio * products + ratio * ratio * bottomSquares) / (count - 1)) * (count / top) ** 2
  );
}

/**
 * The interval of a figure with this relative variance, from so many observations. It takes the figure for a sum of
 * equal rare terms, and uses Byar's interval for their count. So it reaches further up than down, and never below 0.
 */
export function skewedInterval(value: number, variance: number, count: number): Interval {
  const errors = studentT(count - 1);
  const end = (share: number, sign: number): number =>
    Math.max(0, 1 - share / 9 + (sign * errors * Math.sqrt(share)) / 3) ** 3;
  return { value, low: value * end(variance, -1), high: value * (1 + variance) * end(variance / (1 + variance), 1) };
}
