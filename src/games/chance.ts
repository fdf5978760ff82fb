import { Random, seedKey } from "../dice/random.js";

/** Where `random()` draws from. */
export interface Stream {
  fraction(): number;
}

// One decision is made at a time on a thread, so the stream behind `random()` can be the thread's.
// That lets a worker put it behind `Math.random` as well.
const current: { stream: Stream; drawn: boolean } = { stream: { fraction: Math.random }, drawn: false };

/** Gives the next decisions their own stream. */
export function drawFrom(stream: Stream): void {
  current.stream = stream;
  current.drawn = false;
}

/** Makes some decisions with `random()` and `Math.random` drawing from a stream, then puts back what was there. */
export function drawingFrom<T>(stream: Stream, decide: () => T): T {
  const before = current.stream;
  const native = Math.random;
  // The stream may itself call either of them, as when a strategy hands its own `random` on.
  const outer = (): number => {
    current.stream = before;
    try {
      return stream.fraction();
    } finally {
      current.stream = inner;
    }
  };
  const inner = { fraction: outer };
  const { drawn } = current;
  current.stream = inner;
  Math.random = random;
  try {
    return decide();
  } finally {
    current.stream = before;
    current.drawn ||= drawn;
    Math.random = native;
  }
}

/** Does work that sets streams of its own, then puts back the one that was there. */
export function keepingStream<T>(work: () => T): T {
  const before = { ...current };
  const native = Math.random;
  Math.random = random;
  try {
    return work();
  } finally {
    Object.assign(current, before);
    Math.random = native;
  }
}

/** The stream for a decision that is made on its own, outside a tournament. */
export function decisionStream(seed: string): Stream {
  return new Random(seedKey(seed, "decision"));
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
