// An entrant's results at all its tables, taken together. Only a league's tallies have the blocks that this needs.

import { type EntrantTally, POT_UNITS } from "../arena/game-tally.js";
import { range, sum } from "../base/lists.js";
import { adjust, paddingFor, slopesOf } from "../stats/control-variate.js";
import { studentT, Z } from "../stats/intervals.js";
import {
  addTo,
  BLOCKS,
  blockSizes,
  type Deviations,
  designEffect,
  deviationsOf,
  type RankEstimate,
  squaredNorm,
} from "../stats/shared-dice.js";

/** An entrant's tally at one table. Where tables are drawn, `draw` is the one that it comes from. */
export type TableTally = { tally: EntrantTally; draw?: number };

/** The draws of tables in a league that has too many to play them all. */
export const DRAWS = 32;

/** Results in points are counted in the blocks alone, and win no part of any pot. */
const isInPoints = ({ sets, blocks }: EntrantTally): boolean => sets[1] === 0 && sum(blocks?.results ?? []) > 0;

/** What a set's result is divided by. */
const resultDivisor = (tally: EntrantTally): number => (isInPoints(tally) ? 1 : POT_UNITS * tally.seats.length);

function blockSums(tally: EntrantTally, adjusted: boolean): number[] {
  const { results = [], luck } = tally.blocks ?? {};
  const slopes = adjusted && tally.luck && slopesOf(tally.luck);
  return results.map(
    (result, block) => (result - (slopes && luck ? slopes[block & 1] * luck[block] : 0)) / resultDivisor(tally),
  );
}

/** The per-block deviations of one table's summed results. Only tables with shared dice, as in a league, have blocks. */
export function deviationsAt(tally: EntrantTally, adjusted: boolean): Deviations | undefined {
  return tally.blocks && deviationsOf(blockSums(tally, adjusted), blockSizes(tally.sets[0]));
}

export interface PooledEstimate extends RankEstimate {
  /** How many times larger its variance is than if each table had dice of its own, and none were drawn. */
  dependence: number;
}

/** An entrant's mean result in a set, over all its tables. With `adjusted`, the luck is out if it was measured. */
export function pooledEstimate(tables: readonly TableTally[], adjusted: boolean): PooledEstimate | undefined {
  const [{ tally: first }] = tables;
  if (!first.blocks) return undefined;
  const sizes = blockSizes(first.sets[0]);
  const count = first.sets[0] * tables.length;
  const ofDice = new Float64Array(BLOCKS);
  const drawn = { sums: range(DRAWS).fill(0), sizes: range(DRAWS).fill(0) };
  const shares = tables.map(({ tally, draw = 0 }) => {
    const sums = blockSums(tally, adjusted);
    const own = deviationsOf(sums, sizes);
    addTo(ofDice, own);
    drawn.sums[draw] += sum(sums);
    drawn.sizes[draw]++;
    return { weight: 1, scatter: squaredNorm(own) };
  });
  const ofDraws = deviationsOf(drawn.sums, drawn.sizes);
  const measured = tables.flatMap(({ tally }) =>
    adjusted && tally.luck ? adjust(tally.luck, resultDivisor(tally)) : [],
  );
  const padding = measured.length > 0 ? paddingFor(measured) : 1;
  const value = sum(drawn.sums) / count;
  const apart = sum(shares.map(({ scatter }) => scatter + padding / 4));
  return {
    value,
    deviations: Float64Array.from([...ofDice, ...ofDraws], (deviation) => deviation / count),
    // A floor on the uncertainty: the shift from one unseen set that differs by half a result or, in points, half a usual
    // total.
    unseenError: ((isInPoints(first) ? value : 1) * Math.sqrt(padding / 4)) / first.sets[0],
    dependence:
      designEffect(ofDice, shares, first.sets[0], padding) +
      ((studentT(DRAWS - 1) / Z) ** 2 * squaredNorm(ofDraws)) / apart,
  };
}
