import { inverse, Matrix } from "ml-matrix";
import { range, sum } from "../base/lists.js";
import { type Interval, scoreInterval, sumOfSquares, withPseudocounts, Z } from "./intervals.js";
import { logistic } from "./logistic.js";
import type { Moments } from "./tally.js";

export type Rating = { elo: number; eloLow: number; eloHigh: number };
/** The entrant whose rating is fixed, and at what. Without one, the field averages 0. */
export type Anchor = { entrant: number; elo: number };

/** The scores of `a` against `b`: one observation from 0 to 1 for each pair of games. */
export interface Meeting {
  a: number;
  b: number;
  pairs: Moments;
  /** A factor on the number of pseudo-observations, as in `scoreInterval`. The default is 1. */
  padding?: number;
  /** Set for each of some meetings that had the same dice. They are taken to move in step. */
  sharesDice?: boolean;
}

const ELO_PER_LOGIT = 400 / Math.LN10;
/**
 * A record with no point dropped would be infinitely far from the rest, so it is taken to have dropped this share of a pair
 * of games. That is half of one draw, so it still rates above every other record.
 */
const PRIOR = 1 / 8;
/** The widest margin, in logits: twice the normal one for that prior. It stands in where the results set no limit. */
const MAX_MARGIN = 2 * Z * Math.sqrt(0.5 / PRIOR);

export function scoreOfElo(elo: number): number {
  return logistic(elo / ELO_PER_LOGIT);
}

/** A score and its interval from so many observations, in logits of some measure of strength that rises with it. */
function logitsOf(score: Interval, count: number, logitOf: (score: number) => number): Interval {
  const prior = PRIOR / (count + 2 * PRIOR);
  const value = logitOf(score.value <= 0 ? prior : score.value >= 1 ? 1 - prior : score.value);
  const [low, high] = [logitOf(Math.max(0, score.low)), logitOf(Math.min(1, score.high))];
  return {
    value,
    low: Math.min(value, Math.max(value - MAX_MARGIN, low)),
    high: Math.max(value, Math.min(value + MAX_MARGIN, high)),
  };
}

function ratingOf({ value, low, high }: Interval, origin = 0): Rating {
  const inElo = (logit: number): number => origin + logit * ELO_PER_LOGIT;
  return { elo: inElo(value), eloLow: inElo(low), eloHigh: inElo(high) };
}

function leadIn(pairs: Moments, padding = 1): Interval {
  return logitsOf(scoreInterval([pairs], padding), pairs[0], (score) => Math.log(score / (1 - score)));
}

/** How far one side of a single meeting is above the other. */
export function eloDifference(pairs: Moments, padding = 1): Rating {
  return ratingOf(leadIn(pairs, padding));
}

/** How much each entrant counts in the level that ratings are measured from. */
function weightsFor(entrants: number, anchor?: Anchor): number[] {
  return range(entrants).map((entrant) => (anchor ? Number(entrant === anchor.entrant) : 1 / entrants));
}

/**
 * Ratings from scores at tables of more than two, by Luce's rule: the pot goes to each seat in proportion to its strength.
 * `sets` is how many observations each score rests on.
 */
export function tableRatings(scores: readonly Interval[], seats: number, sets: number, anchor?: Anchor): Rating[] {
  // An entrant's share of the whole field's strength, when its opponents are of the others' mean strength.
  const share = (score: number): number =>
    (score * (seats - 1)) / (score * (seats - 1) + (1 - score) * (scores.length - 1));
  const strengths = scores.map((score) => logitsOf(score, sets, (end) => Math.log(share(end))));
  return scores.map((_, entrant) => {
    const effects = weightsFor(scores.length, anchor).map((weight, other) => Number(other === entrant) - weight);
    const value = sum(strengths.map((own, at) => effects[at] * own.value));
    const margin = (side: number): number => {
      const parts = strengths.map(
        (own, at) => effects[at] * (own[effects[at] * side > 0 ? "high" : "low"] - own.value),
      );
      // One seat's gain is the others' loss, which widens a difference.
      return Math.hypot(...parts) * Math.sqrt(seats / (seats - 1));
    };
    return ratingOf({ value, low: value - margin(-1), high: value + margin(1) }, anchor?.elo);
  });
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

/**
 * Fits `smoothed`, which are the meetings made finite, and measures from the mean with some `weights`. A rating is far
 * from normal when few points were dropped. So for each bound, every meeting's score is shifted by its share of the margin
 * (the delta method), gets that share of the pseudo-observations, and the ratings are fitted again.
 */
function fitWithBounds(
  entrants: number,
  meetings: readonly Meeting[],
  smoothed: readonly Meeting[],
  weights: readonly number[],
): Interval[] {
  const base = fit(entrants, smoothed) as Fit;
  const inverted = base.inverted.to2DArray();
  const variances = smoothed.map((meeting) => varianceOf(meeting, base.logits));
  const moved = meetings.map(({ a, b }): Meeting => ({ a, b, pairs: [0, 0, 0] }));
  const parts = new Float64Array(meetings.length);
  const centredAt =
    (entrant: number) =>
    (values: readonly number[]): number =>
      values.reduce((rest, value, at) => rest - weights[at] * value, values[entrant]);
  const bound = (entrant: number, side: number): number => {
    if (weights[entrant] === 1) return 0;
    const centred = centredAt(entrant);
    // How far a point more for each entrant would move this one's rating.
    const effects = inverted.map(centred);
    let [all, apart, inStep] = [0, 0, 0];
    for (let i = 0; i < parts.length; i++) {
      parts[i] = (effects[meetings[i].a] - effects[meetings[i].b]) * Math.sqrt(variances[i]);
      all += parts[i] ** 2;
      if (meetings[i].sharesDice) inStep += Math.abs(parts[i]);
      else apart += parts[i] ** 2;
    }
    const [error, errors] = [Math.sqrt(all), Z * Math.sqrt((apart + inStep ** 2) / all)];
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
    return centre + side * Math.min(2 * errors * error, margin);
  };
  return range(entrants).map((at) => ({ value: centredAt(at)(base.logits), low: bound(at, -1), high: bound(at, 1) }));
}

/** Between two, each rating is a share of the one difference. */
function sharesOfLead({ a, pairs, padding }: Meeting, weights: readonly number[]): Interval[] {
  const { value, low, high } = leadIn(pairs, padding);
  return weights.map((weight, entrant) => {
    const share = entrant === a ? 1 - weight : weight - 1;
    return {
      value: share * value,
      low: Math.min(share * low, share * high),
      high: Math.max(share * low, share * high),
    };
  });
}

/** Logistic Elo fitted over all meetings. The prior is used only between entrants whom the results alone cannot place. */
export function fitElo(entrants: number, meetings: readonly Meeting[], anchor?: Anchor): Rating[] {
  const [reaches, weights] = [reachability(entrants, meetings), weightsFor(entrants, anchor)];
  const opponents = range(entrants).fill(0);
  for (const { a, b } of meetings) for (const entrant of [a, b]) opponents[entrant]++;
  const smoothed = meetings.map((meeting) => {
    const { a, b, pairs } = meeting;
    const prior = PRIOR / Math.min(opponents[a], opponents[b]);
    return reaches[a][b] && reaches[b][a] ? meeting : { ...meeting, pairs: withPseudocounts(pairs, prior) };
  });
  const logits =
    entrants === 2 ? sharesOfLead(meetings[0], weights) : fitWithBounds(entrants, meetings, smoothed, weights);
  return logits.map((own) => ratingOf(own, anchor?.elo));
}
