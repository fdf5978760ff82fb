// An entrant's results at all its tables, taken together.

import { type EntrantTally, POT_UNITS, sharesDice, totalsWithForfeits } from "../arena/game-tally.js";
import { groupBy, sum } from "../base/lists.js";
import { adjust, paddingFor } from "../stats/control-variate.js";
import { scaled, studentT, sumOfSquares, Z } from "../stats/intervals.js";
import type { RankEstimate } from "../stats/ranks.js";

/** An entrant's tally at one table. Where tables are drawn, `draw` is the one that it comes from. */
export type TableTally = { cell: object; tally: EntrantTally; draw?: number };

/** The draws of tables in a league that has too many to play them all. */
export const DRAWS = 32;

export interface PooledEstimate extends RankEstimate {
  /** How many times larger its variance is than the scatter within its tables. Tables may be drawn, share dice, or have few sets. */
  dependence: number;
}

/** The variance of a total over some tables, as the scatter between their draws shows it. It is measured on few, so it is raised. */
function varianceOfDraws(tables: readonly { draw?: number; total: number }[]): number {
  const mean = sum(tables.map(({ total }) => total)) / tables.length;
  const draws = [...groupBy(tables, ({ draw }) => draw).values()];
  const squares = sum(draws.map((own) => sum(own.map(({ total }) => total - mean)) ** 2));
  return ((squares * DRAWS) / (DRAWS - 1)) * (studentT(DRAWS - 1) / Z) ** 2;
}

/** An entrant's mean result in a set or, `inPoints`, its mean total. With `adjusted`, the luck is out if it was measured. */
export function pooledEstimate(parts: readonly TableTally[], adjusted: boolean, inPoints = false): PooledEstimate {
  const [{ tally: first }] = parts;
  const [most, count] = [inPoints ? 1 : POT_UNITS * first.seats.length, first.sets[0] * parts.length];
  const measured = parts.flatMap(({ tally }) => (adjusted && tally.luck ? adjust(tally.luck, most) : []));
  const errors = new Map<unknown, number>();
  // The square of one unseen set that differs by half a result. Where tables share their dice, it would come at each of them.
  const unseen = paddingFor(measured) / 4;
  const tables = parts.map(({ cell, tally, draw }, at) => {
    const moments = measured[at]?.adjusted ?? (inPoints ? totalsWithForfeits(tally) : scaled(tally.sets, most));
    const squares = sumOfSquares(moments) + (sharesDice(tally) ? unseen : 0);
    const error = Math.sqrt((squares * moments[0]) / Math.max(1, moments[0] - 1)) / count;
    const source = sharesDice(tally) ? "shared dice" : cell;
    errors.set(source, (errors.get(source) ?? 0) + error);
    return { draw, total: moments[1] / count, variance: squares / count ** 2 };
  });
  const value = sum(tables.map(({ total }) => total));
  const ofDice = sum([...errors.values()].map((error) => error ** 2));
  // The scatter between draws has that of the dice in it.
  const variance = Math.max(ofDice, varianceOfDraws(tables));
  errors.set("draws", Math.sqrt(variance - ofDice));
  // In points, that set differs by half a usual total.
  const unseenError = ((inPoints ? value : 1) * Math.sqrt(unseen)) / count;
  const apart = sum(tables.map((table) => table.variance));
  return { value, errors, unseenError, dependence: (variance + unseenError ** 2) / (apart + unseenError ** 2) };
}
