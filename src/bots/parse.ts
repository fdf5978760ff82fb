// STRATEGY arguments, as they are typed.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { InputError, option, quote, withAdvice, words } from "../base/errors.js";
import { memoize } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import { BUILT_IN_NAMES } from "../contract/built-in-names.js";
import { MAX_NAME_LENGTH } from "../contract/strategy.js";
import { causeOf, isFile, isFolder, PROGRAM_FILE, pathFrom } from "../files/files.js";
import { pickName } from "../text/names.js";
import { shellWord } from "../text/shell.js";
import { requireConfinement } from "./confinement.js";
import { type Entrant, PYTHON_FILE, RUN_PYTHON_ENTRY } from "./entrant.js";
import { PYTHON_MODULE } from "./entry-files.js";
import { parseOptions } from "./strategy-options.js";

export const MAX_ENTRANTS = 200;
export const SCRIPT: RegExp = /\.(?:[cm]?[jt]s)$/i;
const ENTRY = /\.(?:ts|m?js|py)$/i;
/** A program's options come before the colon, since a command may hold an @. */
const PROGRAM = /^exec(?:@([^:]*))?:(.*)$/is;
/** A path may hold an @ too, so options start at the first @ after a strategy file's ending or a bare name. */
const WITH_OPTIONS = /^(.*?\.(?:[cm]?[jt]s|py)|[^@./\\]*)@(.*)$/is;
const INTERPRETER = /\b(?:python|pypy|py)[\d.]*(?:\.exe)?["']?(?: -\w+)*$/i;

/** How arguments are read: where their paths start from, and what runs their files. */
export interface ParseContext extends Pick<ProgressOptions, "onNote"> {
  folder?: string;
  python?: string;
  /** The command that every file is handed to. */
  sandbox?: string;
  /** Whether a folder's entries run with the user's rights. */
  trust?: boolean;
  /** Whether a file that is not there is left for loading to find. */
  lenient?: boolean;
  /** Set for one of a folder's entries. */
  access?: Entrant["access"];
}

function checkRunners({ python, sandbox, trust, folder = process.cwd() }: ParseContext): void {
  if (trust && sandbox !== undefined)
    throw new InputError(
      words`Give ${option("trust")} or ${option("sandbox")}, not both: one confines entries, and the other does not.`,
    );
  if (python !== undefined && sandbox !== undefined)
    throw new InputError(
      words`With ${option("sandbox")}, that command runs the .py files too. Leave out ${option("python")}.`,
    );
  const [name, command] = python === undefined ? ["sandbox", sandbox] : ["python", python];
  if (command === undefined) return;
  if (command.trim() === "") throw new InputError(words`${option(name)} needs a command, not ${quote(command)}.`);
  // It would be the entrants that got the blame.
  const [path] = /^[\w.-]*\/[\w./-]+(?!\S)/.exec(command.trim()) ?? [];
  const [first] = command.trim().split(/\s/);
  if (/\.sh$/.test(first) && !first.includes("/") && isFile(pathFrom(folder, first)))
    throw new InputError(
      words`A shell does not look for ${first} in this folder. Write ${option(name, `./${first}`)}.`,
    );
  if (path && !isFile(pathFrom(folder, path)))
    throw new InputError(
      words`${option(name)} runs ${path}, but there is no ${pathFrom(folder, path)}. Give its whole path.`,
    );
}

const onPath = new Map<string, boolean>();

/** Refuses a command for running files that the shell cannot find, since it would be the entrants that got the blame. */
function requireRunner(runner: string, name: "python" | "sandbox", file: string): void {
  const [word] = /^\w[\w.-]*(?!\S)/.exec(runner) ?? [];
  const lookUp = `${process.platform === "win32" ? "where" : "command -v"} ${word}`;
  if (word && !memoize(onPath, `${word} ${process.env.PATH}`, () => spawnSync(lookUp, { shell: true }).status === 0))
    throw new InputError(
      words`${file} is to be run by ${word}, which is not on the PATH. Install it, or name another command with ${option(name)}.`,
    );
}

/** The name before an equals sign, if there is one, and the rest. A path that has such a sign in it is left whole. */
function splitName(text: string, folder: string): [name: string | undefined, strategy: string] {
  const [, name, strategy] = /^([^=@]*)=(.*)$/s.exec(text) ?? [];
  const there = [text, WITH_OPTIONS.exec(text)?.[1] ?? text].some((path) => isFile(pathFrom(folder, path)));
  if (name === undefined || there || PROGRAM.test(text)) return [undefined, text];
  if (name.trim() === "" || name.trim().length > MAX_NAME_LENGTH || strategy.trim() === "")
    throw new InputError(
      `${quote(text)} needs a name of 1 to ${MAX_NAME_LENGTH} characters before the =, and a strategy after it, as in ann=bot.ts.`,
    );
  return [name.trim(), strategy.trim()];
}

function parseStrategy(text: string, folder: string, context: ParseContext): Omit<Entrant, "folder" | "text"> {
  const program = PROGRAM.exec(text);
  if (program) {
    const target = program[2].trim();
    if (target === "") throw new InputError('exec: needs a command after it, as in "exec:python3 bot.py".');
    return { kind: "exec", target, options: parseOptions(program[1] ?? "") };
  }
  const exists = (path: string): boolean => isFile(pathFrom(folder, path));
  const [, name = text, list = ""] = (exists(text) ? null : WITH_OPTIONS.exec(text)) ?? [];
  const options = parseOptions(list);
  const path = pathFrom(folder, name);
  if (name !== "" && isFolder(path) && !BUILT_IN_NAMES.includes(name))
    throw new InputError(`${name} is a folder, and one strategy is needed here. Name a file in it.`);
  if (name.includes("+") && !ENTRY.test(name) && !exists(name))
    throw new InputError(
      `There is no strategy ${name}. Tips come last, in a .json file, as in bot.ts@risk=2+tips.json.`,
    );
  if (!/[./\\]/.test(name)) {
    const nearby = [".ts", ".js", ".mjs", ".py"].map((ending) => name + ending).find(exists);
    if (nearby && !BUILT_IN_NAMES.includes(name))
      throw new InputError(`Unknown strategy ${quote(name)}. Did you mean ${nearby}?`);
    try {
      return { kind: "built-in", target: pickName("strategy", name, BUILT_IN_NAMES), options };
    } catch (error) {
      throw withAdvice(error as InputError, "There is no file or folder of that name either.");
    }
  }
  if (!exists(name) && !(context.lenient && extname(name) !== ""))
    throw new InputError(`There is no strategy file ${name}. Check the path, or start one with caddie new.`);
  if (/\.json$/i.test(name))
    throw new InputError(`${name} is no strategy. If it holds tips, lay them over one, as in greedy+${name}.`);
  if (!SCRIPT.test(name) && !PYTHON_FILE.test(name))
    throw new InputError(`${name} is not a .ts, .js, .mjs or .py file. Run other programs as "exec:${name}".`);
  const runner = (PYTHON_FILE.test(name) ? (context.sandbox ?? context.python ?? "python3") : context.sandbox)?.trim();
  if (runner === undefined) return { kind: "file", target: path, options, bare: name };
  requireRunner(runner, context.sandbox === undefined ? "python" : "sandbox", name);
  const file = shellWord(/^[~-]/.test(name) ? path : name);
  const launch = context.access && INTERPRETER.test(runner) && `${runner} -c ${shellWord(RUN_PYTHON_ENTRY)} ${file}`;
  const own = { options, bare: name, script: path, byFile: true } as const;
  return {
    kind: "exec",
    target: `${runner} ${file}`,
    ...own,
    ...(context.access === "confined" ? { python: runner } : launch && { launch }),
  };
}

/** The strategy and the file in `STRATEGY+FILE.json`. Either may have a plus sign of its own, so the file is the shortest that exists. */
function splitTips(typed: string, folder: string): [strategy: string, file: string] | undefined {
  const signs = /\.json$/i.test(typed) ? [...typed.matchAll(/\+/g)] : [];
  const splits = signs.map(({ index }): [string, string] => [typed.slice(0, index), typed.slice(index + 1).trim()]);
  const exists = (path: string): boolean => isFile(pathFrom(folder, path));
  const found = splits.findLast(([, file]) => exists(file));
  // The last word of a command, or the last option, may be a file with such a sign in its name.
  if (found || splits.length === 0 || exists(typed.replace(/.*[\s=]/s, ""))) return found;
  throw new InputError(`There is no tips file ${splits.at(-1)?.[1]}. Check the path, or get one from caddie analyze.`);
}

export function parseEntrant(typed: string, context: ParseContext = {}): Entrant {
  checkRunners(context);
  const { folder = process.cwd() } = context;
  const [strategy, file] = splitTips(typed.trim(), folder) ?? [];
  if (file !== undefined) {
    if (!strategy?.trim()) throw new InputError(`Tips are laid over a strategy. Name one first, as in greedy+${file}.`);
    const under = parseEntrant(strategy, context);
    const tips = [...(under.tips ?? []), { text: file, path: pathFrom(folder, file) }];
    return { ...under, tips, text: `${under.text}+${file}` };
  }
  const [name, text] = splitName(typed.trim(), folder);
  return {
    ...parseStrategy(text, folder, context),
    folder,
    text,
    ...(name !== undefined && { name }),
    ...(context.access && { byFile: true, access: context.access }),
  };
}

/** The paths of the entries in a folder, if that is what was typed. */
function entriesIn(typed: string, { folder = process.cwd(), onNote }: ParseContext): string[] | undefined {
  const text = typed.trim();
  const path = pathFrom(folder, text);
  if (text === "" || BUILT_IN_NAMES.includes(text) || !isFolder(path)) return undefined;
  let all: string[];
  try {
    all = readdirSync(path).filter((name) => !/^\.|\.d\.ts$|^__pycache__$/i.test(name) && name !== PYTHON_MODULE);
  } catch (error) {
    throw new InputError(`Cannot read the folder ${text}: ${causeOf(error)}.`);
  }
  const entries = all.filter((name) => ENTRY.test(name) && isFile(join(path, name))).sort();
  const isMissed = (name: string): boolean =>
    isFolder(join(path, name))
      ? !entries.some((entry) => entry.replace(ENTRY, "") === name) && !isFile(join(path, name, "run.json"))
      : !entries.includes(name) && (PROGRAM_FILE.test(name) || /\.(?:ts|m?js|py)\b/i.test(name));
  const passed = all.filter(isMissed).sort();
  if (passed.length > 0)
    onNote?.(
      `In ${text}, the entrants are the .ts, .js, .mjs and .py files that can be opened, each with the subfolder of its name. These are passed over: ${passed.join(", ")}`,
    );
  if (entries.length === 0)
    throw new InputError(`The folder ${text} has no .ts, .js, .mjs or .py file directly in it. Put the entries there.`);
  return entries.map((name) => `${text.replace(/[\\/]+$/, "")}/${name}`);
}

export function checkEntrantCount({ length }: readonly unknown[]): void {
  if (length > MAX_ENTRANTS) throw new InputError(`${length} strategies are too many: the limit is ${MAX_ENTRANTS}.`);
}

/** The entrants of a list, in which a folder stands for its entries. */
export function parseEntrants(typed: readonly string[], context: ParseContext = {}): Entrant[] {
  checkRunners(context);
  const access = context.trust ? "trusted" : context.sandbox === undefined ? "confined" : "sandboxed";
  const entrants = typed.flatMap(
    (text) =>
      entriesIn(text, context)?.map((entry) => parseEntrant(entry, { ...context, access })) ??
      parseEntrant(text, context),
  );
  checkEntrantCount(entrants);
  for (const entrant of entrants) if (entrant.access === "confined") requireConfinement(entrant);
  return entrants;
}
