import type { Game } from "../games/game.js";
import type { AnyReports, Result } from "../report/rows.js";
import { commandLine, gameFlags, runInfo } from "../runs/run-info.js";

/** The flags that every command takes. */
export interface CommonFlags {
  game?: string;
  rule?: string[];
  seed?: string;
  workers?: string;
  timeout?: string;
  out?: string;
  force?: boolean;
  json?: boolean;
}

/** Writes a line to standard output. */
export function say(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Prints a result as JSON, or as the paragraphs of `view`. */
export function print<R>(result: R, json: boolean | undefined, view: () => readonly (string | undefined)[]): void {
  say(json ? JSON.stringify(result, null, 2) : view().filter(Boolean).join("\n\n"));
}

export interface Reporting<R> {
  game: Game;
  /** The command's name and arguments. */
  args: readonly string[];
  /** The reports that it will make. */
  names: readonly string[];
  seed?: string;
  workers?: number;
  compute(): R | Promise<R>;
  view(result: Result<R>): readonly (string | undefined)[];
}

/** Runs a command that makes its reports in one go: checks `--out`, computes, writes and prints. */
export async function report<R extends AnyReports>(flags: CommonFlags, job: Reporting<R>): Promise<void> {
  const { game: typed, rule: _, workers: _workers, out, force, json, timeout: _timeout, ...own } = flags;
  const files = out === undefined ? undefined : await import("../node/store/report-folder.js");
  const folder = files?.claimReports(out ?? "", job.names, force) ?? "";
  const started = performance.now();
  const reports = await job.compute();
  const command = commandLine(job.args, { ...gameFlags(job.game, typed), ...own, seed: job.seed });
  const run = runInfo(
    job.game,
    command,
    (performance.now() - started) / 1000,
    job.seed ?? flags.seed ?? null,
    job.workers ?? null,
  );
  files?.writeReports(folder, files.formatReports(reports, run));
  const result = { ...reports, run: files ? { ...run, out: folder } : run };
  print(result, json, () => [...job.view(result), files && `Reports are in ${folder}`]);
}
