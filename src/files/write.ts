// Every file that the product writes goes through here.

import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { RunError } from "../base/errors.js";
import { causeOf, makeFolder, readChunks, retrying, sleepSync } from "./files.js";

/** @internal What writing needs of the file system. Tests pass one that fails as a full disk, or Windows, does. */
export type Disk = Pick<typeof import("node:fs"), "writeSync" | "renameSync" | "fchmodSync" | "fsyncSync"> & {
  platform: string;
};
export type FileData = string | Uint8Array;

const DISK: Disk = { writeSync, renameSync, fchmodSync, fsyncSync, platform: process.platform };
/** How a disk says that it does not do a thing at all, as SMB and exFAT mounts may of permissions and of flushing. */
const NOT_OFFERED = ["EPERM", "EACCES", "EINVAL", "ENOSYS", "ENOTSUP", "EOPNOTSUPP"];
/** On Windows a rename fails for a moment while a virus scanner or an indexer has the file open. */
const BUSY = ["EPERM", "EACCES", "EBUSY"];
const RENAME_WAITS_MS = [5, 10, 20, 40, 80, 160, 320, 640];

/** @internal Writes all of some data to an open file. A disk that is filling up takes a part, and fails only when asked for more. */
export function writeAll(file: number, data: FileData, disk: Disk = DISK): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let sent = 0; sent < bytes.length; ) {
    const taken = retrying(() => disk.writeSync(file, bytes, sent));
    if (taken === 0) throw Object.assign(new Error("nothing was written"), { code: "ENOSPC" });
    sent += taken;
  }
}

function rename(from: string, to: string, disk: Disk): void {
  for (const wait of disk.platform === "win32" ? RENAME_WAITS_MS : []) {
    try {
      disk.renameSync(from, to);
      return;
    } catch (error) {
      if (!BUSY.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      sleepSync(wait);
    }
  }
  disk.renameSync(from, to);
}

/** A file to copy. */
type Copy = { copyOf: string };
export type Contents = FileData | Copy | { pieces: readonly FileData[] };

export function isCopy(contents: Contents): contents is Copy {
  return typeof contents === "object" && "copyOf" in contents;
}

/** Some contents a piece at a time, so that a copy need not fit in memory. */
export function* piecesIn(contents: Contents): Generator<FileData> {
  if (typeof contents === "object" && "pieces" in contents) return yield* contents.pieces;
  if (isCopy(contents)) yield* readChunks(contents.copyOf);
  else yield contents;
}

function ignoreUnsupported(call: () => void): void {
  try {
    call();
  } catch (error) {
    if (!NOT_OFFERED.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

function stage(staged: string, contents: Contents, mode: number | undefined, durable: boolean, disk: Disk): void {
  makeFolder(dirname(staged));
  const file = openSync(staged, "wx", mode);
  try {
    // Not `copyFile`, which fails where it cannot copy the permissions too.
    let size = 0;
    for (const piece of piecesIn(contents)) {
      writeAll(file, piece, disk);
      size += Buffer.byteLength(piece);
    }
    if (mode !== undefined) ignoreUnsupported(() => disk.fchmodSync(file, mode));
    if (durable) ignoreUnsupported(() => disk.fsyncSync(file));
    if (fstatSync(file).size !== size) throw new Error("only a part of it reached the disk");
  } finally {
    closeSync(file);
  }
}

/**
 * @internal Writes files, given by their paths, so that each is whole. If one cannot be written, all stay as they were.
 * Without `durable`, a power cut may lose them, and it is much quicker.
 */
export function writeAllAtomic(files: Readonly<Record<string, Contents>>, durable = true, disk: Disk = DISK): void {
  const moves = Object.keys(files).map((path) => {
    // A link stays a link, and the file keeps its permissions.
    const before = existsSync(path) ? statSync(path) : undefined;
    const target = before ? realpathSync(path) : path;
    return { path, target, mode: before?.mode, staged: join(dirname(target), `.caddie-${randomUUID()}.tmp`) };
  });
  const undo: (() => void)[] = [];
  let failing = "";
  try {
    for (const { path, staged, mode } of moves) {
      failing = path;
      stage(staged, files[path], mode, durable, disk);
    }
    for (const { path, staged, target, mode } of moves) {
      failing = path;
      // An old file is only set aside, since a later one may be held open and refuse to be replaced.
      const setAside = mode !== undefined && moves.length > 1;
      if (setAside) rename(target, `${staged}.old`, disk);
      undo.push(() => setAside && rename(`${staged}.old`, target, disk));
      rename(staged, target, disk);
      undo.push(() => rmSync(target));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    const held = disk.platform === "win32" && BUSY.includes((error as NodeJS.ErrnoException).code ?? "");
    throw new RunError(`Cannot write ${failing}: ${held ? "another program has it open. Close it" : causeOf(error)}.`);
  } finally {
    for (const { staged } of moves) if (existsSync(staged)) rmSync(staged);
  }
  for (const { staged } of moves) rmSync(`${staged}.old`, { force: true });
}

export function writeAtomic(path: string, data: Contents, durable = true): void {
  writeAllAtomic({ [path]: data }, durable);
}

/** Adds to the end of a file. If it does not all fit, the file is left as it was. */
export function appendWhole(path: string, data: FileData): void {
  let file: number | undefined;
  let size: number | undefined;
  try {
    makeFolder(dirname(path));
    file = openSync(path, "a");
    size = fstatSync(file).size;
    writeAll(file, data);
  } catch (error) {
    if (size !== undefined) truncateSync(path, size);
    throw new RunError(`Cannot write ${path}: ${causeOf(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
