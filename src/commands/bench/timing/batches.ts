import { Bench } from "tinybench";

/** Operations a second, from calling a batch of `size` again and again, since the timer costs more than one of them. */
export function timeBatches(size: number, milliseconds: number, batch: () => void, now?: () => number): number {
  const bench = new Bench({ time: milliseconds, iterations: 4, warmup: false, throws: true, now });
  bench.add("batch", batch, { async: false });
  bench.runSync();
  const { result } = bench.tasks[0];
  if (result.state !== "completed") throw new Error(`A benchmark ended as ${result.state}.`);
  return (size * 1000) / result.latency.mean;
}
