/** Something the user gave is wrong. The message names the cause and the fix; the command exits with 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** Good input, but the work could not be finished. The command exits with 1. */
export class RunError extends Error {
  override name = "RunError";
}

/** Work stopped by its signal. The command exits with 130. */
export class Interrupted extends Error {
  override name = "AbortError";
}

/** The first line of whatever was thrown, even if that was `null` or an object that cannot be printed. */
export function messageOf(thrown: unknown): string {
  try {
    return clip(String(thrown instanceof Error ? thrown.message : thrown).split("\n")[0], 400);
  } catch {
    return "a value that cannot be printed";
  }
}

/** Text that is safe on a terminal: control characters become spaces. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

function clip(text: string, length: number): string {
  return printable(text.length > length ? `${text.slice(0, length)}…` : text);
}

/** A user's value as it appears inside a message. */
export function quote(value: unknown): string {
  try {
    return clip(typeof value === "number" ? String(value) : (JSON.stringify(value) ?? String(value)), 80);
  } catch {
    return `a ${typeof value}`;
  }
}

/** Puts `place` in front of a complaint about the input. Any other error stays as it is. */
export function placed(place: string, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
}

/** Runs `read`, putting `place` in front of any complaint about the input. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw placed(place, error);
  }
}
