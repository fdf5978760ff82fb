// One word that says which decision a thread is making, or 0. In a worker it lives in shared memory, where the
// main thread can see a decision that never ends. A guest's decisions count as part of whichever is under way.
let word: Int32Array = new Int32Array(1);
let beats = 0;

export function useHeartbeat(shared: Int32Array): void {
  word = shared;
}

export function beginDecision(entrant: number): void {
  if (entrant < 0) return;
  beats = (beats & 0x3fffff) + 1;
  word[0] = (beats << 8) | (entrant + 1);
}

/** Loading a strategy is watched too. It has no beat. */
export function beginLoading(entrant: number): void {
  word[0] = entrant + 1;
}

export function isLoading(heartbeat: number): boolean {
  return heartbeat < 256;
}

export function endDecision(entrant: number): void {
  if (entrant >= 0) word[0] = 0;
}

/** Whose decision a heartbeat belongs to, or −1. */
export function entrantOfHeartbeat(heartbeat: number): number {
  return (heartbeat & 255) - 1;
}
