import type { StrategyOptions } from "../contract/strategy.js";
import { formatOptions } from "./strategy-options.js";

/** A STRATEGY argument, read. Plain data, so that it can go to a worker or into a saved run. */
export interface Entrant {
  kind: "built-in" | "file" | "exec";
  /** The built-in's name, the file's absolute path, or the command. */
  target: string;
  options: StrategyOptions;
  /** The folder that a command runs in, and that paths in options start from. */
  folder: string;
  /** As it was typed, less any name before it. */
  text: string;
  /** The file as it was typed, without its options. */
  bare?: string;
  /** The name that it was given, as in `NAME=STRATEGY`. */
  name?: string;
  /** Set if it is named for its file, and not by its strategy. */
  byFile?: true;
  /** The absolute path of the file that the command was made to run: one in Python, or one in a sandbox. */
  script?: string;
  /** What the shell is given, where that is more than the command that is shown. */
  launch?: string;
}

/** An entrant as it would be typed, with some of its options changed. */
export function formatEntrant({ kind, target, bare, options }: Entrant, changed: StrategyOptions = {}): string {
  const suffix = formatOptions({ ...options, ...changed });
  return kind === "exec" && !bare ? `exec${suffix}:${target}` : `${bare ?? target}${suffix}`;
}

/** The strategy's own file, if it was given as one. */
export function fileOf({ kind, target, script }: Entrant): string | undefined {
  return kind === "file" ? target : script;
}

/**
 * Whether a program's own command shows it to be `caddie engine`, with nothing between that reads the questions. Only such a
 * one is told that it may ask for arrays: any other might pass its questions on to an engine, and not understand the answer.
 */
export function runsEngine({ target, script }: Entrant): boolean {
  return !target.includes("|") && (script ? !/\.py$/i.test(script) : /\sengine\s/.test(target));
}

/** That an entrant has read a file, or written one. */
export type FileReport = { entrant: number; path: string; writes: boolean };
