// Taking the luck out of results. Luck averages 0, so result − β × luck has the result's mean for any β that does not
// depend on that very observation. The observations are dealt into two folds, and each gets the β fitted to the other.

import { sum } from "../base/lists.js";
import { type Interval, meanInterval, scaled, scoreInterval, sumOfSquares } from "./intervals.js";
import { addTally, emptyJoint, type JointMoments, type Moments, observePair } from "./tally.js";

/** The joint moments of result and luck, for the even and the odd observations. */
export type Folds = [JointMoments, JointMoments];

/** With fewer observations than this, a fitted β is mostly noise. */
const MIN_TO_FIT = 10;
/** However well luck explains the results, this share of the pseudo-observations stays, for surprises yet unseen. */
const MIN_PADDING = 0.2;

export function emptyFolds(): Folds {
  return [emptyJoint(), emptyJoint()];
}

/** `index` is the observation's number, which picks its fold. Whole numbers keep the sums exact. */
export function observeJointly(folds: Folds, index: number, result: number, luck: number): void {
  observePair(folds[index & 1], result, luck);
}

/** The regression slope, shrunk toward 0 by as much as it may be chance. */
function slope([count, results, resultSquares, luck, luckSquares, products]: JointMoments): number {
  const spread = sumOfSquares([count, luck, luckSquares]);
  const together = products - (results * luck) / count;
  if (count < MIN_TO_FIT || spread === 0 || together <= 0) return 0;
  const explained = (together * together) / spread;
  const noise = Math.max(0, sumOfSquares([count, results, resultSquares]) - explained) / (count - 2);
  return (together / spread) * Math.max(0, 1 - noise / explained);
}

/** The β for each fold. */
export function slopesOf(folds: Folds): number[] {
  return [slope(folds[1]), slope(folds[0])];
}

/** The same observations as they were, and with the luck taken out. */
export interface Adjusted {
  plain: Moments;
  adjusted: Moments;
}

/** `most` is what a result is divided by. */
export function adjust(folds: Folds, most = 1): Adjusted {
  const plain: Moments = [0, 0, 0];
  const adjusted: Moments = [0, 0, 0];
  const slopes = slopesOf(folds);
  for (const [fold, [count, results, resultSquares, luck, luckSquares, products]] of folds.entries()) {
    const beta = slopes[fold];
    addTally(plain, [count, results, resultSquares]);
    addTally(adjusted, [count, results - beta * luck, resultSquares - 2 * beta * products + beta * beta * luckSquares]);
  }
  return { plain: scaled(plain, most), adjusted: scaled(adjusted, most) };
}

/** The share of the results' scatter that is left once luck is out. */
export function residualVarianceRatio(groups: readonly Adjusted[]): number {
  const before = sum(groups.map(({ plain }) => sumOfSquares(plain)));
  return before > 1e-9 ? Math.min(1, sum(groups.map(({ adjusted }) => sumOfSquares(adjusted))) / before) : 1;
}

/** The factor on the pseudo-observations of an interval of adjusted scores: the residual variance ratio, with a floor. */
export function paddingFor(groups: readonly Adjusted[]): number {
  return Math.max(MIN_PADDING, residualVarianceRatio(groups));
}

/** The interval of a mean score between 0 and 1. Taking the luck out may carry a mean a little past those, where no score can be. */
export function adjustedScore(groups: readonly Adjusted[], dependence = 1): Interval {
  const moments = groups.map(({ adjusted }) => adjusted);
  const { value, low, high } = scoreInterval(moments, paddingFor(groups), dependence);
  return { value: Math.max(0, Math.min(1, value)), low, high };
}

/** The interval of a mean with no bounds. One pseudo-observation, as far out as a plain one, allows for rare mistakes. */
export function adjustedMean({ plain, adjusted: [count, total, squares] }: Adjusted): Interval | null {
  return meanInterval([count, total, squares + sumOfSquares(plain) / count]);
}
