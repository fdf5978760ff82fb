import { distance } from "fastest-levenshtein";
import { InputError, quote } from "./errors.js";

const NUMBER_WORDS = ["one", "two", "three", "four", "five", "six"];

/** Reduces the usual spellings of a name to one: "3 of a Kind", "three_of_a_kind"; "6s", "Sixes". */
export function fold(name: string): string {
  return name
    .slice(0, 200)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<!\d)[1-6](?!\d)/g, (digit) => NUMBER_WORDS[Number(digit) - 1])
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/(?<=six)es$|(?<=.)s$/, "");
}

/** The end of a message about an unknown name: the nearest known name or, with none near, all of them. */
export function suggest(text: string, names: readonly string[]): string {
  const typed = fold(text);
  const gap = (name: string): number =>
    typed.length > 2 && fold(name).startsWith(typed) ? 1 : distance(typed, fold(name));
  const nearest = [...names].sort((a, b) => gap(a) - gap(b))[0];
  const near = nearest !== undefined && gap(nearest) <= Math.min(Math.max(2, typed.length / 3), typed.length - 1);
  return near ? `Did you mean ${nearest}?` : `Choose from: ${names.join(", ")}.`;
}

/** The name among `names` that `text` spells. `kind` says what is being named, for the error. */
export function pickName<Name extends string>(kind: string, text: unknown, names: readonly Name[]): Name {
  const typed = String(text);
  const found = names.find((name) => name === typed) ?? names.find((name) => fold(name) === fold(typed));
  if (found === undefined) throw new InputError(`Unknown ${kind} ${quote(text)}. ${suggest(typed, names)}`);
  return found;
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

/** Refuses a misspelled option of a library function, which would otherwise be ignored in silence. */
export function checkOptionNames(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError(`The options must be an object, not ${quote(options)}. Its fields are ${names.join(", ")}.`);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new InputError(`Unknown option ${quote(unknown)}. ${suggest(unknown, names)}`);
}

/** The names in a repeatable option, each entry of which may hold several, separated by commas. */
export function listed(option: string | number | readonly (string | number)[]): string[] {
  return [option].flat().flatMap((entry) => String(entry).split(","));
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
