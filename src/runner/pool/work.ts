import { availableParallelism } from "node:os";
import type { ProgressOptions } from "../../base/progress.js";

/** How work is done: on how many threads, within which limits, and who is told of it. */
export interface WorkOptions extends ProgressOptions {
  workers: number;
  /** Seconds for one decision. */
  timeout: number;
  /** Seconds for a file to load, or a program to give its first answer. */
  startup: number;
  maxTimeouts: number;
}

export const MAX_WORKERS = 256;

/** Fills in the defaults. */
export function workOptionsOf(options: Partial<WorkOptions>): WorkOptions {
  const { workers = Math.min(MAX_WORKERS, availableParallelism()), timeout = 10, maxTimeouts = 3 } = options;
  const { startup = Math.max(60, timeout + 5), signal, onProgress, onNote } = options;
  return { workers, timeout, startup, maxTimeouts, signal, onProgress, onNote };
}
