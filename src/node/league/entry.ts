// One entrant of a league: what its code is, what it is called, and whether it plays.

import { homedir } from "node:os";
import { basename, dirname, relative, resolve } from "node:path";
import { printable } from "../../base/errors.js";
import { type BuiltInName, REVISIONS } from "../../contract/built-in-names.js";
import type { Entrant } from "../../runs/request.js";
import { spellOptions } from "../../runs/strategy-options.js";
import { numberCopies } from "../../text/names.js";
import { withoutPaths } from "../../text/paths.js";
import { fileOf, nameOf } from "../entrants/parse.js";
import { keepsToItself, sourcesOf } from "../entrants/sources.js";
import { allSources } from "../pool/load-lineup.js";
import { type Source, sha256, sourceAt } from "../store/digest.js";
import { statOf } from "../store/files.js";
import { packageFile } from "../store/package-files.js";
import type { LoadedEntrant } from "../thread/players.js";
import type { Benching, StoredFault, Version } from "./store.js";

export const digestOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts)).slice(0, 16);
const digestsIn = (sources: readonly Source[]): string[] => sources.map(({ sha256 }) => sha256);

/** A name that an entrant may go by. The firmest claim to a name gets it. */
type Claim = { name: string; firmness: number };

export class Entry {
  readonly entrant: Entrant;
  /** Its place in the lineup. */
  readonly at: number;
  /** A digest of all that is known of it before it is loaded. It holds no path, so the files may be moved. */
  readonly code: string;
  /** The same, with whatever runs its file. That may be why it is benched, though it does not change how it plays. */
  readonly setUp: string;
  sources: Source[];
  /** What its strategy calls itself. */
  own: string | undefined;
  /** It has one of these once it has been tried. */
  version: Pick<Version, "id" | "secondsPerSet"> | undefined;
  benched: Pick<Benching, "reason" | "faults"> | undefined;
  /** For each source that has been looked at, its size and time when it was last seen to be unchanged. */
  private readonly stamps = new Map<string, string>();

  constructor(entrant: Entrant, at: number, seats: number) {
    const { kind, target, options } = entrant;
    const file = fileOf(entrant);
    const what = kind === "built-in" ? [target, REVISIONS[target as BuiltInName]] : file ? basename(file) : target;
    this.entrant = entrant;
    this.at = at;
    this.sources = sourcesOf(entrant);
    this.code = digestOf(kind, what, Object.entries(options).sort(), seats, digestsIn(this.sources));
    const runner = entrant.script && [target, digestsIn(sourcesOf({ ...entrant, script: undefined }))];
    this.setUp = digestOf(this.code, runner);
  }

  /** Takes in what loading has shown, and returns a digest of its code with that. */
  build(loaded: LoadedEntrant): string {
    this.own = loaded.name;
    this.sources = allSources(this.sources, loaded);
    return digestOf(this.code, digestsIn(loaded.sources), loaded.packages);
  }

  /** Whether its files, and this release, are all that its play can rest on. */
  get isSelfContained(): boolean {
    return fileOf(this.entrant) !== undefined && this.sources.every(({ path }) => keepsToItself(path));
  }

  /** Its sources, by their paths from where it was typed. */
  get storedSources(): Source[] {
    return this.sources.map(({ path, sha256 }) => ({ path: relative(this.entrant.folder, path), sha256 }));
  }

  /** Whether some stored sources are still as they were. */
  stillHas(sources: readonly Source[]): boolean {
    const isCode = (source: Source): boolean => digestsIn(this.sources).includes(source.sha256);
    return sources.every(
      (source) => isCode(source) || sourceAt(resolve(this.entrant.folder, source.path)).sha256 === source.sha256,
    );
  }

  /** Whether a file has been saved over since it was read. Threads and programs read them at any time. */
  hasChanged(): boolean {
    return this.sources.some(({ path, sha256 }) => {
      const { size, ctimeMs } = statOf(path) ?? {};
      const stamp = `${size} ${ctimeMs}`;
      if (this.stamps.get(path) !== stamp && sourceAt(path).sha256 !== sha256) return true;
      this.stamps.set(path, stamp);
      return false;
    });
  }

  /** Text about it that can be published. */
  public(text: string): string {
    const folders = [
      this.entrant.folder,
      homedir(),
      packageFile("."),
      ...this.sources.map(({ path }) => dirname(path)),
    ];
    return withoutPaths(printable(text), folders);
  }

  publicFault({ cause, position }: StoredFault): StoredFault {
    return { cause: this.public(cause), position };
  }

  /** In the order in which it would like them. */
  get claims(): Claim[] {
    const { name, byFile, options } = this.entrant;
    const file = fileOf(this.entrant);
    if (name !== undefined) return [{ name: printable(name), firmness: 3 }];
    const claim = (text: string, firmness: number): Claim => ({ name: this.public(text), firmness });
    if (!file) return [claim(nameOf(this.entrant, this.own), 2)];
    const others = [basename(file), basename(dirname(file))].map((text) => claim(text + spellOptions(options), 0.5));
    const own = byFile || this.own === undefined ? [] : [claim(nameOf(this.entrant, this.own), 0)];
    return [...own, claim(nameOf(this.entrant, undefined), 1), ...others];
  }
}

export type Named = { entry: Entry; name: string };

const inOrder = (a: string, b: string): number => Number(a > b) - Number(a < b);

/**
 * The entries in the order of their names, which do not depend on how they were listed. No entrant can take another's
 * name by calling itself that: where two want the same, the one with the weaker claim goes by its file.
 */
export function nameEntries(entries: readonly Entry[]): Named[] {
  const claims = entries.map((entry) => entry.claims);
  const isWon = (mine: Claim, at: number): boolean =>
    claims.every(
      (theirs, other) =>
        other === at || theirs.every(({ name, firmness }) => name !== mine.name || firmness < mine.firmness),
    );
  const chosen = entries
    .map((entry, at) => ({ entry, ...(claims[at].find((claim) => isWon(claim, at)) ?? claims[at][0]) }))
    .sort((a, b) => b.firmness - a.firmness || inOrder(a.name, b.name) || inOrder(a.entry.code, b.entry.code));
  return numberCopies(chosen.map(({ name }) => name))
    .map((name, at) => ({ entry: chosen[at].entry, name }))
    .sort((a, b) => inOrder(a.name, b.name));
}
