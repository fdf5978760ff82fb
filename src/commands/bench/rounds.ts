import { setMaxListeners } from "node:events";
import { range } from "../../base/lists.js";
import { Pool } from "../../runner/pool/pool.js";
import type { WorkOptions } from "../../runner/pool/work.js";
import { type Interval, meanInterval, studentT } from "../../stats/intervals.js";
import { type Moments, observe } from "../../stats/tally.js";
import { HOT_PATHS } from "./timing/hot-paths.js";

/** `margin` is half the 95% interval, as a share of the rate. */
export type Rate = { opsPerSecond: number; margin: number };

const ROUNDS = 12;

export function rateOver(rounds: Moments): Rate {
  // The rounds' own scatter is all that is known of the noise.
  const { value, high } = meanInterval(rounds, studentT(ROUNDS - 1)) as Interval;
  return { opsPerSecond: Math.round(value), margin: high / value - 1 };
}

/**
 * Times some rows. Each has a thread of its own, so that no other shapes its compiled code. They take turns in short
 * rounds, so that a slow spell of the machine falls on all alike and shows in the margins.
 * `timeRound` gives a row's operations a second, or null to drop the row.
 */
export async function timeInRounds<Row>(
  rows: readonly Row[],
  work: WorkOptions,
  timeRound: (row: Row, pool: Pool) => Promise<number | null>,
): Promise<(Rate | null)[]> {
  const rounds: (Moments | null)[] = rows.map(() => [0, 0, 0]);
  const pools: Pool[] = [];
  // Every pool listens for it, and Node warns of more than ten listeners.
  if (work.signal) setMaxListeners(rows.length + 10, work.signal);
  try {
    for (const round of range(ROUNDS)) {
      for (const [i, row] of rows.entries()) {
        if (!rounds[i]) continue;
        pools[i] ??= new Pool({ ...work, workers: 1 });
        const rate = await timeRound(row, pools[i]);
        if (rate === null) {
          rounds[i] = null;
          await pools[i].close();
        } else observe(rounds[i], rate);
      }
      work.onProgress?.({ unit: "rounds", done: round + 1, total: ROUNDS });
    }
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
  return rounds.map((moments) => moments && rateOver(moments));
}

/** Times the engine's hot paths, each for so many milliseconds in a round. */
export async function runSuite(work: WorkOptions, milliseconds = 50): Promise<({ name: string } & Rate)[]> {
  const names = Object.keys(HOT_PATHS);
  const rates = await timeInRounds(names, work, (name, pool) => pool.run("suite.round", { name, milliseconds }));
  return names.map((name, i) => ({ name, ...(rates[i] as Rate) }));
}
