import { availableParallelism, totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";

/** In bytes: the machine's memory, or a container's share of it. */
export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

/** The bytes that a thread may spend on its policy cache. The upper limit keeps a run on one worker under 200 MB. */
export function policyCacheBytes(): number {
  return Math.floor(Math.min(42 * 2 ** 20, machineMemory() / (8 * availableParallelism())));
}

/** What this thread's JavaScript holds, buffers included. */
export function bytesHeld(): number {
  const { total_heap_size, external_memory } = getHeapStatistics();
  return total_heap_size + external_memory;
}
