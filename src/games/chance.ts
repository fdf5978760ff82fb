import { Generator } from "../dice/generator.js";

// One decision is made at a time on a thread, so the stream behind `random()` can be the thread's.
// That lets a worker put it behind `Math.random` as well.
const current = { stream: new Generator([1, 2, 3, 4]), drawn: false };

/** Gives the next decisions their own stream. */
export function drawFrom(stream: Generator): void {
  current.stream = stream;
  current.drawn = false;
}

/** What a strategy calls: a number from 0 up to 1. */
export function random(): number {
  current.drawn = true;
  return current.stream.fraction();
}

/** Whether `random` has been called since `drawFrom`. */
export function hasDrawn(): boolean {
  return current.drawn;
}
