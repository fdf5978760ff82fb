// The rows of a sample that meet some conditions, and what one move would gain and lose in each of their bins.

import type { Fact } from "../../tips/facts.js";
import type { StepSample } from "./sample.js";

/** That a row's bin in a `column` is from `low` to `high` or, with `unless`, that it is not. `words` is the length of its clause. */
export type Condition = { fact: Fact; unless: boolean; column: number; low: number; high: number; words: number };

export function meets({ bins, features }: StepSample, row: number, { column, low, high, unless }: Condition): boolean {
  const bin = bins[row * features.length + column];
  return (bin >= low && bin <= high) !== unless;
}

export class Subgroup {
  readonly conditions: readonly Condition[];
  private readonly sample: StepSample;
  /** For each row of the sample, what the move would gain, or less than 0 what it would lose. */
  private readonly changes: Float32Array;
  private readonly rows: readonly number[];
  /** For each bin, the gains in it and in all earlier bins. Then the same for the losses. */
  private readonly sums: Float64Array;

  /** `whole` is the sums of a larger group, given if `counted` are the rows that are to be taken from it, and not these. */
  constructor(
    sample: StepSample,
    changes: Float32Array,
    rows: readonly number[],
    conditions: readonly Condition[] = [],
    counted = rows,
    whole?: Float64Array,
  ) {
    [this.sample, this.changes, this.rows, this.conditions] = [sample, changes, rows, conditions];
    const [bins, width, half] = [sample.bins, sample.features.length, sample.firstBins[sample.features.length]];
    const sums = new Float64Array(2 * half);
    for (const row of counted) {
      const offset = changes[row] > 0 ? 0 : half;
      const size = Math.abs(changes[row]);
      for (let at = row * width, end = at + width; at < end; at++) sums[offset + bins[at]] += size;
    }
    for (let bin = 1; bin < sums.length; bin++) if (bin !== half) sums[bin] += sums[bin - 1];
    if (whole) for (let bin = 0; bin < sums.length; bin++) sums[bin] = whole[bin] - sums[bin];
    this.sums = sums;
  }

  /** Those of its rows that meet one more condition. Only the smaller side is added up. */
  where(condition: Condition): Subgroup {
    const [{ sample, changes }, kept, dropped] = [this, [] as number[], [] as number[]];
    for (const row of this.rows) (meets(sample, row, condition) ? kept : dropped).push(row);
    const conditions = [...this.conditions, condition];
    if (kept.length <= dropped.length) return new Subgroup(sample, changes, kept, conditions);
    return new Subgroup(sample, changes, kept, conditions, dropped, this.sums);
  }

  /** The gains of its rows, or with `losses` their losses. With a condition, only of those that meet it. */
  sumOf(losses: boolean, condition?: Condition): number {
    const { sums } = this;
    const offset = losses ? sums.length / 2 : 0;
    const all = sums[offset + this.sample.firstBins[1] - 1];
    if (!condition) return all;
    const inside = sums[offset + condition.high] - sums[offset + condition.low - 1];
    return condition.unless ? all - inside : inside;
  }
}
