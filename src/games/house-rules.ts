import { InputError, quote, textOf } from "../base/errors.js";
import { unique } from "../base/lists.js";
import { isObject } from "../text/json.js";
import { byName, pickName } from "../text/names.js";
import { parseCount } from "../text/numbers.js";

/** The house rules in force, defaults included. `rolls` is a number, as is `target` where there is one. The rest are words. */
export type Rules = Readonly<{ rolls: number } & Record<string, string | number>>;
/** House rules as a user gives them. */
export type RuleInput = Readonly<Record<string, string | number | boolean>>;

export interface HouseRule {
  readonly name: string;
  /** The first is the default. */
  readonly values: readonly string[];
  /** What it decides: for the list of flags, and as the label of a field. */
  readonly meaning: string;
  readonly label: string;
  /** Each value as it follows the label, where that is not as it is typed. */
  readonly inWords?: Readonly<Record<string, string>>;
  /** Set if it also takes any whole number from 0 up to this. */
  readonly most?: number;
}

export const MAX_ROLLS = 6;

/** An object puts keys that are numbers first, which would change the default. So such values have no words. */
type ValueWords = Record<string, string> & Record<number, never>;

/** The first of the `values` is the default. They need listing only if some have no words. */
export function houseRule(
  name: string,
  label: string,
  meaning: string,
  inWords: ValueWords,
  values = Object.keys(inWords),
): HouseRule {
  return { name, label, meaning, inWords, values };
}

export function withDefault(rule: HouseRule, first: string | number): HouseRule {
  return { ...rule, values: unique([String(first), ...rule.values]) };
}

export function rollsRule(rolls: number): HouseRule {
  return withDefault(
    { name: "rolls", label: "Throws in a turn", meaning: "throws in a turn", values: [..."123456"] },
    rolls,
  );
}

export const MAX_TARGET = 1_000_000;

export const TARGET: HouseRule = {
  ...houseRule("target", "Target", "a total for one player alone to reach", { none: "none" }),
  most: MAX_TARGET,
};

export function valueWords({ inWords }: HouseRule, value: string): string {
  return inWords?.[value] ?? value;
}

/** A rule's values in the order in which they are shown. */
export function valuesOffered({ name, values, most }: HouseRule): readonly string[] {
  return name === "rolls" ? values.toSorted() : most === undefined ? values : [...values, "N"];
}

const SYNONYMS: Record<string, Record<string, string>> = {
  kickers: { true: "on", yes: "on", false: "off", no: "off" },
  target: { off: "none" },
  wild: { 10: "T", 1: "9", 2: "T", 3: "J", 4: "Q", 5: "K", 6: "A", off: "none" },
};

function readValue({ name, values, most }: HouseRule, typed: unknown): string | number {
  if (name === "rolls") return parseCount("The house rule rolls", typed, 1, MAX_ROLLS);
  const text = textOf(typed).trim().toLowerCase();
  const value = new Map(Object.entries(SYNONYMS[name] ?? {})).get(text);
  if (most !== undefined && !values.includes(value ?? text))
    return parseCount(`The house rule ${name}`, typed, 0, most);
  return pickName(`value for ${name},`, value ?? typed, values);
}

export function resolveRules(offered: readonly HouseRule[], given: RuleInput): Rules {
  if (!isObject(given)) throw new InputError(`House rules must look like {"rolls": 2}, not ${quote(given)}.`);
  const names = offered.map((rule) => rule.name);
  const chosen = new Map<string, string | number>();
  for (const [name, typed] of byName("house rule", Object.entries(given), names))
    chosen.set(name, readValue(offered[names.indexOf(name)], typed));
  if (typeof chosen.get("target") === "number" && names.includes("winner")) {
    if (chosen.get("winner") === "holes")
      throw new InputError("A target is a total, so it cannot go with winner=holes. Leave one of them out.");
    chosen.set("winner", "total");
  }
  const stated = offered.filter(({ name }) => name !== TARGET.name || typeof chosen.get(name) === "number");
  const rules = Object.fromEntries(stated.map(({ name, values }) => [name, chosen.get(name) ?? values[0]]));
  return Object.freeze({ ...rules, rolls: Number(rules.rolls) });
}
