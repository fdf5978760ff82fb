import type { Packed } from "../dice/packed.js";

/** What a player decides: the dice to keep, where all of them means standing, or a hole by its index. */
export type Choice = { keep: Packed } | { hole: number };
/** The dice as they lie `after` so many throws. */
export type DiceAfterThrow = { lying: Packed; after: number };
/** A score in the hole with this index. `joker` tells a roll that earns the joker's bonus from one that scores the same. */
export type Scored = { scored: number; score: number; joker: boolean };
/**
 * With real dice, people need not enter every step. A partial entry skips throws that nobody typed, and gives only the dice
 * or the score that they led to.
 */
export type PartialEntry = DiceAfterThrow | Scored;
/** A move in the engine's own terms. A throw gives the whole roll, kept dice included. */
export type Action = { roll: Packed } | Choice | PartialEntry;

export type WrittenScore = { hole: string; score: number; bonus: number };
/** How a turn ended, in the words of a record. */
export type Outcome = WrittenScore | { hand: string; score?: undefined; bonus?: undefined };

/** A turn as it was played. It has an outcome once it is finished. */
export interface PlayedTurn {
  readonly seat: number;
  readonly actions: readonly Action[];
  readonly outcome?: Outcome;
  /** What its throws brought the mover, if that is known because the mover played by the judge's own equities. */
  luck?: number;
}

export function sameChoice(a: Choice, b: Choice): boolean {
  return "keep" in a ? "keep" in b && a.keep === b.keep : "hole" in b && a.hole === b.hole;
}

export function isChoice(action: Action | undefined): action is Choice {
  return action !== undefined && ("keep" in action || "hole" in action);
}

export function isPartialEntry(action: Action): action is PartialEntry {
  return "lying" in action || "scored" in action;
}

/** All the dice after each throw that is known. */
export function throwsOf({ actions }: PlayedTurn): Packed[] {
  const known = actions.filter((action) => "roll" in action || "lying" in action);
  return known.map((action) => ("roll" in action ? action.roll : action.lying));
}

/** The dice set aside after each throw. A stand is among them. */
export function keepsIn({ actions }: PlayedTurn): Packed[] {
  return actions.flatMap((action) => ("keep" in action ? action.keep : []));
}

/** The hole or rank that a turn ended in. */
export function endedIn(outcome: Outcome): string {
  return "hand" in outcome ? outcome.hand : outcome.hole;
}
