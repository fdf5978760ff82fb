// Readers for the parts of a JSON file that people write.

import { InputError, quote, withContext } from "../base/errors.js";
import { isObject } from "./json.js";
import { byName, pickName } from "./names.js";
import { parseCount } from "./numbers.js";

/** Reads one value of a file. A complaint starts with its `path`, such as `holes[2].points`. */
export type Reader<T> = (value: unknown, path: string) => T;

export function required<T>(read: (value: unknown) => T): Reader<T> {
  return (value, path) => {
    const present = (): T => {
      if (value === undefined) throw new InputError("is missing. Add it.");
      return read(value);
    };
    return path === "" ? present() : withContext(path, present);
  };
}

export const optional =
  <T>(read: Reader<T>): Reader<T | undefined> =>
  (value, path) =>
    value === undefined ? undefined : read(value, path);
export const whole = (least: number, most: number): Reader<number> =>
  required((value) => parseCount("it", value, least, most));
export const word = <const Word extends string>(...words: Word[]): Reader<Word> =>
  required((value) => pickName("value", value, words));

export function list<T>(item: Reader<T>, most: number, least = 1): Reader<T[]> {
  return (value, path) => {
    if (Array.isArray(value) && value.length >= least && value.length <= most)
      return value.map((part, i) => item(part, `${path}[${i}]`));
    throw new InputError(`${path}: must be a list of ${least} to ${most}, in square brackets.`);
  };
}

/** An object whose keys may be spelled in any case. An unknown key is a mistake; a null is left out. */
export function fields<Shape>(shape: { [Key in keyof Shape]: Reader<Shape[Key]> }): Reader<Shape> {
  const respelled = required((value) => {
    if (!isObject(value)) throw new InputError(`must be an object in braces, not ${quote(value)}.`);
    const given = Object.entries(value).filter(([key, part]) => key !== "$schema" && part !== null);
    return byName("field", given, Object.keys(shape));
  });
  return (value, path) => {
    const named = respelled(value, path);
    const parts = Object.entries<Reader<unknown>>(shape).map(([key, read]) => [
      key,
      read(named.get(key), path ? `${path}.${key}` : key),
    ]);
    return Object.fromEntries(parts);
  };
}
