// A command's options, declared once. Its flags, its library options, its checks, its help and the command that repeats
// a run all come from these.

import { InputError, option, quote, words } from "../../base/errors.js";
import { PROGRESS_OPTIONS, type ProgressOptions } from "../../base/progress.js";
import { checkOptionNames, readSwitch } from "../../text/names.js";
import { parseCount, parseNumber } from "../../text/numbers.js";

/** One option: `maxTimeouts` in the library is the flag of that name in lower case, with hyphens. */
export interface OptionSpec<Input = never, Value = unknown> {
  help: string;
  /** What stands for its value in the help, such as `<n>`. A switch has none. */
  placeholder?: string;
  /** Checks a value from the command line or from a program. */
  read(given: Input, name: string): Value;
  /** The help shows it. Without one, an option that is not given is undefined. */
  default?: Value;
  /** Set for the command's arguments. They are required if the placeholder is in angle brackets. */
  positional?: true;
  repeatable?: true;
  /** The help for its `no` form, which gives it the value `false`. */
  negation?: string;
  /** A second name that it has in the library. */
  alias?: string;
  /**
   * How a run treats it. Without a role, it can change the result, so it is stored and is in the command that repeats the run.
   * - `limit`: the same, but a resumed run may be given a new value.
   * - `output`: it asks for a further file. It is stored, and left out of that command.
   * - `work`: it changes only how the work is done or shown. It is not stored, and is left out of that command.
   */
  role?: "limit" | "output" | "work";
}

export type Schema = Record<string, OptionSpec>;

type AliasOf<Spec> = Spec extends { alias: infer Alias extends string } ? Alias : never;
type IsAlwaysThere<Spec> = Spec extends { default: unknown } | { positional: true; placeholder: `<${string}` }
  ? true
  : false;

/** What a program may pass. */
export type InputOf<S extends Schema> = ProgressOptions & {
  [Name in keyof S as Name | AliasOf<S[Name]>]?: Parameters<S[Name]["read"]>[0];
};

/** What a command is handed. */
export type OptionsOf<S extends Schema> = ProgressOptions & {
  [Name in keyof S as IsAlwaysThere<S[Name]> extends true ? Name : never]: ReturnType<S[Name]["read"]>;
} & { [Name in keyof S]?: ReturnType<S[Name]["read"]> };

/** A switch. With `negation`, it can also be turned off. */
export function toggle(help: string, negation?: string): OptionSpec<boolean, boolean> {
  return { help, negation, read: (given, name) => readSwitch(name, given) as boolean };
}

export function wholeNumber(help: string, least: number, most: number): OptionSpec<number | string, number> {
  return { help, placeholder: "<n>", read: (given, name) => parseCount(option(name), given, least, most) };
}

export function decimal(
  placeholder: string,
  help: string,
  least: number,
  most: number,
): OptionSpec<number | string, number> {
  return { help, placeholder, read: (given, name) => parseNumber(option(name), given, least, most) };
}

export function readText(given: string, name: string): string {
  if (typeof given === "string") return given;
  const hint = /^(?:strateg|against|baseline)/.test(name)
    ? " A strategy runs on other threads, so give its name or its path."
    : "";
  throw new InputError(words`${option(name)} must be text, not ${quote(given)}.${hint}`);
}

export function text(placeholder: string, help: string): OptionSpec<string, string> {
  return { help, placeholder, read: readText };
}

export function textList(placeholder: string, help: string): OptionSpec<string | readonly string[], string[]> {
  return {
    help,
    placeholder,
    repeatable: true,
    read: (given, name) => [given].flat().map((item) => readText(item, name)),
  };
}

/** An option whose meaning depends on the game, so that it is checked where it is used. */
export function unchecked<Value = string>(placeholder: string, help: string): OptionSpec<Value, Value> {
  return { help, placeholder, read: (given) => given };
}

/** Makes an option the command's arguments. */
export function positional<Input, Value, Placeholder extends string>(
  placeholder: Placeholder,
  make: (placeholder: string, help: string) => OptionSpec<Input, Value>,
  help: string,
): OptionSpec<Input, Value> & { positional: true; placeholder: Placeholder } {
  return { ...make(placeholder, help), placeholder, positional: true };
}

/** Checks some input, and returns the options that it gives, each under its own name. An empty list is not given. */
export function readOptions<S extends Schema>(schema: S, input: InputOf<S>): Partial<OptionsOf<S>> {
  const specs = Object.entries(schema);
  checkOptionNames(input, [...specs.flatMap(([name, { alias = [] }]) => [name, alias].flat()), ...PROGRESS_OPTIONS]);
  const given: Record<string, unknown> = { signal: input.signal, onProgress: input.onProgress, onNote: input.onNote };
  for (const [name, { alias = "", read, positional, placeholder }] of specs) {
    const [own, other] = [name, alias].map((key) => Reflect.get(input, key));
    if (own !== undefined && other !== undefined)
      throw new InputError(words`${option(alias)} and ${option(name)} are the same option. Give one of them.`);
    const value = own ?? other;
    if (value !== undefined && !(Array.isArray(value) && value.length === 0)) given[name] = read(value as never, name);
    else if (positional && placeholder?.startsWith("<"))
      throw new InputError(words`${option(name)} is missing. Add it.`);
  }
  return given as Partial<OptionsOf<S>>;
}

export function withDefaults<S extends Schema>(schema: S, given: Partial<OptionsOf<S>>): OptionsOf<S> {
  const defaults = Object.entries(schema).flatMap(([name, spec]) => ("default" in spec ? [[name, spec.default]] : []));
  return { ...Object.fromEntries(defaults), ...given };
}

/** The options that have one of some roles. `undefined` stands for those that have none. */
export function optionsWithRole(
  schema: Schema,
  options: object,
  ...roles: OptionSpec["role"][]
): Record<string, unknown> {
  const names = Object.keys(schema).filter((name) => roles.includes(schema[name].role));
  return Object.fromEntries(
    names.map((name) => [name, Reflect.get(options, name)]).filter(([, value]) => value !== undefined),
  );
}
