// A distribution of totals as a mixture of normal ones. A bonus that may or may not come splits each of them in two.

import { listOf } from "../../base/lists.js";
import { logistic } from "../../stats/logistic.js";

/** One normal distribution of a mixture, and its weight. */
export type Component = { weight: number; mean: number; variance: number };
export type Mixture = readonly Component[];

/** Beyond so many standard deviations, a result is taken as certain. */
const REACH = 6;
const STEPS = 128;
/** The normal distribution function, by Page's approximation (1977), which is good to 0.00014. */
const NORMAL = Float64Array.from(
  listOf(2 * REACH * STEPS + 2, (step) => step / STEPS - REACH),
  (z) => logistic(1.5976 * z + 0.070566 * z ** 3),
);
/** A variance that keeps two settled totals from dividing by 0, and leaves a lead of one point all but safe. */
const MIN_VARIANCE = 0.1;
const NO_LEAD = new Float64Array(1);

function normalBelow(deviations: number): number {
  if (deviations <= -REACH) return 0;
  if (deviations >= REACH) return 1;
  const at = (deviations + REACH) * STEPS;
  const step = at | 0;
  return NORMAL[step] + (at - step) * (NORMAL[step + 1] - NORMAL[step]);
}

/** Adds to each of some `chances` the chance that `mine` comes out above `theirs`, when it has the matching lead. */
export function addChancesAbove(
  mine: Mixture,
  theirs: Mixture,
  leads: Float64Array,
  chances: Float64Array,
  from: number,
  to: number,
): void {
  for (const a of mine) {
    for (const b of theirs) {
      const weight = a.weight * b.weight;
      const ahead = a.mean - b.mean;
      const scale = 1 / Math.sqrt(a.variance + b.variance + MIN_VARIANCE);
      for (let at = from; at < to; at++) chances[at] += weight * normalBelow((leads[at] + ahead) * scale);
    }
  }
}

export function chanceAbove(mine: Mixture, theirs: Mixture): number {
  const chance = new Float64Array(1);
  addChancesAbove(mine, theirs, NO_LEAD, chance, 0, 1);
  return chance[0];
}

/** The normal distribution nearest to the higher of two, by Clark's formulas (1961). */
function higherOf(a: Component, b: Component): Component {
  const width = Math.sqrt(a.variance + b.variance + MIN_VARIANCE);
  const gap = a.mean - b.mean;
  const above = normalBelow(gap / width);
  const overlap = (width * Math.exp(-((gap / width) ** 2) / 2)) / Math.sqrt(2 * Math.PI);
  const gain = gap * above + overlap;
  const squares = (gap * gap + a.variance) * above + b.variance * (1 - above) + gap * overlap;
  return { weight: a.weight * b.weight, mean: b.mean + gain, variance: Math.max(0, squares - gain * gain) };
}

/** By insertion, which for so few is several times quicker than `sort`. */
function sortedByMean(components: Mixture): Mixture {
  const sorted: Component[] = [];
  for (const component of components) {
    let at = sorted.length;
    for (; at > 0 && sorted[at - 1].mean > component.mean; at--) sorted[at] = sorted[at - 1];
    sorted[at] = component;
  }
  return sorted;
}

/** Joins components that lie within a standard deviation of each other, keeping their mean and variance. */
export function simplified(components: Mixture): Mixture {
  const joined: Component[] = [];
  for (const next of sortedByMean(components)) {
    if (!(next.weight > 0)) continue;
    const last = joined[joined.length - 1];
    const gap = last && next.mean - last.mean;
    if (!last || gap * gap > last.variance)
      joined.push({ weight: next.weight, mean: next.mean, variance: next.variance });
    else {
      const share = next.weight / (last.weight + next.weight);
      last.weight += next.weight;
      last.mean += share * gap;
      last.variance += share * (next.variance - last.variance + (1 - share) * gap * gap);
    }
  }
  return joined;
}

/** The highest of some independent totals. */
export function highestOf(mixtures: readonly Mixture[]): Mixture {
  return mixtures.reduce((best, next) => {
    const pairs: Component[] = [];
    for (const a of best) for (const b of next) pairs.push(higherOf(a, b));
    return simplified(pairs);
  });
}
