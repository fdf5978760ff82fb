// Whether an entrant is the same as one whose results are in the journal. It is, if its files are unchanged and it
// makes the same moves in a trial. The trial shows what no file does, such as a change in a variable or in a container.

import { RunError } from "../base/errors.js";
import { sum } from "../base/lists.js";
import type { Entrant } from "../bots/entrant.js";
import type { FileUse } from "../bots/file-use.js";
import { Fingerprint } from "../bots/fingerprint.js";
import { digestOf, type FileDigest } from "../files/digest.js";
import { type Chunk, type PlayedChunk, playsPerUnit, unitsIn } from "./job.js";
import type { Journal } from "./journal.js";

/** One way that an entrant has been seen to play. Its results are kept under `id`. */
export interface EntrantVersion {
  type: "version";
  key: string;
  id: string;
  files: FileDigest[];
  /** A digest of its play in the trial. */
  moves: string;
  /** Set if it does not play the same way twice. Its files alone then tell whether it has changed. */
  varies?: boolean;
  /** Outside a league, the trial is the first chunks that it played in the run, so it costs nothing until the run is resumed. */
  trial?: Chunk[];
}

/** A trial that lost a game on time is `late`. That may be the machine's doing, so it proves no change. */
export type TrialResult = { moves: string; late: boolean };

/** Outside a league, a trial grows until it has this many games or turns. */
const MIN_TRIAL = { games: 64, turns: 2000 };

/** Plays an entrant's trial, twice if need be, and finds it among the versions whose files are unchanged. */
export async function identifyVersion<Known extends EntrantVersion, Result extends TrialResult>(
  known: readonly Known[],
  playTrial: (first?: Result) => Promise<Result>,
): Promise<{ version?: Known; trial: Result; varies: boolean }> {
  const matching = ({ moves }: Result): Known | undefined => known.findLast((version) => version.moves === moves);
  const first = await playTrial();
  const second = matching(first) ? first : await playTrial(first);
  const varies = !first.late && !second.late && first.moves !== second.moves;
  const inconclusive = varies || known.at(-1)?.varies || (first.late && second.late);
  const version = matching(second) ?? (inconclusive ? known.at(-1) : undefined);
  return { version, trial: first.late ? second : first, varies };
}

/** An entrant's file was saved over, and may since have been read again. What it had just played is not stored. */
export class EntrantChanged extends RunError {}

/** An entrant with its files, and the version that it has been found to be. */
export class TrackedEntrant {
  readonly fingerprint: Fingerprint;
  version: EntrantVersion | undefined;
  /** The version as the journal has it. */
  private savedJson: string | undefined;

  constructor(entrant: Entrant) {
    this.fingerprint = new Fingerprint(entrant);
  }

  /** Takes a version, with the files that it is known to use. */
  adopt(version: EntrantVersion): void {
    this.fingerprint.includeStored(version.files);
    this.version = version;
  }

  /** Makes a chunk that has just been played part of its trial, unless that is long enough. */
  extendTrial(chunk: Chunk, played: PlayedChunk): void {
    const { version } = this;
    if (!version?.trial || sum(version.trial.map(unitsIn)) * playsPerUnit(chunk) >= MIN_TRIAL[chunk.kind]) return;
    version.trial.push(chunk);
    version.moves = digestOf(version.moves, played.tally);
  }

  /**
   * Stores its version, if that is new or it has used more files. This comes before any result that rests on those. A file may be
   * edited while it plays, as long as it is not read again; `strict` allows no edit at all, unless it runs on a snapshot.
   */
  save(journal: Journal, use: FileUse, strict = false): void {
    const { fingerprint, version } = this;
    const { files } = fingerprint.include(use);
    if (fingerprint.hasReadAnEdit(use) || (strict && !use.snapshot && fingerprint.isOutdated()))
      throw new EntrantChanged(
        `${fingerprint.entrant.text} has changed while it was being played. Put it back as it was, or start a new run.`,
      );
    if (!version) return;
    const json = JSON.stringify({ ...version, files });
    this.savedJson ??= JSON.stringify(
      journal.find<EntrantVersion>("version", version.key).findLast(({ id }) => id === version.id),
    );
    if (json !== this.savedJson) journal.add({ ...version, files });
    this.savedJson = json;
  }
}
