// Reads the journal of a league that release 1.2 wrote.

import type { EntrantTally } from "../../arena/game-tally.js";
import { type Fingerprint, isInPackage } from "../../bots/fingerprint.js";
import { digestOf, type Source, sha256 } from "../../files/digest.js";
import { PROGRAM_FILE } from "../../files/files.js";
import type { JobResult } from "../../runner/job.js";
import type { Journal, JournalEntry } from "../../runner/journal.js";
import type { LoadedEntrant } from "../../runner/thread/players.js";
import { type Benching, codeKey, type LeagueVersion, seatingOf } from "./entries.js";

type TableVersion1 = {
  type: "table";
  ids: string[];
  sets: number;
  tallies: EntrantTally[];
  late?: { timeouts: number[]; timeout: number };
} & Pick<JobResult, "luck" | "faults" | "seconds">;
type EntryVersion1 =
  TableVersion1 | (LeagueVersion & { build: string }) | (Benching & { code: string; sources: Source[] });

/** Past this many files beside its own, there are too many orders to try, and an entrant's games are played again. */
const MOST_ARRANGED = 8;

/** The type that its versions are kept under. */
const OLD_VERSION = "version-1";

export function migrateEntry(old: EntryVersion1): JournalEntry[] {
  if (old.type === "version") return [{ ...old, type: OLD_VERSION, key: old.build }];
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

/** Every list of different items that can be made from some. */
function* arrangements(items: readonly string[]): Generator<string[]> {
  yield [];
  for (const item of items)
    for (const rest of arrangements(items.filter((other) => other !== item))) yield [item, ...rest];
}

/**
 * The versions that release 1.2 stored for a loaded entrant. It kept them under one digest of all the entrant's code, in the order
 * in which the text named it. That order is found by trying, so a version is taken up only if all its files are unchanged.
 */
export function versionsFrom1(
  journal: Journal,
  fingerprint: Fingerprint,
  seats: number,
  loaded: LoadedEntrant,
): LeagueVersion[] {
  const { digests, named, entrant } = fingerprint;
  const digestsIn = (inPackages: boolean): unknown[] =>
    loaded.files.filter((path) => isInPackage(path) === inPackages).map((path) => digests.get(path));
  const packages = entrant.kind === "file" ? sha256(digestsIn(true).join()) : undefined;
  const isCode = (path: string): boolean => PROGRAM_FILE.test(path) || loaded.files.includes(path);
  const imports = [...digests.keys()].filter((path) => isCode(path) && !isInPackage(path) && !named.includes(path));
  for (const order of journal.has(OLD_VERSION) ? arrangements(imports.slice(0, MOST_ARRANGED)) : []) {
    const found = journal.find<LeagueVersion>(
      OLD_VERSION,
      digestOf(codeKey(fingerprint, seats, order), digestsIn(false), packages),
    );
    if (found.length > 0) return found;
  }
  return [];
}
