import { writeFileSync } from "node:fs";
import { messageOf, RunError } from "../base/errors.js";
import type { ReportOptions } from "../node/run/report-once.js";
import type { RunInfo } from "../report/rows.js";

/** A command's flags: its options, and `--json`. */
export type Flags<Options = ReportOptions> = Options & { json?: boolean };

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

/** `print`, for a command that writes its reports only when it is asked to. */
export function printReports(
  result: { run: RunInfo },
  { json }: Flags,
  view: () => readonly (string | undefined)[],
): void {
  print(result, json, () => [...view(), result.run.out && `Reports are in ${result.run.out}`]);
}

/** The options of a command that is over in a moment. Ctrl-C just ends it. */
export function optionsIn<Options>({ json: _, ...options }: Flags<Options>): Options {
  return { ...options, onNote: note } as Options;
}

/** Says that some flags have no effect without another. */
export function noteIdle(command: string, flags: Flags, idle: readonly (keyof Flags)[], without: string): void {
  for (const flag of idle)
    if (flags[flag] !== undefined) note(`--${flag} has no effect on ${command} without ${without}.`);
}
