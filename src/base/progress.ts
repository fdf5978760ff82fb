import { Interrupted } from "./errors.js";
import { sum } from "./lists.js";

declare global {
  /** Declared so that our types check in a program that has neither the DOM's nor Node's. Where it has, this adds nothing. */
  interface AbortSignal {
    readonly aborted: boolean;
  }
}

export interface Progress {
  /** What is being counted: turns, games, or a card's states. */
  unit: string;
  done: number;
  total: number;
  /** In a match, the log-likelihood ratio so far. */
  llr?: number;
  /** A few words on how it is going. */
  status?: string;
}

/** How a caller follows long work, and stops it. */
export interface ProgressOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Told of faults, and of anything else that the command prints to standard error. */
  onNote?: (note: string) => void;
}

export const PROGRESS_OPTIONS = ["signal", "onProgress", "onNote"];
const PAUSE_EVERY_MS = 40;

export function checkSignal({ signal }: ProgressOptions): void {
  if (signal?.aborted) throw new Interrupted("Interrupted.");
}

/** A function to await between the steps of long work. Now and then it lets events in, and stops if aborted. */
export function createYielder(work: ProgressOptions): () => Promise<void> {
  let pausedAt = performance.now();
  return async () => {
    if (performance.now() - pausedAt > PAUSE_EVERY_MS) {
      await new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
      pausedAt = performance.now();
    }
    checkSignal(work);
  };
}

/**
 * Starts the work on some pieces, up to `together` at a time, and gives the results in the pieces' order. So what is
 * made of them does not depend on which ends first.
 */
export async function* mapInOrder<Piece, Result>(
  pieces: Iterable<Piece>,
  start: (piece: Piece) => Result | Promise<Result>,
  together: () => number,
): AsyncGenerator<[Result, Piece]> {
  const ahead: Promise<[Result, Piece]>[] = [];
  for (const piece of pieces) {
    const started = (async (): Promise<[Result, Piece]> => [await start(piece), piece])();
    // It may fail before its turn comes to be awaited, or after the work has stopped.
    started.catch(() => {});
    ahead.push(started);
    while (ahead.length >= together()) yield ahead.shift() as Promise<[Result, Piece]>;
  }
  yield* ahead;
}

/** Solves layers of pieces, each of which rests on the layer before: one by one, or on threads a layer at a time. */
export async function inLayers<Piece>(
  layers: readonly (readonly Piece[])[],
  solve: (piece: Piece) => void | Promise<void>,
  work: ProgressOptions & { onThreads: boolean; unit: string; sizeOf(piece: Piece): number },
): Promise<void> {
  const total = sum(layers.flat().map(work.sizeOf));
  const pause = createYielder(work);
  let done = 0;
  for (const layer of layers) {
    for await (const [, piece] of mapInOrder(layer, solve, () => (work.onThreads ? layer.length : 1))) {
      done += work.sizeOf(piece);
      work.onProgress?.({ unit: work.unit, done, total });
      await pause();
    }
  }
}

/** Work that is done elsewhere, and may never answer. When it fails, so does all that waits for it, now and to come. */
export class FailureLatch {
  failure: Error | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  fail(error: Error): void {
    this.failure ??= error;
    for (const reject of this.waiting) reject(this.failure);
  }

  /** Settles as `work` does, unless this fails first. */
  guard<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      this.waiting.add(reject);
      work.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }
}
