import { Random, seedKey } from "../dice/random.js";

/** Where `random()` draws from. */
export interface Stream {
  fraction(): number;
}

// One decision is made at a time on a thread, so the stream behind `random()` can be the thread's.
// That lets a worker put it behind `Math.random` as well.
// A `recorder` is no stream, because a second kind of stream would keep V8 from inlining every draw.
const current: { stream: Stream; drawn: boolean; recorder: (() => number) | undefined } = {
  stream: { fraction: Math.random },
  drawn: false,
  recorder: undefined,
};

/** Gives the next decisions their own stream. */
export function setRandomStream(stream: Stream): void {
  current.stream = stream;
  current.drawn = false;
}

/** Makes a decision, and adds all that `random()` gives it to `draws`. With `replayed`, it gives those numbers instead. */
export function recordingDraws<T>(decide: () => T, draws: number[], replayed?: readonly number[]): T {
  const outer = current.recorder;
  const recorder = (): number => {
    // A stream may itself call `random()`.
    current.recorder = outer;
    draws.push(replayed ? (replayed[draws.length] ?? 0) : random());
    current.recorder = recorder;
    return draws[draws.length - 1];
  };
  current.recorder = recorder;
  try {
    return decide();
  } finally {
    current.recorder = outer;
  }
}

/**
 * Runs `decide` on a host program's thread with `Math.random` patched to the seeded `random()`, and restores both
 * afterwards. `fraction` is an optional source of numbers, which may itself call `random()`.
 */
export function withStrategyRandom<T>(decide: () => T, fraction?: () => number): T {
  const { stream: outer, drawn } = current;
  const native = Math.random;
  const inner = {
    fraction(): number {
      current.stream = outer;
      const value = fraction?.() ?? 0;
      current.stream = inner;
      return value;
    },
  };
  if (fraction) current.stream = inner;
  Math.random = random;
  try {
    return decide();
  } finally {
    current.stream = outer;
    current.drawn = drawn || (current.drawn && fraction !== undefined);
    Math.random = native;
  }
}

/** On a pool thread, the state of the stream, from which another process can draw the same numbers. */
export function streamState(): number[] {
  return (current.stream as Random).state;
}

/** Goes on from where another process has drawn to. That counts as a draw here, and leaves the stream alone if draws are being replayed. */
export function continueStream(state: ArrayLike<number>): void {
  const before = streamState();
  random();
  if (streamState().some((word, at) => word !== before[at])) (current.stream as Random).state = state;
}

/** The stream for a decision that is made on its own, outside a tournament. */
export function decisionStream(seed: string): Stream {
  return new Random(seedKey(seed, "decision"));
}

/** What a strategy calls: a number from 0 up to 1. */
export function random(): number {
  current.drawn = true;
  // The plus tells V8 that both are numbers, so that it boxes neither.
  return current.recorder ? +current.recorder() : current.stream.fraction();
}

/** Whether `random` has been called since `drawFrom`. */
export function hasDrawn(): boolean {
  return current.drawn;
}
