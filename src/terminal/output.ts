import { writeFileSync } from "node:fs";
import { CONTROLS, messageOf, printable, RunError } from "../base/errors.js";
import { escapeCharacter } from "../text/json.js";
import { withColours } from "./paint.js";

/**
 * All that is printed goes through this. Names, options and seeds are users' text, so of all the characters that a terminal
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

/** JSON that `forTerminal` leaves whole, since its control characters are escaped. */
export function jsonOf(result: unknown): string {
  return JSON.stringify(result, null, 2).replace(CONTROLS, (control) =>
    control === "\n" ? control : escapeCharacter(control),
  );
}
