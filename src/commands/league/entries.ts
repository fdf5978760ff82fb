// What a league's journal holds about its entrants, and the keys that it is held under. No key has a path in it, so the files may be moved.

import { basename } from "node:path";
import { range } from "../../base/lists.js";
import { fileOf } from "../../bots/entrant.js";
import { commandFiles, type Fingerprint } from "../../bots/fingerprint.js";
import { type BuiltInName, REVISIONS } from "../../contract/built-in-names.js";
import { digestFile, digestOf, type FileDigest } from "../../files/digest.js";
import type { StoredFault } from "../../runner/job.js";
import type { EntrantVersion } from "../../runner/versions.js";

export interface LeagueVersion extends EntrantVersion {
  /** How many sets its trial has, how long each took, and which release played them. */
  sets: number;
  secondsPerSet: number;
  release: string;
  /** What its strategy calls itself. */
  own?: string;
  /** Set if nothing but its files can change its play, so that this release need not load it again to tell. */
  selfContained?: boolean;
  /** Set if its trial was played confined. While it stays confined, only its files can change its play, so it needs no further trial. */
  confined?: boolean;
  /** What its tables' dice follow from. A version that goes back to release 1.2 has none, and its trial has that release's dice. */
  diceLabel?: string;
}

/** Why an entrant was benched. It holds while the `limits` on time and the `files` stay as they were. */
export interface Benching {
  type: "benched";
  key: string;
  limits: number[];
  files: FileDigest[];
  own?: string;
  reason: string;
  faults: StoredFault[];
  /** Set if it was benched for forfeiting its first games. */
  forfeits?: true;
}

export const digestsOf = (paths: readonly string[]): string[] => paths.map((path) => digestFile(path).sha256);

/** A digest of all that is known of an entrant before it is loaded. `more` are the digests of further files. */
export function codeKey(
  { entrant, named, digests }: Fingerprint,
  seats: number,
  more: readonly string[] = [],
  kind = entrant.kind,
): string {
  const { target, options } = entrant;
  const file = fileOf(entrant);
  const what = kind === "built-in" ? [target, REVISIONS[target as BuiltInName]] : file ? basename(file) : target;
  return digestOf(kind, what, Object.entries(options).sort(), seats, [
    ...named.map((path) => digests.get(path)),
    ...more,
  ]);
}

/** What an entrant adds to the key of its tables' dice. It is the same confined or trusted, and does not depend on the trial. */
export function diceLabelOf({ entrant, own, files }: Fingerprint): string {
  return digestOf(fileOf(entrant) ? "" : entrant.target, Object.entries(entrant.options).sort(), own ?? files);
}

/** The entrant's key together with its interpreter and confinement. Those can get it benched without changing how it plays. */
export function benchingKey(fingerprint: Fingerprint, seats: number): string {
  const { entrant } = fingerprint;
  const runner = entrant.script && [entrant.target, digestsOf(commandFiles(entrant))];
  return digestOf(codeKey(fingerprint, seats), entrant.access === "trusted" ? [runner, "trusted"] : runner);
}

/** Between two, who is named first makes no difference, so they sit in the order of their ids. At a larger table, the seating follows from the order. */
export function seatingOf(ids: readonly string[]): number[] {
  return ids.length === 2 && ids[1] < ids[0] ? [1, 0] : range(ids.length);
}
