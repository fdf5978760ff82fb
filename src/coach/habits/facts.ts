// A decision is described by facts that a player would use: some about its situation, and some about each of two
// moves. The description is a string with a character for each fact that holds, so it is small, and serves as a key.

import { listOf } from "../../base/lists.js";
import { type Game, perGame } from "../../games/game.js";
import { type MoveFact, moveFactsOf } from "./move-facts.js";
import type { Step } from "./moves.js";
import { SITUATIONS, type Situation } from "./situations.js";

const FIRST = 0x100;
/** A fact about the better move has a character this far beyond that of the same fact about the move played. */
export const BETTER = 0x100;
/** Every fact's number is below this. */
export const FACT_COUNT = 2 * BETTER;

export const codeOf = (number: number): string => String.fromCharCode(FIRST + number);
export const numbersIn = (facts: string): number[] => listOf(facts.length, (at) => facts.charCodeAt(at) - FIRST);

/** A game's facts, by their numbers. Situations come first. */
export const factsOf = perGame((game: Game): readonly (Situation | MoveFact)[] => [
  ...SITUATIONS,
  ...moveFactsOf(game),
]);

export const isSituation = (number: number): boolean => number < SITUATIONS.length;
export const isBetterMoveFact = (number: number): boolean => number >= BETTER;
export const sameMove = (a: number, b: number): boolean =>
  !isSituation(a) && !isSituation(b) && isBetterMoveFact(a) === isBetterMoveFact(b);
/** The same fact about the other move. */
export const mirrorOf = (number: number): number => number ^ BETTER;

/** Encodes the facts that are true as a string, one character for each. `first` is the id of `facts[0]`. */
export function encodeTrueFacts<Scene>(
  facts: readonly { holds(scene: Scene): boolean }[],
  scene: Scene,
  first: number,
): string {
  const codes: number[] = [];
  for (let at = 0; at < facts.length; at++) if (facts[at].holds(scene)) codes.push(FIRST + first + at);
  return String.fromCharCode(...codes);
}

/** Facts about the move played, as facts about the better one. */
export function asBetter(facts: string): string {
  const codes: number[] = [];
  for (let at = 0; at < facts.length; at++) codes.push(facts.charCodeAt(at) + BETTER);
  return String.fromCharCode(...codes);
}

/** A kind of mistake: those that have all of some facts, and lack one, by which the two moves differ. */
export interface Habit {
  step: Step;
  has: string;
  lacks: string;
  /** The facts that its sentence states. The others follow from these. */
  says: string;
  /** Facts that its sentence adds, though they hold only for most of its cost. */
  usually: string;
  /** If it is one half of a bias, the words for the whole. */
  bias?: string;
}

export function fits({ has, lacks }: Habit, facts: string): boolean {
  for (let at = 0; at < has.length; at++) if (!facts.includes(has[at])) return false;
  return lacks === "" || !facts.includes(lacks);
}
