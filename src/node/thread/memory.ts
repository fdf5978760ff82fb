import { availableParallelism, totalmem } from "node:os";

/** In bytes: the machine's memory, or a container's share of it. */
export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

/** The bytes that a thread may spend on its playbook. The most holds the states of nine turns in ten of Yatzy. */
export function playbookRoom(): number {
  return Math.floor(Math.min(64 * 2 ** 20, machineMemory() / (8 * availableParallelism())));
}
