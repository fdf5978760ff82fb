// A tip is a rule that can be played. Its sentence is made from the same parts that play it.

import { type MoveFormatter, TERMINAL_FORMAT } from "../games/board.js";
import type { Game } from "../games/game.js";
import { type Fact, holds } from "./facts.js";
import { NO_MOVE, type TipMove, UPPER_GROUP } from "./moves.js";
import type { Situation } from "./situation.js";

/** It applies where all of `when` holds, none of `unless` does, and its move can be made. */
export type Tip = { when: Fact[]; unless: Fact[]; move: TipMove };

/** A tip's move, or `NO_MOVE` if it does not apply. */
export function moveOf({ when, unless, move }: Tip, situation: Situation): number {
  if (move.step !== situation.step) return NO_MOVE;
  for (let at = 0; at < when.length; at++) if (!holds(when[at], situation)) return NO_MOVE;
  for (let at = 0; at < unless.length; at++) if (holds(unless[at], situation)) return NO_MOVE;
  return move.choose(situation);
}

/** The place of the first tip that applies, or −1. */
export function firstTip(tips: readonly Tip[], situation: Situation): number {
  return tips.findIndex((tip) => moveOf(tip, situation) !== NO_MOVE);
}

/** Puts the holes and ranks that are in braces as a reader is to see them. */
export function spell(text: string, game: Game, words: MoveFormatter = TERMINAL_FORMAT): string {
  return text.replace(/\{(.+?)\}/g, (_, id) => words.hole(id, game));
}

export const clauseOfFact = ({ feature, level }: Fact): string => feature.words(level);

const VERBS = ["have", "can", "would"];

/**
 * Joins clauses. Those that begin with "you" come last and say it once, as they do a verb that they all share. "Would" is
 * repeated, since a clause without it would read as an instruction.
 */
function joined(clauses: readonly string[], conjunction: string): string {
  const own = clauses.filter((clause) => clause.startsWith("you ")).map((clause) => clause.split(" "));
  own.sort((a, b) => VERBS.indexOf(a[1]) - VERBS.indexOf(b[1]));
  const shared = (at: number): number =>
    at === 0 ? 0 : own.every(([, verb]) => verb === own[0][1] && verb !== "would") ? 2 : 1;
  const parts = [
    ...clauses.filter((clause) => !clause.startsWith("you ")),
    ...own.map((words, at) => words.slice(shared(at)).join(" ")),
  ];
  return [parts.slice(0, -1).join(", "), parts.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

export const briefWords = ({ words }: TipMove): string => words.replace(UPPER_GROUP, "that group");

/** The sentence, with its holes and ranks still in braces. */
export function templateOf({ when, unless, move }: Tip): string {
  const HAVE = "you have ";
  const clauses = when.map(clauseOfFact);
  const things = clauses.filter((clause) => clause.startsWith(HAVE)).map((clause) => clause.slice(HAVE.length));
  const others = clauses.filter((clause) => !clause.startsWith(HAVE));
  const text = [
    things.length > 0 && `with ${joined(things, "and")}`,
    others.length > 0 && `if ${joined(others, "and")}`,
    things.some((thing) => thing.endsWith("whose upper hole is open")) ? briefWords(move) : move.words,
    unless.length > 0 && `unless ${joined(unless.map(clauseOfFact), "or")}`,
  ]
    .filter(Boolean)
    .join(", ");
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}
