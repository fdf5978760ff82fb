import { InputError } from "../base/errors.js";
import { keepsOf } from "../dice/keeps.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { type GameOrId, gameFrom, objectiveOf, perGame, requireCard } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { finalChances, type SolvedTurn, solveTurn } from "./turn.js";

const known = perGame((card: Scorecard) => ({
  holds: card.holes.map((): number[] => []),
  gains: card.holes.map((): Float64Array[] => []),
  pars: [] as number[],
}));

/** One turn spent on a hole, for the best mean of `worthOf(score)`. */
export function turnOn(card: Scorecard, hole: number, worthOf = (score: number): number => score): SolvedTurn {
  const worth = (roll: Packed, unused: number): number => worthOf(card.scoreAt(hole, roll, unused));
  return solveTurn(card.dice, card.rules.rolls, worth, card.countsThrows);
}

/** The chance of each score in such a turn. */
export function scoresOn(card: Scorecard, hole: number): Map<number, number> {
  const { rolls } = keepsOf(card.dice);
  const ends = finalChances(card.dice, card.rules.rolls, turnOn(card, hole).bestKeep, NO_DICE, card.countsThrows);
  const chances = new Map<number, number>();
  for (const [at, chance] of ends.entries()) {
    if (chance === 0) continue;
    const score = card.scoreAt(hole, rolls[at % rolls.length], Math.floor(at / rolls.length));
    chances.set(score, (chances.get(score) ?? 0) + chance);
  }
  return chances;
}

export function holdAt(card: Scorecard, hole: number, posted: number): number {
  const holds = known(card).holds[hole];
  holds[posted] ??= turnOn(card, hole, (score) => Math.sign(score - posted)).mean * -1 + 0;
  return holds[posted];
}

function scorecard(game: GameOrId): Scorecard {
  return requireCard(gameFrom(game), '. hold and par take one first, such as getGame("golf") or position.card.');
}

/**
 * The expected result of a hole (+1, 0 or −1) for a player who has posted `score`, when the other spends one whole
 * turn on the best answer.
 */
export function hold(game: GameOrId, hole: string | number, score: number): number {
  const card = scorecard(game);
  if (!Number.isFinite(score)) throw new InputError(`hold takes a score, not ${score}.`);
  return holdAt(card, card.holeIndex(hole), score);
}

/** What one turn spent on a hole is worth at best: the mean of `hold` or, in a game won on totals, of the score. */
export function par(game: GameOrId, hole: string | number): number {
  const card = scorecard(game);
  const index = card.holeIndex(hole);
  const { pars } = known(card);
  pars[index] ??= turnOn(card, index, (score) => (objectiveOf(card).byHole ? holdAt(card, index, score) : score)).mean;
  return pars[index];
}

/** What each of a hole's endings adds to the holes that the mover can expect to be up. `posted` is the opponent's score, or −1. */
export function gainsIn(card: Scorecard, hole: number, posted: number): Float64Array {
  const rows = known(card).gains[hole];
  rows[posted + 1] ??= Float64Array.from(card.endingsIn(1 << hole), (ending) => {
    const score = card.plainScore(ending);
    return posted < 0
      ? holdAt(card, hole, score) - par(card, card.holes[hole])
      : Math.sign(score - posted) + holdAt(card, hole, posted);
  });
  return rows[posted + 1];
}
