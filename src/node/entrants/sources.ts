// The files that an entrant depends on, as far as text shows them. Nothing is run here.

import { dirname, extname, join, resolve } from "node:path";
import { unique } from "../../base/lists.js";
import type { Entrant } from "../../runs/request.js";
import { type Source, sourceAt } from "../store/digest.js";
import { isFile, isFolder, PROGRAM_FILE, pathFrom, readIfThere, tsconfigAbove } from "../store/files.js";
import { fileOf, SCRIPT } from "./parse.js";

const MOST_SOURCES = 1000;
const COMPILED = /\.(?:jar|exe|wasm)$/i;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]+)["']/g;
/** Python's `from a import b, c`, in which each name may be a module of `a`. */
const FROM_IMPORT = /^[ \t]*from[ \t]+([\w.]+)[ \t]+import\b((?:\([^)]*\)|\\\r?\n|[^\n(#])*)/gm;
/** How other statements and calls load code, in Python, Ruby, Perl, Lua, PHP, R, Julia and the shell. */
const LOADING =
  /(?:(?:^|[;:])[ \t]*(?:import|use|using|source|\.)[ \t]|\b(?:require\w*|include\w*|import_module|__import__|dofile|load|source)(?=[ \t]*[("']))([^\n#;]*)/gm;
/** A line that adds to the folders in which modules are looked for. */
const SEARCH_PATH = /^.*(?:\b(?:sys|package)\.path\b|\$LOAD_PATH|\buse lib\b).*/gm;

/** How a script could reach what is not in its own files. */
const SCRIPT_REACH =
  /\b(?:require|process|global|globalThis|fetch|eval)\b|\bimport\s*[(.]|\b(?:from|import)\s*["'](?!\.\.?\/|dice-caddie["'])/;
const PYTHON_REACH = /\b(?:open|exec|eval)\s*\(|__\w*(?:import|builtins|loader)|\bsys\.(?:path|argv|modules)/;
const PLAIN_MODULES =
  /^(?:__future__|bisect|collections|copy|dataclasses|enum|fractions|functools|heapq|itertools|json|math|operator|random|re|statistics|sys|typing)\b/;

function scriptImports(path: string, text: string): string[] {
  return [...text.matchAll(RELATIVE_IMPORT)].flatMap(([, name]) => {
    const endings = [".ts", ".js", "/index.ts", "/index.js"];
    const guesses = [name, name.replace(/js$/, "ts"), ...endings.map((ending) => name + ending)];
    return guesses.map((guess) => resolve(dirname(path), guess)).find(isFile) ?? [];
  });
}

/** The files that a module's name may stand for in a folder: `a.b` is `a/b.py`, and what makes `a` a package. */
function modulesNamed(name: string, folder: string, ending: string): string[] {
  const [, dots, rest] = /^(\.*)(.*)$/.exec(name) as string[];
  let place = resolve(folder, "../".repeat(Math.max(0, dots.length - 1)));
  const guesses = PROGRAM_FILE.test(name) ? [resolve(folder, name), join(folder, name)] : [];
  for (const part of rest.split(/[./:]+/)) {
    place = join(place, part);
    guesses.push(...(part === "" ? [] : [place + ending, `${place}.pm`]));
    guesses.push(...["__init__", "__main__", "init"].map((main) => join(place, main + ending)));
  }
  return guesses.filter(isFile);
}

const namesIn = (list: string): string[] => list.replace(/\bas\s+\w+/g, "").match(/[\w./:-]+/g) ?? [];

/** What a script in another language loads. `roots` are the folders that it searches beside its own, and it may add to them. */
function otherImports(path: string, text: string, roots: Set<string>): string[] {
  for (const name of (text.match(SEARCH_PATH) ?? []).flatMap(namesIn))
    if (isFolder(join(dirname(path), name))) roots.add(join(dirname(path), name));
  const names = [
    ...[...text.matchAll(FROM_IMPORT)].flatMap(([, from, list]) =>
      ["", ...namesIn(list)].map((name) => from + (from.endsWith(".") ? "" : ".") + name),
    ),
    ...[...text.matchAll(LOADING)].flatMap(([, list]) => namesIn(list)),
  ];
  const folders = unique([dirname(path), ...roots]);
  return unique(names).flatMap((name) => folders.flatMap((folder) => modulesNamed(name, folder, extname(path))));
}

/** A script, and the files that it imports, and so on. `folder` is where it is run from. */
function withImports(script: string, folder = dirname(script)): string[] {
  const found = new Set([script]);
  const roots = new Set([dirname(script), folder]);
  for (const path of found) {
    if (!PROGRAM_FILE.test(path) || COMPILED.test(path) || found.size >= MOST_SOURCES) continue;
    const text = String(readIfThere(path));
    for (const imported of SCRIPT.test(path) ? scriptImports(path, text) : otherImports(path, text, roots))
      found.add(imported);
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

/** The program and the scripts that a command names, and what those import. */
function commandFiles(command: string, folder: string): string[] {
  const words = wordsIn(command);
  return words.flatMap((word, index) => {
    if (words[index - 1] === "-m")
      return modulesNamed(word, folder, ".py").flatMap((path) => withImports(path, folder));
    const isCode = PROGRAM_FILE.test(word) || (index === 0 && !PROGRAM_FILE.test(words.at(-1) ?? ""));
    return isCode && isFile(pathFrom(folder, word)) ? withImports(pathFrom(folder, word)) : [];
  });
}

/** The code that an entrant is known to run before it is loaded, its own file first. */
export function sourcesOf(entrant: Entrant): Source[] {
  if (entrant.kind === "built-in") return [];
  const file = fileOf(entrant);
  return unique(file ? withImports(file) : commandFiles(entrant.target, entrant.folder)).map(sourceAt);
}

/** Whether a file's text shows that it uses nothing but its language, our library, and modules that are among its sources. */
export function keepsToItself(path: string): boolean {
  const text = String(readIfThere(path));
  if (SCRIPT.test(path)) return !SCRIPT_REACH.test(text);
  if (!/\.py$/i.test(path)) return !PROGRAM_FILE.test(path);
  const froms = [...text.matchAll(/\bfrom\s+([\w.]+)\s+import\b/g)].map(([, name]) => name);
  const others = [...text.replace(FROM_IMPORT, "").matchAll(/\bimport\b([^\n#;]*)/g)].flatMap(([, list]) =>
    namesIn(list),
  );
  return !PYTHON_REACH.test(text) && [...froms, ...others].every((name) => PLAIN_MODULES.test(name));
}
