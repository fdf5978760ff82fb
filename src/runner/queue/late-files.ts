// A strategy may first open a file in the middle of play. On a queue that happens on a worker, which may have another copy
// of it. So a worker names such files with each result, and the result counts only if the run has read the same files itself.

import { basename } from "node:path";
import { range } from "../../base/lists.js";
import type { Fingerprint } from "../../bots/fingerprint.js";
import { type Chunk, type Executor, entrantsIn, type PlayedChunk } from "../job.js";

type LateFile = { entrant: number; name: string; sha256: string };

/** A part of a chunk as a worker returns it. The first part names the late files. */
type QueuedPart = PlayedChunk & { lateFiles?: LateFile[] };

/** An entrant's files on one machine, up to this moment. */
type FingerprintOf = (entrant: number) => Fingerprint;

/** For a worker whose entrants have just started. Returns what adds to a chunk's result the files that they have read since. */
export function lateFileReporter(
  entrants: number,
  fingerprintOf: FingerprintOf,
): (chunk: Chunk, parts: PlayedChunk[]) => QueuedPart[] {
  const atStart = range(entrants).map((entrant) => new Set(fingerprintOf(entrant).digests.keys()));
  const lateFilesOf = (entrant: number): LateFile[] =>
    [...fingerprintOf(entrant).digests].flatMap(([path, sha256]) =>
      atStart[entrant].has(path) ? [] : { entrant, name: basename(path), sha256 },
    );
  return (chunk, [first, ...rest]) => [{ ...first, lateFiles: entrantsIn(chunk).flatMap(lateFilesOf) }, ...rest];
}

/** The queue, but a chunk that rests on a file which the run has not read is played again by the run, which then reads its own copy. */
export function checkingLateFiles(
  queue: Executor,
  playHere: Executor["play"],
  fingerprintOf: FingerprintOf,
  onNote: (note: string) => void,
): Executor {
  const ownDigests = ({ entrant, name }: LateFile): string[] =>
    [...fingerprintOf(entrant).digests].flatMap(([path, sha256]) => (basename(path) === name ? sha256 : []));
  const isUnknown = (file: LateFile): boolean => !ownDigests(file).includes(file.sha256);
  const play = async (chunk: Chunk): Promise<PlayedChunk[]> => {
    const parts: QueuedPart[] = await queue.play(chunk);
    const { lateFiles = [] } = parts[0];
    if (!lateFiles.some(isUnknown)) return parts;
    const ownParts = await playHere(chunk);
    for (const file of lateFiles.filter(isUnknown))
      if (ownDigests(file).length > 0)
        onNote(
          `A worker's copy of ${file.name} is not the same as the run's, so its games are played here. Copy the run's to it.`,
        );
    return ownParts;
  };
  return { size: () => queue.size(), play };
}
