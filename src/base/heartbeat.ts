// A few integers in shared memory that say which decision a thread is making. In a worker they are shared with the main
// thread, which can so see a decision that never ends. A player that another strategy calls has no entrant, and its time
// counts for the caller.

/** The decision under way, or 0. Its low byte is the entrant, from 1; the rest changes with every decision. */
export const BEAT = 0;
/** Where in its task the thread is: the game, the post or the position. */
export const PLACE = 1;
/** Where in that game: the turn, the throws left and the dice. */
export const STEP = 2;
/** The main thread copies a beat here when that decision has run out of time. */
export const OVERDUE = 3;
/** The number of the task under way. */
export const TASK = 4;
/** The megabytes that the thread holds. The main thread asks for a new figure by writing −1 here. */
export const MEMORY = 5;

/** A decision that did not end, so that its thread had to be stopped. When the task is run again, it is not asked. */
export interface Stall {
  entrant: number;
  place: number;
  step: number;
  /** Whether it ends the run, and not just its game. */
  fatal: boolean;
}

/** A decision that ran out of time. */
export class Timeout extends Error {
  readonly fatal: boolean;

  constructor(fatal: boolean) {
    super(`took longer than ${limit} s over one decision`);
    this.fatal = fatal;
  }
}

// A constant that is not exported, so that V8 compiles its address into each decision. It is wider than its six words
// so that no two threads write to one cache line. A web page may have no shared memory, and has no watchdog.
const shared = new Int32Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(128));
let beats = 0;
let stalls: readonly Stall[] = [];
let limit = 0;
let megabytesHeld = (): number => 0;

/** This thread's words, for the main thread to watch. `measure` gives the megabytes that it holds. */
export function shareHeartbeat(measure: () => number): Int32Array {
  megabytesHeld = measure;
  return shared;
}

/** `seconds` is the limit on one decision. */
export function beginTask(task: number, seconds: number, known: readonly Stall[]): void {
  shared[TASK] = task;
  shared[PLACE] = 0;
  limit = seconds;
  stalls = known;
}

export function markPlace(place: number): void {
  shared[PLACE] = place;
}

/** Throws a `Timeout` for a decision that is known to stall. */
export function beginDecision(entrant: number, turn: number, roll: number, rollsLeft: number): void {
  if (entrant < 0) return;
  const step = (turn << 21) | (rollsLeft << 18) | roll;
  beats = (beats & 0x3fffff) + 1;
  shared[STEP] = step;
  shared[BEAT] = (beats << 8) | (entrant + 1);
  if (stalls.length > 0) refuseStall(entrant, step);
  if (shared[MEMORY] < 0) shared[MEMORY] = megabytesHeld();
}

/** Starts the clock of the decision under way afresh. It is for the engine's own work that a decision happens to set off. */
export function renewDecision(): void {
  const beat = shared[BEAT];
  if (isLoading(beat) || shared[OVERDUE] === beat) return;
  beats = (beats & 0x3fffff) + 1;
  shared[BEAT] = (beats << 8) | (beat & 255);
}

function refuseStall(entrant: number, step: number): void {
  const stall = stalls.find(
    (known) => known.entrant === entrant && known.place === shared[PLACE] && known.step === step,
  );
  if (stall) throw new Timeout(stall.fatal);
}

/** Whether the decision under way has run out of time. Its answer then no longer counts. */
export function isOverdue(entrant: number): boolean {
  return (
    shared[OVERDUE] !== 0 &&
    entrant >= 0 &&
    shared[OVERDUE] === shared[BEAT] &&
    Atomics.exchange(shared, OVERDUE, 0) !== 0
  );
}

/** The seconds that a call which cannot be interrupted may take here, or undefined outside a decision. */
export function secondsAllowed(): number | undefined {
  return isLoading(shared[BEAT]) ? undefined : limit;
}

/** Loading a strategy is watched too. It counts as no decision. */
export function beginLoading(entrant: number): void {
  shared[BEAT] = entrant + 1;
}

export function isLoading(beat: number): boolean {
  return beat < 256;
}

export function endDecision(entrant: number): void {
  if (entrant >= 0) shared[BEAT] = 0;
}

/** Whose decision a beat belongs to, or −1. */
export function entrantOfBeat(beat: number): number {
  return (beat & 255) - 1;
}

/** The entrant that is deciding or loading on this thread, or −1. */
export function activeEntrant(): number {
  return entrantOfBeat(shared[BEAT]);
}
