import { inverse, Matrix } from "ml-matrix";
import { range, sum } from "../base/lists.js";
import { padded, scatter, scoreInterval, Z } from "./intervals.js";
import type { Moments } from "./tally.js";

/** Null stands for a value that is infinite. */
export type Rating = { elo: number | null; eloLow: number | null; eloHigh: number | null };

/** The scores of `a` against `b`: one observation from 0 to 1 for each pair of games. */
export interface Meeting {
  a: number;
  b: number;
  pairs: Moments;
  /** As for `scoreInterval`. */
  padding?: number;
}

const ELO_PER_LOGIT = 400 / Math.LN10;

export function scoreOfElo(elo: number): number {
  return 1 / (1 + Math.exp(-elo / ELO_PER_LOGIT));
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
function reachOf(entrants: number, meetings: readonly Meeting[]): boolean[][] {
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
  const dispersion = (scatter(meeting.pairs) + 0.5 * (meeting.padding ?? 1)) / (total * (1 - total / count) + 1);
  return count * expected * (1 - expected) * dispersion;
}

/** `base` is a fit to `smoothed`, which are the meetings made finite. Ratings are measured from the mean of `field`. */
type Fitted = { meetings: readonly Meeting[]; smoothed: readonly Meeting[]; base: Fit; field: readonly number[] };

/**
 * One end of an entrant's interval, in logits above the mean of `field`; `side` is −1 or 1.
 *
 * A rating is far from normal when few points were dropped, so the margin is taken on the scores, and the ratings are
 * fitted again. Each meeting moves by its share of the margin, and gets that share of the made-up results that
 * `scoreInterval` adds.
 */
function bound({ meetings, smoothed, base, field }: Fitted, entrant: number, side: number): number {
  const centred = (values: readonly number[]): number =>
    values[entrant] - sum(field.map((i) => values[i])) / field.length;
  const effects = base.inverted.to2DArray().map(centred);
  const variances = smoothed.map((meeting) => varianceOf(meeting, base.logits));
  const parts = smoothed.map(({ a, b }, i) => (effects[a] - effects[b]) * Math.sqrt(variances[i]));
  const error = Math.sqrt(sum(parts.map((part) => part * part)));
  const moved = meetings.map((meeting, i): Meeting => {
    const z = (side * Z * parts[i]) / error;
    const each = ((meeting.padding ?? 1) * z * z) / 2;
    const [count, total] = padded(meeting.pairs, each + 1e-6);
    const added = each * ((total / count) ** 2 + (1 - total / count) ** 2);
    const seen = meeting === smoothed[i] ? variances[i] : 0;
    return { ...meeting, pairs: [count, total + z * Math.sqrt(seen + added), 0] };
  });
  const refit = fit(base.logits.length, moved, base);
  const centre = centred(base.logits);
  const margin = refit ? Math.max(0, side * (centred(refit.logits) - centre)) : Number.POSITIVE_INFINITY;
  // With only a point or two dropped the scores set no limit. Twice the normal margin is then close to the exact one.
  return centre + side * Math.min(2 * Z * error, margin);
}

/** Two entrants stand equally far above and below 0. */
function halves({ a, pairs, padding }: Meeting): Rating[] {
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
  const reaches = reachOf(entrants, meetings);
  const groupOf = (a: number): number[] => range(entrants).filter((b) => reaches[a][b] && reaches[b][a]);
  const largest = range(entrants)
    .map(groupOf)
    .reduce((best, group) => (group.length > best.length ? group : best));
  const rated = largest.length > 1 ? largest : [];
  const place = (entrant: number): number => rated.indexOf(entrant);
  const within = meetings.flatMap(({ a, b, ...rest }) =>
    place(a) < 0 || place(b) < 0 ? [] : { a: place(a), b: place(b), ...rest },
  );
  const inner = rated.length > 0 && {
    meetings: within,
    smoothed: within,
    base: fit(rated.length, within) as Fit,
    field: range(rated.length),
  };
  const smoothed = meetings.map((meeting) =>
    reaches[meeting.a][meeting.b] && reaches[meeting.b][meeting.a]
      ? meeting
      : { ...meeting, pairs: padded(meeting.pairs, 1 / (entrants - 1)) },
  );
  const field = inner ? rated : range(entrants);
  const outer = rated.length < entrants && { meetings, smoothed, base: fit(entrants, smoothed) as Fit, field };
  return range(entrants).map((entrant): Rating => {
    if (inner && place(entrant) >= 0) {
      const at = place(entrant);
      const { logits } = inner.base;
      const elo = (logits[at] - sum(logits) / logits.length) * ELO_PER_LOGIT;
      if (rated.length === 2) return { ...halves(within[0])[at], elo };
      return { elo, eloLow: bound(inner, at, -1) * ELO_PER_LOGIT, eloHigh: bound(inner, at, 1) * ELO_PER_LOGIT };
    }
    if (entrants === 2 || !outer) return halves(meetings[0])[entrant];
    return {
      elo: null,
      eloLow: field.every((other) => reaches[entrant][other]) ? bound(outer, entrant, -1) * ELO_PER_LOGIT : null,
      eloHigh: field.every((other) => reaches[other][entrant]) ? bound(outer, entrant, 1) * ELO_PER_LOGIT : null,
    };
  });
}
