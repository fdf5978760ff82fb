// One word that says which decision a thread is making, or 0. In a worker it lives in shared memory, where the
// main thread can see a decision that never ends.
let word: Int32Array = new Int32Array(1);
let beats = 0;

export function usePulse(shared: Int32Array): void {
  word = shared;
}

export function beginDecision(entrant: number): void {
  beats = (beats & 0x3fffff) + 1;
  word[0] = (beats << 8) | (entrant + 1);
}

/** Loading a strategy is watched too. Its pulse has no beat. */
export function beginLoading(entrant: number): void {
  word[0] = entrant + 1;
}

export function isLoading(pulse: number): boolean {
  return pulse < 256;
}

export function endDecision(): void {
  word[0] = 0;
}

/** Whose decision a pulse belongs to, or −1. */
export function entrantOfPulse(pulse: number): number {
  return (pulse & 255) - 1;
}
