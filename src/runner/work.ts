import { availableParallelism } from "node:os";
import { Interrupted } from "../input/errors.js";
import { parseCount, parseNumber } from "../input/numbers.js";

export interface Progress {
  /** What is being counted: turns, games, or a card's states. */
  unit: string;
  done: number;
  total: number;
  /** In a match, the log-likelihood ratio so far. The test ends at ±2.94. */
  llr?: number;
  /** A few words on how it is going. */
  status?: string;
}

/** How work is done. None of it changes a result. */
export interface WorkOptions {
  /** The default is one for each core. */
  workers?: number | string;
  /** Seconds that one decision may take. The default is 10. */
  timeout?: number | string;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Told of faults, and of anything else that the command prints to standard error. */
  onNote?: (note: string) => void;
}

const MAX_WORKERS = 256;

export function workerCount({ workers }: WorkOptions): number {
  return parseCount("--workers", workers ?? Math.min(MAX_WORKERS, availableParallelism()), 1, MAX_WORKERS);
}

export function timeoutOf({ timeout }: WorkOptions): number {
  return parseNumber("--timeout", timeout ?? 10, 0.05, 86400);
}

/** Lets signals and timers in during long work on this thread, and stops it if it has been aborted. */
export async function breathe({ signal }: WorkOptions): Promise<void> {
  await new Promise((resolve) => setImmediate(resolve));
  if (signal?.aborted) throw new Interrupted("Interrupted.");
}
