import { Bench } from "tinybench";

/** `margin` is half the 95% interval, as a share of the rate. */
export type Rate = { opsPerSecond: number; margin: number };

/** Calls a batch of `size` operations again and again, since the timer costs more than one of them. */
export function timeBatches(size: number, milliseconds: number, batch: () => void): Rate {
  const bench = new Bench({ time: milliseconds, iterations: 4, warmup: false, throws: true });
  bench.add("batch", batch, { async: false });
  bench.runSync();
  const { result } = bench.tasks[0];
  if (result.state !== "completed") throw new Error(`A benchmark ended as ${result.state}.`);
  return { opsPerSecond: Math.round((size * 1000) / result.latency.mean), margin: result.latency.rme / 100 };
}
