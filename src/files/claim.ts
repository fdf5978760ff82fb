// Before any work is done: can its files be written, and would they replace anything that they must not?

import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { InputError, option, words } from "../base/errors.js";
import { absolute, causeOf, isFile, makeFolder, PROGRAM_FILE } from "./files.js";

function nearestThere(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestThere(dirname(path));
}

/** Tries making a folder, inside one that is then removed. So work that is stopped or killed leaves no empty one behind. */
function tryFolder(folder: string): void {
  const there = nearestThere(resolve(folder));
  const probe = mkdtempSync(join(there, ".probe-"));
  try {
    makeFolder(join(probe, relative(there, resolve(folder))));
  } finally {
    rmSync(probe, { recursive: true });
  }
}

/** Checks that these files can be written in a folder, and would replace nothing unasked. */
export function checkWritable(folder: string, names: readonly string[], force: boolean | undefined): void {
  try {
    tryFolder(folder);
  } catch (error) {
    throw new InputError(`Cannot write to ${folder}: ${causeOf(error)}. Choose another place.`);
  }
  for (const path of names.map((name) => join(folder, name)).filter(existsSync)) {
    if (!statSync(path).isFile()) throw new InputError(`Cannot write ${path}: it is not a file. Choose another place.`);
    if (!force)
      throw new InputError(
        words`${path} already exists. Choose another place, or add ${option("force")} to overwrite it.`,
      );
  }
}

/** What tells a file from all others, by whatever name or link it is reached. Nothing for what is not a file. */
function identityOf(path: string): string | undefined {
  if (!isFile(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return ino === 0n ? realpathSync(path) : `${dev} ${ino}`;
}

/** Whether a file is one of some inputs, which may hold words that name no file. */
export function isInput(path: string, inputs: readonly string[]): boolean {
  const identity = identityOf(path);
  return identity !== undefined && inputs.some((input) => identityOf(absolute(input)) === identity);
}

/** Refuses, even with `force`, to write over a file that the command reads. */
export function protectInputs(outputs: readonly string[], inputs: readonly string[]): void {
  for (const path of outputs) {
    if (isInput(path, inputs))
      throw new InputError(`${path} is an input of this command, so it cannot be written over. Choose another place.`);
  }
}

/** A program may load code in ways that cannot be seen from here, so no record ever takes the place of code. */
export function protectCode(record: string): void {
  if (PROGRAM_FILE.test(record) && isFile(record))
    throw new InputError(
      `${record} is code, so a record cannot be written over it. Choose another name, such as games.jsonl.`,
    );
}
