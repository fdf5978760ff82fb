import { availableParallelism } from "node:os";
import { option } from "../../base/errors.js";
import type { ProgressOptions } from "../../base/progress.js";
import type { WorkOptions } from "../../runs/request.js";
import { parseCount, parseNumber } from "../../text/numbers.js";

/** How work is done, once the options are read. */
export interface Work extends ProgressOptions {
  workers: number;
  /** Seconds for one decision. */
  timeout: number;
  /** Seconds for a file to load, or a program to give its first answer. */
  startup: number;
  maxTimeouts: number;
}

const MAX_WORKERS = 256;

export function readWork(options: WorkOptions): Work {
  const { workers, startup, maxTimeouts, signal, onProgress, onNote } = options;
  const timeout = parseNumber(option("timeout"), options.timeout ?? 10, 0.05, 86400);
  return {
    workers: parseCount(option("workers"), workers ?? Math.min(MAX_WORKERS, availableParallelism()), 1, MAX_WORKERS),
    timeout,
    startup: startup === undefined ? Math.max(60, timeout + 5) : parseNumber(option("startup"), startup, 0.05, 86400),
    maxTimeouts: parseCount(option("maxTimeouts"), maxTimeouts ?? 3, 0, 1e9),
    signal,
    onProgress,
    onNote,
  };
}
