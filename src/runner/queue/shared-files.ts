// Whether a worker plays with the same files as the run. Those that the run knows are compared when the worker joins. A strategy
// may open others as it plays, so a worker names those with each result, which counts only if the run has read the same.

import { basename, isAbsolute, sep } from "node:path";
import { InputError } from "../../base/errors.js";
import { type Fingerprint, isInPackage } from "../../bots/fingerprint.js";
import { type Chunk, type Executor, entrantsIn, type PlayedChunk } from "../job.js";

/** A file as machines name it to each other: by its path from the strategy's folder or, if it lies elsewhere, as `../NAME`. */
type SharedFile = { name: string; sha256: string };
type ExtraFile = SharedFile & { entrant: number };

/** A part of a chunk as a worker returns it. The first part names the files that the manifest lacks. */
type QueuedPart = PlayedChunk & { extraFiles?: ExtraFile[] };

/** An entrant's files on one machine, up to this moment. */
type FingerprintOf = (entrant: number) => Fingerprint;

const isInFolder = (path: string): boolean => !isAbsolute(path) && !path.includes("..") && !isInPackage(path);

export function filesOf({ files }: Fingerprint): SharedFile[] {
  return files.map(({ path, sha256 }) => ({
    name: isInFolder(path) ? path.replaceAll(sep, "/") : `../${basename(path)}`,
    sha256,
  }));
}

/** Looks for a file among another machine's: by its path or, since their folders may be laid out differently, by its last name. */
function compare({ name, sha256 }: SharedFile, others: readonly SharedFile[]): "same" | "different" | "unknown" {
  const namesakes = others.filter((other) => basename(other.name) === basename(name));
  const atSamePath = namesakes.filter((other) => other.name === name && isInFolder(name));
  const candidates = atSamePath.length > 0 ? atSamePath : namesakes;
  if (candidates.length === 0) return "unknown";
  return candidates.some((other) => other.sha256 === sha256) ? "same" : "different";
}

/** The name of a file of the worker's that the run has too, but with other contents. */
export function differingFile(runFiles: readonly SharedFile[], own: Fingerprint): string | undefined {
  return filesOf(own).find((file) => compare(file, runFiles) === "different")?.name;
}

function notTheSame(name: string): InputError {
  return new InputError(
    `its copy of ${name.replace("../", "")} is not the same as the run's: the file has changed, or is missing. Copy it from the run's machine.`,
  );
}

export function checkFiles(runFiles: readonly SharedFile[], own: Fingerprint): void {
  const name = differingFile(runFiles, own);
  if (name) throw notTheSame(name);
}

/** Adds to a worker's files those in the strategy's folder that the run has read and it has not, so that a missing one shows. */
export function expectFiles(runFiles: readonly SharedFile[], own: Fingerprint): Fingerprint {
  const read = filesOf(own);
  const unread = runFiles.filter((file) => compare(file, read) !== "same");
  // A confined entry can read no others, even if they are there.
  if (own.entrant.access === "confined" && unread.length > 0) throw notTheSame(unread[0].name);
  own.includeStored(unread.filter(({ name }) => isInFolder(name)).map(({ name, sha256 }) => ({ path: name, sha256 })));
  return own;
}

/** Returns a function that adds, to a worker's result for a chunk, the files that the run did not list. */
export function extraFileReporter(
  runFiles: readonly (readonly SharedFile[])[],
  fingerprintOf: FingerprintOf,
): (chunk: Chunk, parts: PlayedChunk[]) => QueuedPart[] {
  const listed = runFiles.map((files) => new Set(files.map(({ name, sha256 }) => name + sha256)));
  const extraFilesOf = (entrant: number): ExtraFile[] =>
    filesOf(fingerprintOf(entrant)).flatMap((file) =>
      listed[entrant].has(file.name + file.sha256) ? [] : { ...file, entrant },
    );
  return (chunk, [first, ...rest]) => [{ ...first, extraFiles: entrantsIn(chunk).flatMap(extraFilesOf) }, ...rest];
}

/** The queue, but if a worker's result rests on a file that the run has not read, the run plays that chunk itself. */
export function checkingExtraFiles(
  queue: Executor,
  playHere: Executor["play"],
  fingerprintOf: FingerprintOf,
  onNote: (note: string) => void,
): Executor {
  const compareHere = (file: ExtraFile): string => compare(file, filesOf(fingerprintOf(file.entrant)));
  const play = async (chunk: Chunk): Promise<PlayedChunk[]> => {
    const parts: QueuedPart[] = await queue.play(chunk);
    const unverified = parts[0].extraFiles?.find((file) => compareHere(file) !== "same");
    if (!unverified) return parts;
    const ownParts = await playHere(chunk);
    if (compareHere(unverified) !== "same")
      onNote(
        `${basename(unverified.name)} may not be the same on a worker as here, so the games that rest on it are played here. Give both machines the same files.`,
      );
    return ownParts;
  };
  return { size: () => queue.size(), play };
}
