import { closeSync, existsSync, mkdirSync, openSync, readFileSync, readSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { InputError, messageOf, option, words } from "../base/errors.js";
import { formatCount } from "../text/numbers.js";

/** The limit on a record, a saved run, and any file that a strategy reads. */
export const MAX_FILE_MEGABYTES = 256;

export const PROGRAM_FILE: RegExp = /\.(?:[cm]?[jt]s|py|rb|pl|lua|php|sh|r|jl|jar|java|exe|wasm)$/i;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOTDIR: "part of the path is a file, not a folder",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is larger than this process may write (see ulimit -f)",
  ENAMETOOLONG: "the name is too long",
};

export function causeOf(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException)?.code ?? ""] ?? messageOf(error);
}

/** An absolute path. A leading `~` is expanded, since the shell does not do so in `--out=~/x` or `@weights=~/x`. */
export function absolute(path: string): string {
  return resolve(path.replace(/^~(?=$|[\\/])/, homedir()));
}

/** The absolute path of one that was typed in some folder. */
export function pathFrom(folder: string, path: string): string {
  return path.startsWith("~") ? absolute(path) : resolve(folder, path);
}

/** A file's bytes a piece at a time, since a record may not fit in memory and a pipe has no size to check beforehand. */
export function* readChunks(path: string): Generator<Buffer> {
  const file = path === "-" ? 0 : openSync(absolute(path), "r");
  try {
    for (let got = 1; got > 0; ) {
      const piece = Buffer.allocUnsafe(1 << 16);
      got = retrying(() => readSync(file, piece));
      yield piece.subarray(0, got);
    }
  } finally {
    if (file !== 0) closeSync(file);
  }
}

/** The length of a text file up to its first zero byte. A power cut may leave zeros in a file that was being written. */
export function intactLength(path: string): number {
  let length = 0;
  for (const chunk of readChunks(path)) {
    const zero = chunk.indexOf(0);
    if (zero >= 0) return length + zero;
    length += chunk.length;
  }
  return length;
}

/** A user's file, or standard input for `-`. `what` says what it should be, for the error. */
export function readInput(what: string, path: string, mostMegabytes: number): Buffer {
  const most = mostMegabytes * 2 ** 20;
  const pieces: Buffer[] = [];
  let size = 0;
  try {
    for (const piece of readChunks(path)) {
      pieces.push(piece);
      size += piece.length;
      if (size > most) break;
    }
  } catch (error) {
    throw new InputError(`Cannot read the ${what} ${path}: ${causeOf(error)}. Check the path.`);
  }
  if (size > most)
    throw new InputError(`The ${what} ${path} is larger than the limit of ${formatCount(mostMegabytes)} MB.`);
  return Buffer.concat(pieces);
}

/** Holds up this thread. */
export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Repeats a read or write for as long as a non-blocking pipe is not ready. */
export function retrying(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      sleepSync(2);
    }
  }
}

/** Makes a folder and its parents. Node's own recursive form never returns under /proc. */
export function makeFolder(folder: string, parentOf: (path: string) => string = dirname): void {
  if (existsSync(folder)) return;
  // A root that does not exist, such as a missing drive, is its own parent.
  if (parentOf(folder) === folder) throw Object.assign(new Error("no such drive"), { code: "ENOENT" });
  makeFolder(parentOf(folder), parentOf);
  try {
    mkdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

/** What is at a path, if anything is and it can be seen. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** The tsconfig.json that holds for a file, if there is one. */
export function tsconfigAbove(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return isFile(join(folder, "tsconfig.json")) ? join(folder, "tsconfig.json") : tsconfigAbove(folder);
}

export function readIfThere(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** A folder to write in, as it was typed but for a leading `~`. */
export function outFolder(out: string): string {
  if (out === "") throw new InputError(words`${option("out")} needs the name of a folder.`);
  return out.startsWith("~") ? absolute(out) : out;
}
