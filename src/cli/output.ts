import { writeFileSync } from "node:fs";
import { CONTROLS, messageOf, printable, RunError } from "../base/errors.js";
import type { ReportOptions } from "../node/run/report-once.js";
import type { RunInfo } from "../report/rows.js";
import { withColours } from "./paint.js";

/** A command's flags: its options, and `--json`. */
export type Flags<Options = ReportOptions> = Options & { json?: boolean };

/**
 * The one door to the terminal. Names, options and seeds are users' text, so of all the characters that a terminal
 * obeys, only the ends of lines and our own colours get through.
 */
export function forTerminal(text: string): string {
  return withColours(text.split("\n").map(printable).join("\n"));
}

/** Writes a line to standard output. Node's own stream would not notice a file that takes only a part of it. */
export function say(given: string): void {
  const text = forTerminal(given);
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
  process.stderr.write(`${forTerminal(text)}\n`);
}

/** JSON whose text is whole, though it goes through the door. */
function jsonOf(result: unknown): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(result, null, 2).replace(CONTROLS, (control) =>
    control === "\n" ? control : escaped(control),
  );
}

/** Prints a result as JSON, or as the paragraphs of `view`. */
export function print<R>(result: R, json: boolean | undefined, view: () => readonly (string | undefined)[]): void {
  say(json ? jsonOf(result) : view().filter(Boolean).join("\n\n"));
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
