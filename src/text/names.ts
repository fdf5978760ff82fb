import { distance } from "fastest-levenshtein";
import { InputError, option, quote, textOf, words } from "../base/errors.js";

export const NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six"];

/** Reduces the usual spellings of a name to one: "3 of a Kind", "three_of_a_kind"; "6s", "Sixes". */
export function normalizeName(name: string): string {
  return name
    .slice(0, 200)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<!\d)[1-6](?!\d)/g, (digit) => NUMBER_WORDS[Number(digit)])
    .replace(/[^\p{L}\p{M}\p{N}]|\p{Variation_Selector}/gu, "")
    .replace(/(?<=six)es$|(?<=.)s$/, "");
}

/** The name that `text` is likely to be a slip for, if there is one. */
export function closestName(text: string, names: readonly string[]): string | undefined {
  const typed = normalizeName(text);
  const gap = (name: string): number =>
    typed.length > 2 && normalizeName(name).startsWith(typed) ? 1 : distance(typed, normalizeName(name));
  const nearest = [...names].sort((a, b) => gap(a) - gap(b))[0];
  const letters = (name: string): string => [...normalizeName(name)].sort().join("");
  const slips = (name: string): number =>
    Math.max(letters(name) === letters(text) ? 2 : 1, Math.min(typed.length, normalizeName(name).length) / 3);
  const near = nearest !== undefined && gap(nearest) <= Math.min(slips(nearest), typed.length - 1);
  return near ? nearest : undefined;
}

/** The end of a message about an unknown name: the nearest known name or, with none near, all of them. */
export function suggest(text: string, names: readonly string[]): string {
  const near = closestName(text, names);
  return near === undefined ? `Choose from: ${names.join(", ")}.` : `Did you mean ${near}?`;
}

const without = (pattern: RegExp) => (name: string) => name.normalize("NFKC").toLowerCase().replace(pattern, "");

/** Ways to read a name, from the strictest to the most forgiving. */
const NAME_NORMALIZERS: readonly ((name: string) => string)[] = [
  (name) => name,
  without(/\s|\p{Variation_Selector}/gu),
  without(/\s|(?<=[\p{L}\p{M}\p{N}])[_-](?=[\p{L}\p{N}])/gu),
  normalizeName,
];

/**
 * Which of some things `text` names, or −1. Each list has a name for each thing. The strictest reading that fits
 * decides, and text that fits two things equally well is refused. `readings` limits how forgiving that is.
 */
export function findName(
  kind: string,
  text: string,
  lists: readonly (readonly string[])[],
  readings = NAME_NORMALIZERS.length,
): number {
  for (const read of NAME_NORMALIZERS.slice(0, readings)) {
    const typed = read(text);
    for (const names of typed === "" ? [] : lists) {
      const found = [...names.keys()].filter((index) => read(names[index]) === typed);
      if (found.length === 1) return found[0];
      if (found.length > 1)
        throw new InputError(
          `The ${kind} ${quote(text)} could be ${found.map((i) => lists[0][i]).join(" or ")}. Type one of those.`,
        );
    }
  }
  return -1;
}

/** The name among `names` that `text` spells. `kind` says what is being named, for the error. */
export function pickName<Name extends string>(kind: string, text: unknown, names: readonly Name[]): Name {
  const found = findName(kind, textOf(text), [names]);
  if (found < 0) throw new InputError(`Unknown ${kind} ${quote(text)}. ${suggest(textOf(text), names)}`);
  return names[found];
}

/** Splits `name=value` entries, each of which may hold several, separated by commas. */
export function parseAssignments(what: string, entries: readonly string[]): [string, string][] {
  return entries
    .flatMap((entry) => entry.split(/[,;](?=[^,;=]*=)/))
    .filter((entry) => entry.trim() !== "")
    .map((entry) => {
      const parts = /^([^=]+)=(.*?)[,;]?$/s.exec(entry.trim());
      if (!parts) throw new InputError(`${what} ${quote(entry)} has no value. Write it as name=value.`);
      return [parts[1].trim(), parts[2].trim()];
    });
}

/** Assignments by name. `what` is what each one is, for the error if one comes twice. */
export function parseSettings(what: string, entries: readonly string[]): Record<string, string> {
  const pairs = parseAssignments(what, entries);
  const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index);
  if (twice) throw new InputError(`${what} ${quote(twice[0])} is given twice. Give it once.`);
  return Object.fromEntries(pairs);
}

/** Refuses a misspelled option of a library function, which would otherwise be ignored in silence. */
export function checkOptionNames(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError(`The options must be an object, not ${quote(options)}. Its fields are ${names.join(", ")}.`);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new InputError(`Unknown option ${quote(unknown)}. ${suggest(unknown, names)}`);
}

/** An option that is on or off. */
export function readSwitch(name: string, value: unknown): boolean | undefined {
  if (value === undefined || typeof value === "boolean") return value;
  throw new InputError(words`${option(name)} is true or false, not ${quote(value)}.`);
}

/** The names in a repeatable option, each entry of which may hold several, separated by commas. */
export function splitCommaList(option: string | number | readonly (string | number)[]): string[] {
  return [option].flat().flatMap((entry) => textOf(entry).split(","));
}

/** Makes names all different: the second of a kind gets `#2`, and so on. */
export function numberCopies(names: readonly string[]): string[] {
  const taken: string[] = [];
  for (const base of names) {
    let name = base;
    for (let copy = 2; taken.includes(name); copy++) name = `${base}#${copy}`;
    taken.push(name);
  }
  return taken;
}

/** "three-of-a-kind" as "Three of a Kind". */
export function nameFromId(id: string): string {
  return id.replaceAll("-", " ").replace(/\b(?!of\b|a\b)[a-z]/g, (letter) => letter.toUpperCase());
}

/** Some entries under their proper names. `kind` is what a key is, for the error if one is unknown or comes twice. */
export function byName<Name extends string>(
  kind: string,
  entries: readonly [string, unknown][],
  names: readonly Name[],
): Map<Name, unknown> {
  const named = new Map<Name, unknown>();
  for (const [key, value] of entries) {
    const name = pickName(kind, key, names);
    if (named.has(name)) throw new InputError(`The ${kind} ${name} is named twice. Remove one.`);
    named.set(name, value);
  }
  return named;
}
