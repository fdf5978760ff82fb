import { InputError, type OptionName, quote, type Wording, words } from "./errors.js";

const EXPONENTS: Record<string, number> = { "": 0, k: 3, m: 6, b: 9, g: 9, t: 12 };
const NUMBER = /^([+-]?(?:\d{1,3}(?:[, ]\d{3})+|\d+(?:_\d+)*)(?:\.\d+)?|[+-]?\.\d+)(?:e([+-]?\d{1,3})|\s*([kmbgt]))?$/;

/** A number as people type it (`1e6`, `1_000`, `1,000`, `250k`, `1.5M`), or NaN. */
function readNumber(value: unknown): number {
  if (typeof value === "number") return value;
  const parts = typeof value === "string" ? NUMBER.exec(value.normalize("NFKC").trim().toLowerCase()) : null;
  return parts ? Number(`${parts[1].replace(/[,_ ]/g, "")}e${parts[2] ?? EXPONENTS[parts[3] ?? ""]}`) : Number.NaN;
}

/** 1234567 as "1,234,567". Written out because `Intl` adds 10 ms to a command's start. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 hole", "2 holes". */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A whole number within its limits. `what` names the option or field, for the error. */
export function parseCount(what: string | OptionName | Wording, value: unknown, least: number, most: number): number {
  const count = readNumber(value);
  // In much of the world 1.000 is a thousand, so it is not taken for 1.
  if (!/\.000\s*$/.test(String(value)) && Number.isInteger(count) && count >= least && count <= most) return count;
  throw new InputError(
    words`${what} must be a whole number from ${formatCount(least)} to ${formatCount(most)}, not ${quote(value)}.`,
  );
}

/** A number, whole or not, within its limits. */
export function parseNumber(what: string | OptionName | Wording, value: unknown, least: number, most: number): number {
  const number = readNumber(value);
  if (number >= least && number <= most) return number;
  throw new InputError(words`${what} must be a number from ${least} to ${most}, not ${quote(value)}.`);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** 0, 1, … `length` − 1. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/**
 * `range(length).map(itemAt)`, for lists that hot code reads. `map` makes one kind of array until V8 has optimised its
 * caller and another after that, and all that has read the first kind is then compiled again.
 */
export function listOf<T>(length: number, itemAt: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < length; index++) items.push(itemAt(index));
  return items;
}
