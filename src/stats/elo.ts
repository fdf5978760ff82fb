import { inverse, Matrix } from "ml-matrix";
import { range, sum } from "../base/lists.js";
import { scoreInterval, sumOfSquares, withPseudocounts, Z } from "./intervals.js";
import { logistic } from "./logistic.js";
import { addTo, BLOCKS, type Deviations, designEffect, squaredNorm } from "./shared-dice.js";
import type { Moments } from "./tally.js";

/** Null stands for a value that is infinite. */
export type Rating = { elo: number | null; eloLow: number | null; eloHigh: number | null };

/** The scores of `a` against `b`: one observation from 0 to 1 for each pair of games. */
export interface Meeting {
  a: number;
  b: number;
  pairs: Moments;
  /** A factor on the number of pseudo-observations, as in `scoreInterval`. The default is 1. */
  padding?: number;
  /** The per-block residuals of this pairing's total score, if all pairings share their dice. They give the covariances. */
  deviations?: Deviations;
}

const ELO_PER_LOGIT = 400 / Math.LN10;

export function scoreOfElo(elo: number): number {
  return logistic(elo / ELO_PER_LOGIT);
}

function eloOfScore(score: number): number | null {
  return score > 0 && score < 1 ? ELO_PER_LOGIT * Math.log(score / (1 - score)) : null;
}

/** How far one side of a single meeting is above the other. */
export function eloDifference(pairs: Moments, padding = 1): Rating {
  const { value, low, high } = scoreInterval([pairs], padding);
  return { elo: eloOfScore(value), eloLow: eloOfScore(low), eloHigh: eloOfScore(high) };
}

/** `reaches[a][b]`: a took something from b, or from someone who did, and so on. */
function reachability(entrants: number, meetings: readonly Meeting[]): boolean[][] {
  const reaches = range(entrants).map((a) => range(entrants).map((b) => a === b));
  for (const { a, b, pairs } of meetings) {
    reaches[a][b] = pairs[1] > 0;
    reaches[b][a] = pairs[1] < pairs[0];
  }
  for (const via of range(entrants)) {
    for (const row of reaches) if (row[via]) for (const b of range(entrants)) row[b] ||= reaches[via][b];
  }
  return reaches;
}

function laplacian(entrants: number, meetings: readonly Meeting[], weightOf: (meeting: Meeting) => number): Matrix {
  const cells = range(entrants).map(() => new Array<number>(entrants).fill(0));
  for (const meeting of meetings) {
    const { a, b } = meeting;
    const weight = weightOf(meeting);
    cells[a][a] += weight;
    cells[b][b] += weight;
    cells[a][b] -= weight;
    cells[b][a] -= weight;
  }
  return new Matrix(cells);
}

/** A Bradley–Terry fit, in logits, and the inverse of its information matrix. */
interface Fit {
  logits: number[];
  inverted: Matrix;
}

/** A refit that moves a rating further than this, in logits, has no finite end. */
const RUNAWAY = 10;

function expectedScore(logits: readonly number[], { a, b }: Meeting): number {
  return 1 / (1 + Math.exp(logits[b] - logits[a]));
}

/** Newton's method. From a nearby fit, its matrix is reused for as long as the steps shrink. Null if it runs away. */
function fit(entrants: number, meetings: readonly Meeting[], near?: Fit): Fit | null {
  let logits = near?.logits ?? new Array<number>(entrants).fill(0);
  let inverted = near?.inverted;
  for (let round = 0, moved = Number.POSITIVE_INFINITY; round < 200; round++) {
    const surplus = new Array<number>(entrants).fill(0);
    for (const meeting of meetings) {
      const gain = meeting.pairs[1] - meeting.pairs[0] * expectedScore(logits, meeting);
      surplus[meeting.a] += gain;
      surplus[meeting.b] -= gain;
    }
    const information = (m: Meeting): number => m.pairs[0] * expectedScore(logits, m) * (1 - expectedScore(logits, m));
    try {
      // Ratings are known only up to a constant; adding 1 everywhere pins their sum and makes the matrix regular.
      inverted ??= inverse(laplacian(entrants, meetings, information).add(1));
    } catch {
      return null;
    }
    const step = inverted.mmul(Matrix.columnVector(surplus)).getColumn(0);
    const size = Math.max(...step.map(Math.abs));
    logits = logits.map((logit, i) => logit + step[i] / Math.max(1, size));
    if (size <= (near ? 1e-7 : 1e-11) || (!near && round === 199)) return { logits, inverted };
    if (near && !logits.every((logit, i) => Math.abs(logit - near.logits[i]) < RUNAWAY)) return null;
    if (!near || size > moved / 3) inverted = undefined;
    moved = size;
  }
  return null;
}

/**
 * The variance of a meeting's total. Few results of one kind say little about their scatter, so it is the binomial
 * variance under the fit, times how much less than that the pairs scatter, which is ½ until the data say otherwise.
 */
function varianceOf(meeting: Meeting, logits: readonly number[]): number {
  const [count, total] = meeting.pairs;
  const expected = expectedScore(logits, meeting);
  const dispersion = (sumOfSquares(meeting.pairs) + 0.5 * (meeting.padding ?? 1)) / (total * (1 - total / count) + 1);
  return count * expected * (1 - expected) * dispersion;
}

/** How many times larger a rating's variance is for the meetings' sharing their dice. `effects` are as in `fitWithBounds`. */
function dependenceAmong(entrants: number, meetings: readonly Meeting[]): (effects: readonly number[]) => number {
  if (!meetings[0].deviations) return () => 1;
  const surplus = range(entrants).map(() => new Float64Array(BLOCKS));
  const shares = meetings.map(({ a, b, deviations = new Float64Array() }) => {
    addTo(surplus[a], deviations);
    addTo(surplus[b], deviations, -1);
    return { weight: 0, scatter: squaredNorm(deviations) };
  });
  const padding = sum(meetings.map(({ padding = 1 }) => padding)) / meetings.length;
  return (effects) => {
    const together = new Float64Array(BLOCKS);
    for (const [entrant, own] of surplus.entries()) addTo(together, own, effects[entrant]);
    for (let i = 0; i < meetings.length; i++) shares[i].weight = effects[meetings[i].a] - effects[meetings[i].b];
    return designEffect(together, shares, meetings[0].pairs[0], padding);
  };
}

/** A fit, and each end of an entrant's interval, in Elo. `side` is −1 or 1. */
type Fitted = { logits: number[]; bound(entrant: number, side: number): number };

/**
 * Fits `smoothed`, which are the meetings made finite, and measures the bounds from the mean of `field`. A rating is far
 * from normal when few points were dropped. So for each bound, every meeting's score is shifted by its share of the margin
 * (the delta method), gets that share of the pseudo-observations, and the ratings are fitted again.
 */
function fitWithBounds(
  entrants: number,
  meetings: readonly Meeting[],
  smoothed: readonly Meeting[],
  field: readonly number[],
): Fitted {
  const base = fit(entrants, smoothed) as Fit;
  const inverted = base.inverted.to2DArray();
  const variances = smoothed.map((meeting) => varianceOf(meeting, base.logits));
  const dependenceOf = dependenceAmong(entrants, meetings);
  const moved = meetings.map(({ a, b }): Meeting => ({ a, b, pairs: [0, 0, 0] }));
  const parts = new Float64Array(meetings.length);
  const bound = (entrant: number, side: number): number => {
    const centred = (values: readonly number[]): number =>
      values[entrant] - sum(field.map((i) => values[i])) / field.length;
    // How far a point more for each entrant would move this one's rating.
    const effects = inverted.map(centred);
    const errors = Z * Math.sqrt(dependenceOf(effects));
    for (let i = 0; i < parts.length; i++)
      parts[i] = (effects[meetings[i].a] - effects[meetings[i].b]) * Math.sqrt(variances[i]);
    const error = Math.sqrt(squaredNorm(parts));
    for (let i = 0; i < parts.length; i++) {
      const z = (side * errors * parts[i]) / error;
      const each = ((meetings[i].padding ?? 1) * z * z) / 2;
      const [count, total] = withPseudocounts(meetings[i].pairs, each + 1e-6);
      const added = each * ((total / count) ** 2 + (1 - total / count) ** 2);
      const seen = meetings[i] === smoothed[i] ? variances[i] : 0;
      moved[i].pairs[0] = count;
      moved[i].pairs[1] = total + z * Math.sqrt(seen + added);
    }
    const refit = fit(entrants, moved, base);
    const centre = centred(base.logits);
    const margin = refit ? Math.max(0, side * (centred(refit.logits) - centre)) : Number.POSITIVE_INFINITY;
    // With only a point or two dropped the scores set no limit. Twice the normal margin is then close to the exact one.
    return (centre + side * Math.min(2 * errors * error, margin)) * ELO_PER_LOGIT;
  };
  return { logits: base.logits, bound };
}

/** Two entrants stand equally far above and below 0. */
function symmetricRatings({ a, pairs, padding }: Meeting): Rating[] {
  const { elo, eloLow, eloHigh } = eloDifference(pairs, padding);
  const half = (value: number | null, sign: number): number | null => (value === null ? null : (sign * value) / 2 + 0);
  const first = { elo: half(elo, 1), eloLow: half(eloLow, 1), eloHigh: half(eloHigh, 1) };
  const second = { elo: half(elo, -1), eloLow: half(eloHigh, -1), eloHigh: half(eloLow, -1) };
  return a === 0 ? [first, second] : [second, first];
}

/**
 * Logistic Elo fitted over all meetings, the field averaging 0.
 *
 * An entrant who never dropped a point to the field, or never took one from it, is infinitely far away. It has no
 * rating and only one bound, and the field is then the largest group whose members can be compared.
 */
export function fitElo(entrants: number, meetings: readonly Meeting[]): Rating[] {
  const reaches = reachability(entrants, meetings);
  const groupOf = (a: number): number[] => range(entrants).filter((b) => reaches[a][b] && reaches[b][a]);
  const largest = range(entrants)
    .map(groupOf)
    .reduce((best, group) => (group.length > best.length ? group : best));
  const rated = largest.length > 1 ? largest : [];
  const place = (entrant: number): number => rated.indexOf(entrant);
  const within = meetings.flatMap(({ a, b, ...rest }) =>
    place(a) < 0 || place(b) < 0 ? [] : { a: place(a), b: place(b), ...rest },
  );
  const inner = rated.length > 0 && fitWithBounds(rated.length, within, within, range(rated.length));
  const smoothed = meetings.map((meeting) =>
    reaches[meeting.a][meeting.b] && reaches[meeting.b][meeting.a]
      ? meeting
      : { ...meeting, pairs: withPseudocounts(meeting.pairs, 1 / (entrants - 1)) },
  );
  const field = inner ? rated : range(entrants);
  const outer = rated.length < entrants && fitWithBounds(entrants, meetings, smoothed, field);
  return range(entrants).map((entrant): Rating => {
    if (inner && place(entrant) >= 0) {
      const at = place(entrant);
      const { logits } = inner;
      const elo = (logits[at] - sum(logits) / logits.length) * ELO_PER_LOGIT;
      if (rated.length === 2) return { ...symmetricRatings(within[0])[at], elo };
      return { elo, eloLow: inner.bound(at, -1), eloHigh: inner.bound(at, 1) };
    }
    if (entrants === 2 || !outer) return symmetricRatings(meetings[0])[entrant];
    return {
      elo: null,
      eloLow: field.every((other) => reaches[entrant][other]) ? outer.bound(entrant, -1) : null,
      eloHigh: field.every((other) => reaches[other][entrant]) ? outer.bound(entrant, 1) : null,
    };
  });
}
