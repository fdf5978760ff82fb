import { counted, formatCount } from "../input/numbers.js";
import type { Result, RunInfo } from "../report/rows.js";
import type { RunOptions } from "../runner/run.js";
import { type CommonFlags, print } from "./output.js";
import { working } from "./working.js";

function footer({ seed, workers, seconds, out, turnsPerSecond, gamesPerSecond }: RunInfo, reports: object): string {
  const rate = `${formatCount(turnsPerSecond ?? gamesPerSecond ?? 0)} ${turnsPerSecond ? "turns" : "games"} per second`;
  const files = [...Object.keys(reports).map((name) => `${name}.csv`), "report.html"];
  return `${rate} on ${counted(workers ?? 0, "worker")}, ${seconds.toFixed(1)} s, seed ${seed}\nReports are in ${out}\n  ${files.join("  ")}`;
}

/** What `simulate`, `tournament` and `match` do alike: run with progress, write under reports/, and print. */
export async function runCommand<R extends object>(
  start: (options: RunOptions) => Promise<Result<R>>,
  strategies: string[],
  { json, ...flags }: CommonFlags,
  view: (result: Result<R>) => readonly (string | undefined)[],
): Promise<void> {
  const result = await working(flags, (work) => start({ ...flags, ...work, strategies, outUnder: "reports" }));
  const { run, ...reports } = result;
  print(result, json, () => [...view(result), footer(run, reports)]);
}
