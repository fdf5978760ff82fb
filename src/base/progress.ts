import { Interrupted } from "./errors.js";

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

const PAUSE_EVERY_MS = 40;

export function checkSignal({ signal }: ProgressOptions): void {
  if (signal?.aborted) throw new Interrupted("Interrupted.");
}

/** A function to await between the steps of long work. Now and then it lets events in, and stops if aborted. */
export function pacer(work: ProgressOptions): () => Promise<void> {
  let pausedAt = performance.now();
  return async () => {
    if (performance.now() - pausedAt > PAUSE_EVERY_MS) {
      await new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
      pausedAt = performance.now();
    }
    checkSignal(work);
  };
}
