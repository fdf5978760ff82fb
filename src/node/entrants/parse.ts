import { dirname, resolve } from "node:path";
import { InputError, quote } from "../../base/errors.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import type { Entrant } from "../../runs/request.js";
import { parseOptions } from "../../runs/strategy-options.js";
import { pickName } from "../../text/names.js";
import { type Source, sourceAt } from "../store/digest.js";
import { absolute, isFile, PROGRAM_FILE, pathFrom, readIfThere, tsconfigAbove } from "../store/files.js";

export const MAX_ENTRANTS = 200;
export const SCRIPT: RegExp = /\.(?:[cm]?[jt]s)$/i;
const MOST_SOURCES = 200;

export function parseEntrant(typed: string): Entrant {
  if (typeof typed !== "string") {
    throw new InputError(
      `A strategy is given by its name or its file's path, since it runs on other threads; not ${quote(typed)}.`,
    );
  }
  const text = typed.trim();
  const folder = process.cwd();
  // A program's options come before the colon, since a command may hold an @.
  const program = /^exec(?:@([^:]*))?:(.*)$/is.exec(text);
  if (program) {
    const target = program[2].trim();
    if (target === "") throw new InputError('exec: needs a command after it, as in "exec:python3 bot.py".');
    return { kind: "exec", target, options: parseOptions(program[1] ?? ""), folder, text };
  }
  // A path may hold an @ too, so options start at the first @ after a strategy file's ending or a bare name.
  const split = isFile(text) ? null : /^(.*?\.[cm]?[jt]s|[^@./\\]*)@(.*)$/is.exec(text);
  const [, name = text, list = ""] = split ?? [];
  const options = parseOptions(list);
  if (!/[./\\]/.test(name)) {
    const nearby = [".ts", ".js", ".mjs"].map((ending) => name + ending).find(isFile);
    if (nearby && !BUILT_IN_NAMES.includes(name))
      throw new InputError(`Unknown strategy ${quote(name)}. Did you mean ${nearby}?`);
    return { kind: "built-in", target: pickName("strategy", name, BUILT_IN_NAMES), options, folder, text };
  }
  const target = absolute(name);
  if (!isFile(target))
    throw new InputError(`There is no strategy file ${name}. Check the path, or start one with caddie new.`);
  if (!SCRIPT.test(name)) {
    const runner = /\.py$/i.test(name) ? "python3 " : "";
    throw new InputError(`${name} is not a .ts, .js or .mjs file. Run other programs as "exec:${runner}${name}".`);
  }
  return { kind: "file", target, options, folder, text, bare: name };
}

export function parseEntrants(typed: readonly string[]): Entrant[] {
  if (typed.length > MAX_ENTRANTS)
    throw new InputError(`${typed.length} strategies are too many: the limit is ${MAX_ENTRANTS}.`);
  return typed.map(parseEntrant);
}

/** A script and, as far as its text shows, the files that it imports by relative path. */
function withImports(script: string): string[] {
  const found = new Set([script]);
  for (const path of found) {
    const text = SCRIPT.test(path) && found.size < MOST_SOURCES ? String(readIfThere(path)) : "";
    for (const [, name] of text.matchAll(/\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]+)["']/g)) {
      const guesses = [
        name,
        name.replace(/js$/, "ts"),
        `${name}.ts`,
        `${name}.js`,
        `${name}/index.ts`,
        `${name}/index.js`,
      ];
      const imported = guesses.map((guess) => resolve(dirname(path), guess)).find(isFile);
      if (imported) found.add(imported);
    }
  }
  return [...found];
}

function wordsIn(command: string): string[] {
  return [...command.matchAll(/"([^"]*)"|'([^']*)'|[^\s;&|<>]+/g)].map((word) => word[1] ?? word[2] ?? word[0]);
}

/** Whatever an entrant's text may name as a file: its own, the words of its command, and its options. */
export function pathsIn({ kind, target, options, folder }: Entrant): string[] {
  const own =
    kind === "exec"
      ? wordsIn(target).map((word) => word.replace(/^-.*?=/, ""))
      : kind === "file"
        ? [target, tsconfigAbove(target) ?? target]
        : [];
  const texts = Object.values(options).filter((value) => typeof value === "string");
  return [...own, ...texts].map((path) => pathFrom(folder, path));
}

/** The code that an entrant is known to run before it is loaded: its file, or the program and scripts that a command names. */
export function sourcesOf({ kind, target, folder }: Entrant): Source[] {
  const words = wordsIn(target);
  const programs = words.filter(
    (word, index) => PROGRAM_FILE.test(word) || (index === 0 && !PROGRAM_FILE.test(words.at(-1) ?? "")),
  );
  const scripts = (): string[] =>
    programs
      .map((word) => resolve(folder, word))
      .filter(isFile)
      .flatMap(withImports);
  return (kind === "exec" ? scripts() : kind === "file" ? [target] : []).map(sourceAt);
}
