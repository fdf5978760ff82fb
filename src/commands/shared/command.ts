import { changedRules, type Game, specOf } from "../../games/game.js";
import { VERSION } from "../../generated/version.js";
import type { RunInfo } from "../../report/rows.js";
import { commandLine, type FlagValues, flagOf } from "../../text/shell.js";
import { type InputOf, type OptionsOf, optionsWithRole, readOptions, type Schema, withDefaults } from "./schema.js";

/** One use of a command, from the command line or from a program. */
export interface Call<S extends Schema> {
  name: string;
  schema: S;
  /** With the defaults filled in, and as they were given. */
  options: OptionsOf<S>;
  given: Partial<OptionsOf<S>>;
  /** Where a run that names no folder gets a new one. In the library there is none, and nothing is written. */
  reportsFolder?: string;
}

export interface Output {
  /** What the library returns, and what is printed as JSON. */
  result: object;
  /** What the command line is to do once that is printed, such as to fail, or to go on serving. */
  afterwards?(): void | Promise<void>;
}

/** Blocks of text, to be printed with blank lines between. Empty ones are left out. */
export type Paragraphs = readonly (string | false | undefined)[];

export interface Command<S extends Schema = Schema, Out extends Output | undefined = Output | undefined> {
  name: string;
  summary: string;
  examples: readonly string[];
  options: S;
  run(call: Call<S>): Promise<Out>;
  /** The result as text. Where the reports are is added after it. A command that has no `print` does its own talking. */
  print?(output: NonNullable<Out>, options: OptionsOf<S>): Paragraphs;
  /** A line for the very end, where a script can pick it up. */
  lastLine?(output: NonNullable<Out>): string;
  /** Common flags that it has no use for get a note. Going on without these would mislead, so they are refused. */
  refuses?: { flags: readonly string[]; why: string };
  /** Set if it does not watch `options.signal`, so that Ctrl-C is to end the process. */
  ignoresSignal?: true;
}

/** Adds types, and nothing else. */
export function defineCommand<S extends Schema, Out extends Output | undefined>(
  command: Command<S, Out>,
): Command<S, Out> {
  return command;
}

export function callOf<S extends Schema>(
  { name, options: schema }: Command<S, Output | undefined>,
  input: InputOf<S>,
): Call<S> {
  const given = readOptions(schema, input);
  return { name, schema, given, options: withDefaults(schema, given) };
}

/** A command as the library offers it. */
export function asFunction<S extends Schema, Out extends Output>(
  command: Command<S, Out>,
): (options?: InputOf<S>) => Promise<Out["result"]> {
  return async (options = {} as InputOf<S>) => (await command.run(callOf(command, options))).result;
}

/** The flags that choose a game. `typed` is how the user chose it, which is kept if that named a file. */
export function gameFlags(game: Game, typed: unknown): { game?: string; rule: string[] } {
  const id = typeof specOf(game).source === "string" || typeof typed !== "string" ? game.id : typed;
  return { game: id === "golf" ? undefined : id, rule: changedRules(game) };
}

/** The command that gives the same result again. `more` are flags beyond those of its options. */
export function repeatCommand(
  { name, schema }: Pick<Call<Schema>, "name" | "schema">,
  options: object,
  more: object = {},
): string {
  const args: string[] = [];
  const flags: FlagValues = {};
  for (const [key, value] of Object.entries({
    ...optionsWithRole(schema, { ...options, ...more }, undefined, "limit"),
    ...more,
  })) {
    const { positional, repeatable, negation } = schema[key];
    if (positional) args.push(...[value as string].flat());
    else if (value === false && negation) flags[`no-${key}`] = true;
    else flags[key] = (Array.isArray(value) && !repeatable ? value.join() : value) as FlagValues[string];
  }
  return commandLine([name, ...args], flags);
}

export function runInfo(game: Game, command: string, { seconds = 0, ...more }: Partial<RunInfo> = {}): RunInfo {
  const head = { version: VERSION, game: game.id, rules: { ...game.rules }, seed: null, workers: null };
  return { ...head, seconds: Math.round(seconds * 1e3) / 1e3, command, ...more };
}

/** Says that some options, if they are given, have no effect without another. */
export function noteUnused<S extends Schema>(
  { name, given, options }: Call<S>,
  unused: readonly string[],
  without: string,
): void {
  for (const key of unused)
    if (key in given) options.onNote?.(`${flagOf(key)} has no effect on ${name} without ${without}.`);
}
