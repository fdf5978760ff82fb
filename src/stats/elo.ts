import { inverse, Matrix } from "ml-matrix";
import { range, sum } from "../input/numbers.js";
import { padded, scatter, scoreInterval, Z } from "./intervals.js";
import type { Moments } from "./tally.js";

/** Null stands for a value that is infinite. */
export type Rating = { elo: number | null; eloLow: number | null; eloHigh: number | null };

/** The scores of `a` against `b`: one observation from 0 to 1 for each pair of games. */
export interface Meeting {
  a: number;
  b: number;
  pairs: Moments;
}

const ELO_PER_LOGIT = 400 / Math.LN10;

export function scoreOfElo(elo: number): number {
  return 1 / (1 + Math.exp(-elo / ELO_PER_LOGIT));
}

function eloOfScore(score: number): number | null {
  return score > 0 && score < 1 ? ELO_PER_LOGIT * Math.log(score / (1 - score)) : null;
}

/** How far one side of a single meeting is above the other. */
export function eloDifference(pairs: Moments): Rating {
  const { value, low, high } = scoreInterval([pairs]);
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

/** The Bradley–Terry fit by Newton's method, with errors from the scatter of the pairs, about the mean of `field`. */
function fit(
  entrants: number,
  meetings: readonly Meeting[],
  field: readonly number[],
): { elo: number; error: number }[] {
  let logits = new Array<number>(entrants).fill(0);
  let inverted = Matrix.eye(entrants);
  const expected = ({ a, b }: Meeting): number => 1 / (1 + Math.exp(logits[b] - logits[a]));
  for (let round = 0, moved = 1; round < 200 && moved > 1e-11; round++) {
    const surplus = new Array<number>(entrants).fill(0);
    for (const meeting of meetings) {
      const gain = meeting.pairs[1] - meeting.pairs[0] * expected(meeting);
      surplus[meeting.a] += gain;
      surplus[meeting.b] -= gain;
    }
    // Ratings are known only up to a constant; adding 1 everywhere pins their sum and makes the matrix regular.
    inverted = inverse(laplacian(entrants, meetings, (m) => m.pairs[0] * expected(m) * (1 - expected(m))).add(1));
    const step = inverted.mmul(Matrix.columnVector(surplus)).getColumn(0);
    moved = Math.max(...step.map(Math.abs));
    logits = logits.map((logit, i) => logit + step[i] / Math.max(1, moved));
  }
  const centring = Matrix.eye(entrants).subRowVector(
    range(entrants).map((i) => Number(field.includes(i)) / field.length),
  );
  const effect = centring.mmul(inverted);
  const noise = laplacian(entrants, meetings, ({ pairs }) => scatter(padded(pairs, (Z * Z) / 2)));
  const variances = effect.mmul(noise).mmul(effect.transpose()).diagonal();
  const centre = sum(field.map((i) => logits[i])) / field.length;
  return logits.map((logit, i) => ({
    elo: (logit - centre) * ELO_PER_LOGIT,
    error: Math.sqrt(Math.max(0, variances[i])) * ELO_PER_LOGIT,
  }));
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
  const field = rated.length > 0 ? rated : range(entrants);
  const comparable = ({ a, b }: Meeting): boolean => reaches[a][b] && reaches[b][a];
  const bounded = fit(
    entrants,
    meetings.map((meeting) =>
      comparable(meeting) ? meeting : { ...meeting, pairs: padded(meeting.pairs, (Z * Z) / 2) },
    ),
    field,
  );
  const place = (entrant: number): number => rated.indexOf(entrant);
  const within = meetings.filter(({ a, b }) => place(a) >= 0 && place(b) >= 0);
  const renumbered = within.map(({ a, b, pairs }) => ({ a: place(a), b: place(b), pairs }));
  const ratings = rated.length > 0 ? fit(rated.length, renumbered, range(rated.length)) : [];
  return range(entrants).map((entrant) => {
    const known = place(entrant) >= 0;
    const { elo, error } = known ? ratings[place(entrant)] : bounded[entrant];
    return {
      elo: known ? elo : null,
      eloLow: field.every((other) => reaches[entrant][other]) ? elo - Z * error : null,
      eloHigh: field.every((other) => reaches[other][entrant]) ? elo + Z * error : null,
    };
  });
}
