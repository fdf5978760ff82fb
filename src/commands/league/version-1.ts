// Reads the journal of a league that release 1.2 wrote.

import { dirname, resolve } from "node:path";
import type { EntrantTally } from "../../arena/game-tally.js";
import { type Fingerprint, isInPackage } from "../../bots/fingerprint.js";
import { SCRIPT } from "../../bots/parse.js";
import { digestFile, digestOf, type FileDigest, sha256 } from "../../files/digest.js";
import { isFile, PROGRAM_FILE, readIfThere } from "../../files/files.js";
import type { JobResult } from "../../runner/job.js";
import type { Journal, JournalEntry } from "../../runner/journal.js";
import type { LoadedEntrant } from "../../runner/thread/loading.js";
import { type Benching, codeKey, digestsOf, type LeagueVersion, seatingOf } from "./entries.js";

type TableVersion1 = {
  type: "table";
  ids: string[];
  sets: number;
  tallies: EntrantTally[];
  late?: { timeouts: number[]; timeout: number };
} & Pick<JobResult, "luck" | "faults" | "seconds">;
type EntryVersion1 =
  TableVersion1 | (LeagueVersion & { build: string }) | (Benching & { code: string; sources: FileDigest[] });

/** Past this many modules, there are too many orders to try, and a program's games are played again. */
const MAX_ARRANGED = 8;

/** The type that its versions are kept under. */
const OLD_VERSION = "version-1";

export function migrateEntry(old: EntryVersion1): JournalEntry[] {
  if (old.type === "version") return [{ ...old, type: OLD_VERSION, key: old.build, files: [] } as JournalEntry];
  // The paths of further files started from elsewhere, so an entrant that has any gets another try.
  if (old.type === "benched") return old.sources.length > 1 ? [] : [{ ...old, key: old.code, files: [] } as Benching];
  const { ids, sets, tallies, faults, seconds, late, ...rest } = old;
  const seated = <T>(list: readonly T[]): T[] => seatingOf(ids).map((place) => list[place]);
  const lists = {
    tally: seated(tallies),
    faults: seated(faults),
    seconds: seated(seconds),
    timeouts: seated(late?.timeouts ?? ids.map(() => 0)),
  };
  const result: JobResult = { ...rest, ...lists, done: sets, timeout: late?.timeout, recordBytes: 0 };
  return [{ ...result, type: "job", key: seated(ids).join() }];
}

/** The modules that release 1.2 put in a file's key, in its order. It read them off the text, so the key can be made in no other way. */
function importsOf(main: string): string[] {
  const found = new Set([main]);
  for (const path of found) {
    const text = SCRIPT.test(path) ? String(readIfThere(path)) : "";
    for (const [, name] of text.matchAll(/\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]+)["']/g)) {
      const guesses = [
        name,
        name.replace(/js$/, "ts"),
        ...[".ts", ".js", "/index.ts", "/index.js"].map((ending) => name + ending),
      ];
      found.add(guesses.map((guess) => resolve(dirname(path), guess)).find(isFile) ?? main);
    }
  }
  return [...found].slice(1);
}

/** Every list of different items that can be made from some. */
function* partialPermutations(items: readonly string[]): Generator<string[]> {
  yield [];
  for (const item of items)
    for (const rest of partialPermutations(items.filter((other) => other !== item))) yield [item, ...rest];
}

/**
 * The versions that release 1.2 stored for a loaded entrant. It kept them under one digest of all the entrant's code, in the order
 * in which the text named it. For a program, that order is found by trying. So a version is taken up only if all its files are unchanged.
 */
export function versionsFrom1(
  journal: Journal,
  fingerprint: Fingerprint,
  seats: number,
  loaded: LoadedEntrant,
): LeagueVersion[] {
  if (!journal.has(OLD_VERSION)) return [];
  const { digests, named, entrant } = fingerprint;
  const digestsIn = (inPackages: boolean): unknown[] =>
    digestsOf(loaded.files.filter((path) => isInPackage(path) === inPackages));
  const packages = entrant.kind === "file" ? sha256(digestsIn(true).join()) : undefined;
  const modules = [...digests.keys()].filter((path) => PROGRAM_FILE.test(path) && !named.includes(path));
  for (const order of SCRIPT.test(named[0] ?? "")
    ? [importsOf(named[0])]
    : partialPermutations(modules.slice(0, MAX_ARRANGED))) {
    const more = order.map((path) => digests.get(path) ?? digestFile(path).sha256);
    const keys = [digestOf(codeKey(fingerprint, seats, more), digestsIn(false), packages)];
    // A file that was played in a sandbox counted as a program.
    if (entrant.kind === "file") keys.push(digestOf(codeKey(fingerprint, seats, more, "exec"), [], undefined));
    const found = keys.flatMap((key) => journal.find<LeagueVersion>(OLD_VERSION, key));
    if (found.length > 0) return found;
  }
  return [];
}
