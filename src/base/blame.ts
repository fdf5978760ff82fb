// Whose doing an error is. Most runs just end, but a league leaves that entrant out and goes on.

/** Plain data, so that it can cross threads and queues beside its error. */
export interface Blame {
  /** It cannot be loaded or started; it hangs while loading; it ran out of time too often; its thread ran out of memory, or died. */
  kind: "broken" | "stuck" | "slow" | "memory" | "crash";
  /** For `memory` and `crash` these are only suspects, since entrants share threads. */
  entrants: number[];
  /** What it did, to follow its name. */
  reason: string;
  /** The decision that it was making. */
  fault?: { cause: string; position: unknown };
}

const blames = new WeakMap<object, Blame>();

/** Notes the blame for an error, and returns the error. */
export function blamed<E>(error: E, blame: Blame | undefined): E {
  if (blame && error instanceof Error) blames.set(error, blame);
  return error;
}

export function blameFor(error: unknown): Blame | undefined {
  return blames.get(error as object);
}
