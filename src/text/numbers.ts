import { InputError, type MessageParts, type OptionName, quote, words } from "../base/errors.js";

const EXPONENTS: Record<string, number> = { "": 0, k: 3, m: 6, b: 9, g: 9, t: 12 };
const NUMBER =
  /^([+-]?(?:(?:[1-9]\d{0,2}(?:[, ]\d{3})+|\d+(?:_\d+)*)(?:\.\d*)?|\.\d+))(?:e([+-]?\d{1,3})|\s*([kmbgt]))?$/;

function tidied(text: string): string {
  return text.normalize("NFKC").trim().toLowerCase().replace(/^−/, "-");
}

/**
 * A number as people type it (`1e6`, `1_000`, `1,000,000`, `250k`, `1.5M`), or NaN. All input is read by this.
 * In much of the world 1,500 is one and a half, and 1.000 a thousand. So the first is read only where the number must
 * be `whole`, and the second only where it need not.
 */
export function readNumber(value: unknown, whole = false): number {
  if (typeof value === "number") return value;
  const text = typeof value === "string" ? tidied(value) : "";
  const parts = NUMBER.exec(text);
  if (!parts || (hasLoneComma(text) && !(whole && /,\d+$/.test(text))) || (whole && /\.000$/.test(text)))
    return Number.NaN;
  return Number(`${parts[1].replace(/[,_ ]/g, "")}e${parts[2] ?? EXPONENTS[parts[3] ?? ""]}`);
}

/** Whether some text is a number with one comma, which may mark its thousands or its decimals. */
export function hasLoneComma(value: unknown): boolean {
  return typeof value === "string" && /^[+-]?\d+,\d+(?:e[+-]?\d+|\s*[kmbgt])?$/.test(tidied(value));
}

export const COMMA_ADVICE = "A comma can be read two ways: write 1.5 for one and a half, and 1500 for fifteen hundred.";

/** 1234567 as "1,234,567". Written out because `Intl` adds 10 ms to a command's start. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 hole", "2 holes". */
export function pluralize(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A whole number within its limits. `what` names the option or field, for the error. */
export function parseCount(
  what: string | OptionName | MessageParts,
  value: unknown,
  least: number,
  most: number,
): number {
  const count = readNumber(value, true);
  if (Number.isInteger(count) && count >= least && count <= most) return count;
  throw new InputError(
    words`${what} must be a whole number from ${formatCount(least)} to ${formatCount(most)}, not ${quote(value)}.`,
  );
}

/** A number, whole or not, within its limits. */
export function parseNumber(
  what: string | OptionName | MessageParts,
  value: unknown,
  least: number,
  most: number,
): number {
  const number = readNumber(value);
  if (number >= least && number <= most) return number;
  const advice = hasLoneComma(value) ? ` ${COMMA_ADVICE}` : "";
  throw new InputError(words`${what} must be a number from ${least} to ${most}, not ${quote(value)}.${advice}`);
}

export function percent(rate: number | null, digits = 1): string {
  return rate === null ? "–" : `${(rate * 100).toFixed(digits)}%`;
}

/** An exact chance, which is never rounded to certain or to impossible. */
export function exactPercent(chance: number | null, digits: number): string {
  const step = 10 ** -(digits + 2);
  if (chance !== null && chance > 0 && chance < step / 2) return `<${percent(step, digits)}`;
  if (chance !== null && chance < 1 - 1e-13 && chance > 1 - step / 2) return `>${percent(1 - step, digits)}`;
  return percent(chance, digits);
}

export function fixed(value: number | null, digits: number): string {
  return value === null ? "–" : value.toFixed(digits).replace(/^-(?=[0.]*$)/, "");
}

export function signed(value: number | null, digits: number): string {
  const text = fixed(value, digits);
  return value !== null && Number(text) > 0 ? `+${text}` : text;
}
