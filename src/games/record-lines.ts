// The lines of a record, as people and other programs write them.

import { InputError, quote } from "../base/errors.js";
import { isObject, parseJson } from "../text/json.js";
import { closestName, pickName } from "../text/names.js";

const FIELDS = {
  game: ["type", "format", "version", "game", "rules", "card", "players", "set", "seed", "session", "finished"],
  turn: ["type", "seat", "throws", "keeps", "hole", "score", "bonus", "hand", "unfinished", "stood"],
  end: ["type", "results", "forfeit"],
  comment: ["type"],
};
/** Optional fields whose misspelling would silently change a record, so keys that nearly match them are rejected. */
const EASILY_LOST = ["rules", "card", "forfeit"];
const TYPES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

/** A line with its fields under their proper names. Their values are not yet checked. */
export type RawRecordLine = Record<string, unknown> & { type: keyof typeof FIELDS };

/**
 * Fields may be spelled in any case, and a null is left out. A record may have fields of its own, but one that looks
 * like a slip for a field that is missing would drop that in silence, and is refused.
 */
export function knownFields(given: Record<string, unknown>, names: readonly string[]): Record<string, unknown> {
  const keys = Object.keys(given).filter((key) => given[key] !== null);
  const fields = Object.fromEntries(keys.filter((key) => names.includes(key)).map((key) => [key, given[key]]));
  for (const key of keys.filter((other) => !names.includes(other))) {
    const name = names.find((known) => known === key.trim().toLowerCase());
    if (name && name in fields) throw new InputError(`the field ${name} is named twice. Remove one.`);
    if (name) fields[name] = given[key];
  }
  const missing = names.filter((name) => EASILY_LOST.includes(name) && !(name in fields));
  for (const key of keys.filter((other) => !names.includes(other.trim().toLowerCase()))) {
    const meant = closestName(key, missing);
    if (meant) throw new InputError(`${quote(key)} is not a field of a record. Did you mean ${meant}?`);
  }
  return fields;
}

/** A string, a comment (captured), or a block comment that does not end on its line. */
const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"?|(\/\/.*|#.*|\/\*.*?\*\/)|\/\*.*/gs;

export const commentsIn = (text: string): string[] =>
  [...text.matchAll(STRING_OR_COMMENT)].flatMap(([, comment]) => comment ?? []);

/** Spaces take their place, so that an error still has the right column. */
const withoutComments = (text: string): string =>
  text.replace(STRING_OR_COMMENT, (found, comment) => (comment ? " ".repeat(found.length) : found));

/** Whether a line has nothing but comments. */
export const isPassedOver = (text: string): boolean => text[0] !== "{" && withoutComments(text).trim() === "";

/** The object on a line. Whatever this refuses may be a line that breaks off. */
export function parseLine(text: string, number: number): Record<string, unknown> {
  let line: unknown;
  try {
    line = JSON.parse(text);
  } catch {
    // The lenient reader is slower, but forgives more and says where.
    const bare = withoutComments(text);
    if (/^\s*\/\*/.test(bare))
      throw new InputError(
        `line ${number}: a comment must end on the line where it starts. Start each of its lines with //.`,
      );
    line = parseJson(bare, number);
  }
  if (isObject(line)) return line;
  throw new InputError(`line ${number}: each line of a record is one JSON object, not ${quote(line)}.`);
}

export function lineOf(given: Record<string, unknown>): RawRecordLine {
  // A line such as {"comment": "Sunday"} needs no type.
  if (/^comment$/i.test(Object.keys(given).join())) return { type: "comment" };
  const type = pickName("type of line", given.type ?? knownFields(given, ["type"]).type, TYPES);
  return { ...knownFields(given, FIELDS[type]), type };
}
