import { execute, type FinishedRun } from "../node/run/execute.js";
import { type AnyReports, entrantKey, type RunInfo } from "../report/rows.js";
import type { RunOptions, RunRequest } from "../runs/request.js";
import { commandLine } from "../runs/run-info.js";
import type { RunKind } from "../runs/run-kind.js";
import { counted, formatCount } from "../text/numbers.js";
import { type Flags, print } from "./output.js";
import { working } from "./working.js";

function footer({ seed, workers, seconds, out, turnsPerSecond, gamesPerSecond }: RunInfo, reports: object): string {
  const rate = `${formatCount(turnsPerSecond ?? gamesPerSecond ?? 0)} ${turnsPerSecond ? "turns" : "games"} per second`;
  const files = [...Object.keys(reports).map((name) => `${name}.csv`), "report.html"];
  return `${rate} on ${counted(workers ?? 0, "worker")}, ${seconds.toFixed(1)} s, seed ${seed}\nReports are in ${out}\n  ${files.join("  ")}`;
}

/** Runs with progress, in a new folder under reports/ unless one is named. */
export function runFromFlags<O extends RunOptions, S, R extends AnyReports>(
  kind: RunKind<O, S, R>,
  flags: Flags<O>,
): Promise<FinishedRun<R>> {
  const resumeHint = (resume: string, { record }: RunRequest<unknown>): string => {
    const again = { resume, force: flags.force && record !== undefined, redis: flags.redis && "URL" };
    return `\nFinish the run with: ${commandLine([kind.command], again)}`;
  };
  return working(flags, (options) => execute(kind, options, { outUnder: "reports", resumeHint }));
}

/** What the commands that play strategies do alike: run, then print tables and a footer. */
export async function runCommand<O extends RunOptions, S, R extends AnyReports>(
  kind: RunKind<O, S, R>,
  strategies: string[],
  flags: Flags<O>,
  view: (finished: FinishedRun<R>) => readonly (string | undefined)[],
  lastLine?: (reports: R) => string,
): Promise<void> {
  const finished = await runFromFlags(kind, { ...flags, strategies });
  const { run, ...reports } = finished.result;
  print(finished.result, flags.json, () => [
    ...view(finished),
    entrantKey(run).join("\n"),
    footer(run, reports),
    lastLine?.(finished.result),
  ]);
}
