// The files of one of a folder's entries. A confined entry runs on a copy of these and can read no others, so they are its version.

import { chmodSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import { digestFile, type FileDigest } from "../files/digest.js";
import { causeOf, isFile, isFolder } from "../files/files.js";
import { writeAtomic } from "../files/write.js";
import { formatCount } from "../text/numbers.js";
import { PYTHON_FILE } from "./entrant.js";

/** The module that Python policies import. In a folder it is no entry, and belongs to each of those in Python. */
export const PYTHON_MODULE = "dice_caddie.py";
/** The most files that an entry may have, and that are followed for any other entrant. */
export const MAX_FILES = 10_000;
export const MAX_ENTRY_MEGABYTES = 1000;
/** What tools leave in a folder. Python might run an old `.pyc` in place of its source. */
const LEFT_OUT = ["__pycache__", ".git", ".DS_Store"];

/** If the entry must not run, `refusal` says why, and the list stops short. */
export type EntryFiles = { paths: string[]; refusal?: string };

/** A file, and those in the folder of its name, as `ann/` is for `ann.py`. Only a `trusted` one may have links that lead elsewhere. */
export function entryFiles(file: string, trusted = false): EntryFiles {
  const [folder, subfolder] = [dirname(file), file.slice(0, file.length - extname(file).length)];
  const module = join(folder, PYTHON_MODULE);
  const roots = [
    file,
    ...(isFolder(subfolder) ? [subfolder] : []),
    ...(PYTHON_FILE.test(file) && isFile(module) ? [module] : []),
  ];
  const [pending, paths]: string[][] = [[...roots], []];
  const realOf = (path: string): string => join(realpathSync(folder), basename(path)) + sep;
  const leaves = (path: string): boolean => !roots.some((own) => (realpathSync(path) + sep).startsWith(realOf(own)));
  let bytes = 0;
  for (const path of pending) {
    const refuse = (why: string): EntryFiles => ({ paths, refusal: `${relative(folder, path)} ${why}` });
    try {
      if (!trusted && leaves(path)) return refuse("is a link that leaves the entry. Put a copy in its place");
      if (basename(path) === "league.json")
        return refuse("in its subfolder has a league's seed. Rename the entry, or move the league");
      const stats = statSync(path);
      const names = stats.isDirectory() ? readdirSync(path).sort().slice(0, MAX_FILES) : [];
      pending.push(...names.filter((name) => !LEFT_OUT.includes(name)).map((name) => join(path, name)));
      bytes += stats.size;
      if (pending.length > MAX_FILES || bytes > MAX_ENTRY_MEGABYTES * 2 ** 20)
        return refuse(
          `takes it past the limit of ${formatCount(MAX_FILES)} files and ${formatCount(MAX_ENTRY_MEGABYTES)} MB`,
        );
      if (stats.isFile()) paths.push(path);
    } catch (error) {
      if (!trusted) return refuse(`cannot be read: ${causeOf(error)}`);
    }
  }
  return { paths };
}

/** A copy of an entry's files in a temporary folder, which no later edit reaches. */
export class EntrySnapshot {
  readonly folder: string;
  readonly files: FileDigest[];
  /** Only its owner can enter it. The copy inside is open to all, since a confined entry may run as another user. */
  private readonly parent = mkdtempSync(join(tmpdir(), "caddie-entry-"));

  constructor(file: string) {
    this.folder = join(this.parent, "entry");
    this.files = entryFiles(file)
      .paths.sort()
      .map((original) => {
        const path = relative(dirname(file), original);
        writeAtomic(join(this.folder, path), { copyOf: original }, false);
        for (let part = join(this.folder, path); part !== this.parent; part = dirname(part)) chmodSync(part, 0o755);
        return { path, sha256: digestFile(join(this.folder, path)).sha256 };
      });
  }

  remove(): void {
    rmSync(this.parent, { recursive: true, force: true });
  }
}
