/** An option as a message mentions it, perhaps with a value to give it, or `false` to turn it off. Each front end has its own word for it. */
export interface OptionName {
  option: string;
  value?: string | false;
}

/** A message in pieces, so that its options can be worded as flags, as fields of a form, or as they are. */
export type MessageParts = readonly (string | OptionName)[];

export function option(name: string, value?: string | false): OptionName {
  return { option: name, value };
}

/** A template whose values may be options, or other wordings. */
export function words(
  texts: TemplateStringsArray,
  ...values: (string | number | OptionName | MessageParts)[]
): MessageParts {
  return texts.flatMap((text, i) =>
    [text, typeof values[i] === "number" ? String(values[i]) : (values[i] ?? "")].flat(),
  );
}

function asInCode({ option, value }: OptionName): string {
  return value === undefined ? option : `${option}: ${JSON.stringify(value)}`;
}

export function renderMessage(wording: MessageParts, name: (option: OptionName) => string = asInCode): string {
  return wording.map((part) => (typeof part === "string" ? part : name(part))).join("");
}

/** Which entrant caused an error. Most runs just end, but a league leaves that entrant out and goes on. */
export interface Blame {
  /** It cannot be loaded or started; it hangs while loading, or its confined process has ended; it ran out of time too often; its thread ran out of memory, or died. */
  kind: "broken" | "stuck" | "slow" | "memory" | "crash";
  /** For `memory` and `crash` these are only suspects, since entrants share threads. */
  entrants: number[];
  /** What it did, as words that follow its name. */
  reason: string;
  /** The decision that it was making. */
  fault?: { cause: string; position: unknown };
}

/** An error whose message is all that a user needs to see. Any other error is a bug. */
export class ExpectedError extends Error {
  /** @internal */
  readonly wording: MessageParts;
  /** @internal */
  readonly blame: Blame | undefined;

  constructor(message: string | MessageParts = "", options?: { cause?: unknown; blame?: Blame }) {
    super(Array.isArray(message) ? renderMessage(message) : String(message), options);
    this.wording = Array.isArray(message) ? message : [this.message];
    this.blame = options?.blame;
  }
}

export function blameOf(error: unknown): Blame | undefined {
  return error instanceof ExpectedError ? error.blame : undefined;
}

/** A new error of the same class, which says on a further line what to do next. */
export function withAdvice(cause: ExpectedError, advice: string | MessageParts): ExpectedError {
  return Reflect.construct(cause.constructor, [words`${cause.wording}\n${advice}`, { cause }]);
}

/** Something the user gave is wrong. The message names the cause and the fix; the command exits with 2. */
export class InputError extends ExpectedError {
  override name = "InputError";
}

/** Good input, but the work could not be finished. The command exits with 1. */
export class RunError extends ExpectedError {
  override name = "RunError";
}

/** Work stopped by its signal. The command exits with 130. */
export class Interrupted extends ExpectedError {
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

/** An error's message without its full stop, for quoting within one of our sentences. */
export function clauseOf(thrown: unknown): string {
  return messageOf(thrown).trim().replace(/\.$/, "");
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

/** For bad input, a new error that says where it was found. Any other error is returned as it is. */
export function addErrorContext(place: string, cause: unknown): unknown {
  return cause instanceof InputError ? new InputError(words`${place}: ${cause.wording}`, { cause }) : cause;
}

/** Runs `read`, putting `place` in front of any complaint about the input. */
export function withContext<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw addErrorContext(place, error);
  }
}
