/** An option as a message mentions it, perhaps with a value to give it. Each front end has its own word for it. */
export interface OptionName {
  option: string;
  value?: string;
}

/** A message in pieces, so that its options can be worded as flags, as fields of a form, or as they are. */
export type Wording = readonly (string | OptionName)[];

export function option(name: string, value?: string): OptionName {
  return { option: name, value };
}

/** A template whose values may be options, or other wordings. */
export function words(texts: TemplateStringsArray, ...values: (string | number | OptionName | Wording)[]): Wording {
  return texts.flatMap((text, i) =>
    [text, typeof values[i] === "number" ? String(values[i]) : (values[i] ?? "")].flat(),
  );
}

function asInCode({ option, value }: OptionName): string {
  return value === undefined ? option : `${option}: ${JSON.stringify(value)}`;
}

export function worded(wording: Wording, name: (option: OptionName) => string = asInCode): string {
  return wording.map((part) => (typeof part === "string" ? part : name(part))).join("");
}

/** An error that was foreseen, so its message is all that a user needs to see. */
export class ForeseenError extends Error {
  #wording: Wording;

  constructor(message: string | Wording = "", options?: { cause?: unknown }) {
    super(Array.isArray(message) ? worded(message) : String(message), options);
    this.#wording = Array.isArray(message) ? message : [this.message];
  }

  /** @internal */
  get wording(): Wording {
    return worded(this.#wording) === this.message ? this.#wording : [this.message];
  }

  /** @internal Adds to the end of the message. */
  add(more: string | Wording): this {
    this.#wording = words`${this.wording}${more}`;
    this.message = worded(this.#wording);
    return this;
  }
}

/** Something the user gave is wrong. The message names the cause and the fix; the command exits with 2. */
export class InputError extends ForeseenError {
  override name = "InputError";
}

/** Good input, but the work could not be finished. The command exits with 1. */
export class RunError extends ForeseenError {
  override name = "RunError";
}

/** Work stopped by its signal. The command exits with 130. */
export class Interrupted extends ForeseenError {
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

/** What a terminal would obey, and not show: control characters, and those that turn the direction of writing. */
export const CONTROLS: RegExp = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that is safe on one line of a terminal. */
export function printable(text: string): string {
  return text.replace(CONTROLS, " ");
}

/** `String`, for a value from a user's file. One such as `{"toString": 1}` would make that throw. */
export function textOf(value: unknown): string {
  try {
    return String(value);
  } catch {
    return String({});
  }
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
  return error instanceof InputError ? new InputError(words`${place}: ${error.wording}`) : error;
}

/** Runs `read`, putting `place` in front of any complaint about the input. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw placed(place, error);
  }
}
