import { basename, dirname } from "node:path";
import type { StrategyOptions } from "../contract/strategy.js";
import { formatOptions } from "./strategy-options.js";

export const PYTHON_FILE: RegExp = /\.py$/i;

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
  /** The tips files that are laid over it, the last on top: as each was typed, and its absolute path. */
  tips?: { text: string; path: string }[];
  /** The name that it was given, as in `NAME=STRATEGY`. */
  name?: string;
  /** Set if it is named for its file, and not by its strategy. */
  byFile?: true;
  /** The absolute path of the file that the command was made to run: one in Python, or one in a sandbox. */
  script?: string;
  /** Set for one of a folder's entries: it runs in our confinement, in the user's `sandbox`, or with the user's rights. */
  access?: "confined" | "sandboxed" | "trusted";
  /** The command that runs it, if it is a confined entry in Python. */
  python?: string;
  /** What the shell is given, where that is more than the command that is shown. */
  launch?: string;
}

/** Runs an entry as Python would, but in its folder, which is searched last. Otherwise an entry called random.py would be everyone's `random`. */
export const RUN_PYTHON_ENTRY: string =
  "import os,sys;del sys.path[0],sys.argv[0];__file__=sys.argv[0]=os.path.abspath(sys.argv[0]);os.chdir(os.path.dirname(__file__));" +
  "sys.path.append(os.path.dirname(os.path.realpath(__file__)));exec(compile(open(__file__,'rb').read(),__file__,'exec'))";

/** An entrant as it would be typed, with some of its options changed. */
export function formatEntrant(
  { kind, target, bare, options, tips = [] }: Entrant,
  changed: StrategyOptions = {},
): string {
  const suffix = formatOptions({ ...options, ...changed });
  const strategy = kind === "exec" && !bare ? `exec${suffix}:${target}` : `${bare ?? target}${suffix}`;
  return [strategy, ...tips.map(({ text }) => text)].join("+");
}

export const tipsPathsOf = ({ tips = [] }: Entrant): string[] => tips.map(({ path }) => path);

/** What its tips add to a name: each file's, without its folder. */
export const tipsSuffixOf = ({ tips = [] }: Entrant): string => tips.map(({ path }) => `+${basename(path)}`).join("");

/** The strategy's own file, if it was given as one. */
export function fileOf({ kind, target, script }: Entrant): string | undefined {
  return kind === "file" ? target : script;
}

/** Whether it is a user's code that our own threads run. */
export function runsOnThreads({ kind, access }: Entrant): boolean {
  return kind === "file" && access !== "confined";
}

/** Where a strategy's own paths start from. For an entry that is its folder, since an author cannot know where a contest is run from. */
export function dataFolderOf(entrant: Entrant): string {
  return entrant.access ? dirname(fileOf(entrant) as string) : entrant.folder;
}

/**
 * Whether a program's own command shows it to be `caddie engine`, with nothing between that reads the questions. Only such a
 * one is told that it may ask for arrays: any other might pass its questions on to an engine, and not understand the answer.
 */
export function runsEngine({ target, script }: Entrant): boolean {
  return !target.includes("|") && (script ? !PYTHON_FILE.test(script) : /\sengine\s/.test(target));
}

/** How a program is started. A `confined` one is watched for its memory and processes. */
export type Launch = { command: string; folder: string; env: Record<string, string | undefined>; confined?: boolean };

/** That an entrant has read a file, or written one. */
export type FileReport = { entrant: number; path: string; writes: boolean };
