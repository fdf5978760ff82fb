import { homedir } from "node:os";
import { dirname, relative, resolve, sep } from "node:path";
import { parse } from "shell-quote";
import { printable } from "../base/errors.js";
import { memoize, unique } from "../base/lists.js";
import { digestFile, digestOf, type FileDigest } from "../files/digest.js";
import { isFile, PROGRAM_FILE, pathFrom, statOf, tsconfigAbove } from "../files/files.js";
import { packageFile } from "../files/package-files.js";
import { withoutPaths } from "../text/paths.js";
import { ENTRY_FOLDER } from "./confinement.js";
import { type Entrant, fileOf, tipsPathsOf } from "./entrant.js";
import { type EntryFiles, entryFiles } from "./entry-files.js";
import type { FileUse } from "./file-use.js";

export const isInPackage = (path: string): boolean => path.split(sep).includes("node_modules");

/** The words of a command, as the shell will see them. */
export function wordsIn(command: string): string[] {
  const parts = parse(command, process.env, { escape: process.platform === "win32" ? "^" : "\\" });
  return parts.filter((part) => typeof part === "string");
}

/** Whatever an entrant's text may name as a file: its own, the words of its command, its options and its tips. */
export function pathsIn(entrant: Entrant): string[] {
  const { kind, target, options, folder } = entrant;
  const own = kind === "exec" ? wordsIn(target).map((word) => word.replace(/^-.*?=/, "")) : [];
  if (kind === "file") own.push(target, tsconfigAbove(target) ?? target);
  const texts = Object.values(options).filter((value) => typeof value === "string");
  return [...own, ...texts, ...tipsPathsOf(entrant)].map((path) => pathFrom(folder, path));
}

/** The program and the scripts that a command names. Its other words may be files that it writes. */
export function commandFiles({ target, folder }: Entrant): string[] {
  const words = wordsIn(target);
  const isCode = (word: string, at: number): boolean =>
    PROGRAM_FILE.test(word) || (at === 0 && !PROGRAM_FILE.test(words.at(-1) ?? ""));
  return unique(words.filter(isCode).map((word) => pathFrom(folder, word))).filter(isFile);
}

/** The files in the folder that is named like a script, as `ann/` is for `ann.rb`, less the hidden ones. */
function subfolderFiles(script: string): string[] {
  return entryFiles(script, true).paths.filter((path) => !relative(dirname(script), path).includes(`${sep}.`));
}

/** The contents of an entrant's files: those that it is given as, and those that it has been seen to use. */
export class Fingerprint {
  readonly entrant: Entrant;
  /** The files that are known before it is loaded. */
  readonly named: string[];
  /** For one of a folder's entries: its own files as they were at first, which are all that it can read if it is confined. */
  readonly own: FileDigest[] | undefined;
  /** Why such an entry must not run. */
  readonly refusal: string | undefined;
  /** The digest of each file, as it was when it was first met. */
  readonly digests = new Map<string, string>();
  /** Stored paths start here, so that the files can be moved together. */
  private readonly home: string;
  /** For each file, its size and time when it was last found unchanged. */
  private readonly stamps = new Map<string, string>();
  private readonly stored = new Map<string, FileDigest>();
  private hasSubfolder = false;
  /** How often the entrant had been loaded when its files were last found unchanged. */
  private checkedAt = 0;

  constructor(entrant: Entrant) {
    const file = fileOf(entrant);
    this.entrant = entrant;
    this.named = [...(file ? [file] : entrant.kind === "exec" ? commandFiles(entrant) : []), ...tipsPathsOf(entrant)];
    this.home = this.named.length > 0 ? dirname(this.named[0]) : entrant.folder;
    const { paths = [], refusal } = this.listEntry() ?? {};
    this.add(entrant.kind === "built-in" ? pathsIn(entrant) : entrant.access ? paths : this.named);
    this.own = entrant.access && this.files;
    this.refusal = entrant.access === "trusted" ? undefined : refusal;
  }

  private listEntry(): EntryFiles | undefined {
    const { access } = this.entrant;
    return access && entryFiles(this.named[0], access === "trusted");
  }

  private add(paths: Iterable<string>): void {
    for (const path of paths) memoize(this.digests, path, () => digestFile(path).sha256);
  }

  /** Adds the files that it has read and not written. If it is a program that does not report them, its subfolder is added instead. */
  include(use: FileUse): this {
    this.add(use.refresh().read);
    if (!use.complete && !this.hasSubfolder && !this.own) this.add(this.named.flatMap(subfolderFiles));
    this.hasSubfolder ||= !use.complete;
    for (const path of use.written) this.digests.delete(path);
    return this;
  }

  /** Adds the files that an earlier call found. */
  includeStored(files: readonly FileDigest[]): void {
    this.add(files.map(({ path }) => resolve(this.home, path)));
  }

  /** Its files, as they are stored. */
  get files(): FileDigest[] {
    return [...this.digests.keys()].sort().map((path) =>
      memoize(this.stored, path, () => ({
        path: relative(this.home, path),
        sha256: this.digests.get(path) as string,
      })),
    );
  }

  /** The first of some stored files that is no longer as it was. For a confined entry, a file that is new counts too. */
  changedAmong(files: readonly FileDigest[]): string | undefined {
    const paths = files.map(({ path }) => resolve(this.home, path));
    const changed = paths.find((path, at) => (this.digests.get(path) ?? digestFile(path).sha256) !== files[at].sha256);
    if (changed || this.entrant.access !== "confined" || files.length === 0) return changed;
    const stored = new Set(paths);
    return paths.find((path) => !isFile(path)) ?? [...this.digests.keys()].find((path) => !stored.has(path));
  }

  /** Whether one of its own files has been saved over since it was met. Threads and programs may read them at any time. */
  isOutdated(): boolean {
    const listed = this.entrant.access === "confined" && this.listEntry()?.paths;
    if (listed && (listed.length !== this.own?.length || listed.some((path) => !this.digests.has(path)))) return true;
    return [...this.digests].some(([path, sha256]) => {
      if (isInPackage(path) && !listed) return false;
      const { size, ctimeMs } = statOf(path) ?? {};
      const stamp = `${size} ${ctimeMs}`;
      if (this.stamps.get(path) !== stamp && digestFile(path).sha256 !== sha256) return true;
      this.stamps.set(path, stamp);
      return false;
    });
  }

  /** Whether the entrant may have read one of its files since that was saved over. An edit that it never reads does no harm. */
  hasReadAnEdit({ loads, snapshot }: FileUse): boolean {
    if (snapshot) return digestOf(snapshot.files) !== digestOf(this.own);
    if (loads !== this.checkedAt && this.isOutdated()) return true;
    this.checkedAt = loads;
    return false;
  }

  /** Text about the entrant with its paths cut down, so that it can be published. */
  publishable(text: string): string {
    const own = [...this.digests.keys()].filter((path) => !isInPackage(path)).map((path) => dirname(path));
    return withoutPaths(
      printable(text),
      unique([this.entrant.folder, homedir(), packageFile("."), ENTRY_FOLDER, ...own]),
    );
  }
}
