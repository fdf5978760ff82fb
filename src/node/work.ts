import { availableParallelism } from "node:os";
import { option } from "../input/errors.js";
import { parseCount, parseNumber } from "../input/numbers.js";
import type { Watching } from "../input/watching.js";
import type { WorkOptions } from "../runs/request.js";

/** How work is done, once the options are read. */
export interface Work extends Watching {
  workers: number;
  /** Seconds for one decision. */
  timeout: number;
}

const MAX_WORKERS = 256;

export function readWork({ workers, timeout, signal, onProgress, onNote }: WorkOptions): Work {
  return {
    workers: parseCount(option("workers"), workers ?? Math.min(MAX_WORKERS, availableParallelism()), 1, MAX_WORKERS),
    timeout: parseNumber(option("timeout"), timeout ?? 10, 0.05, 86400),
    signal,
    onProgress,
    onNote,
  };
}
