import { availableParallelism, totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { MAX_PLAYERS } from "../../games/objective.js";

/** In bytes: the machine's memory, or a container's share of it. */
export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

/** The bytes that a thread may spend on its policy cache. The upper limit keeps a run on one worker under 200 MB. */
export function policyCacheBytes(): number {
  return Math.floor(Math.min(42 * 2 ** 20, machineMemory() / (8 * availableParallelism())));
}

/** Tables are played in such an order that this many entrants at a time meet all the others, and so need be started seldom. */
export const ENTRANTS_AT_A_TIME = 20;
const PROCESS_BYTES = 32 * 2 ** 20;

/** The group that a table is played with, which is that of its first entrant. */
export function groupOf(entrants: readonly number[]): number {
  return Math.floor(Math.min(...entrants) / ENTRANTS_AT_A_TIME);
}

/** How many of a contest's entrants a thread keeps running. They may take half the machine's memory, and a whole table always fits. */
export function processesPerThread(): number {
  const fitting = Math.floor(machineMemory() / (2 * availableParallelism() * PROCESS_BYTES));
  return Math.max(MAX_PLAYERS + 1, Math.min(ENTRANTS_AT_A_TIME + 4, fitting));
}

/** What this thread's JavaScript holds, buffers included. */
export function bytesHeld(): number {
  const { total_heap_size, external_memory } = getHeapStatistics();
  return total_heap_size + external_memory;
}
