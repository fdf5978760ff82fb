import { writeFileSync } from "node:fs";
import { messageOf, RunError } from "../base/errors.js";
import type { Game } from "../games/game.js";
import { reportOnce } from "../node/run/report-once.js";
import type { AnyReports, Result, RunInfo } from "../report/rows.js";
import { commandLine, gameFlags, runInfo } from "../runs/run-info.js";

/** The flags that every command takes. */
export interface CommonFlags {
  game?: string;
  rule?: string[];
  seed?: string;
  workers?: string;
  timeout?: string;
  startup?: string;
  maxTimeouts?: string;
  out?: string;
  force?: boolean;
  json?: boolean;
}

/** Writes a line to standard output. Node's own stream would not notice a file that takes only a part of it. */
export function say(text: string): void {
  if (process.stdout.constructor.name !== "SyncWriteStream") {
    process.stdout.write(`${text}\n`);
    return;
  }
  try {
    writeFileSync(1, `${text}\n`);
  } catch (error) {
    throw new RunError(`Cannot write all of the output: ${messageOf(error)}.`);
  }
}

export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Prints a result as JSON, or as the paragraphs of `view`. */
export function print<R>(result: R, json: boolean | undefined, view: () => readonly (string | undefined)[]): void {
  say(json ? JSON.stringify(result, null, 2) : view().filter(Boolean).join("\n\n"));
}

/** The flags that are left out of the command that repeats a run, or put there in their proper form. */
const NOT_REPEATED = ["game", "rule", "workers", "timeout", "startup", "out", "force", "json"];

export interface Reporting<R> {
  game: Game;
  /** The command's name and arguments. */
  args: readonly string[];
  /** The reports that it will make. */
  names: readonly string[];
  seed?: string;
  workers?: number;
  /** More for `run`. It is read after `compute`, which may add to it. */
  facts?: Partial<RunInfo>;
  compute(): R | Promise<R>;
  page?(reports: R, run: RunInfo): Promise<string>;
  view(result: Result<R>): readonly (string | undefined)[];
}

/** Runs a command that makes its reports in one go: checks `--out`, computes, writes and prints. */
export async function report<R extends AnyReports>(flags: CommonFlags, job: Reporting<R>): Promise<void> {
  const own = Object.fromEntries(Object.entries(flags).filter(([name]) => !NOT_REPEATED.includes(name)));
  const command = commandLine(job.args, { ...gameFlags(job.game, flags.game), ...own, seed: job.seed });
  const files = [...job.names.map((name) => `${name}.csv`), ...(job.page ? ["report.html"] : [])];
  const result = await reportOnce(flags, files, async () => {
    const started = performance.now();
    const reports = await job.compute();
    const run = runInfo(
      job.game,
      command,
      (performance.now() - started) / 1000,
      job.seed ?? flags.seed ?? null,
      job.workers ?? null,
    );
    const { page } = job;
    return { reports, run: { ...run, ...job.facts }, page: page && (() => page(reports, run)) };
  });
  print(result, flags.json, () => [...job.view(result), whereWritten(result)]);
}

export function whereWritten({ run }: { run: RunInfo }): string | undefined {
  return run.out && `Reports are in ${run.out}`;
}
