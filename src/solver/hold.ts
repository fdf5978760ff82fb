import { InputError } from "../base/errors.js";
import { type GameOrId, gameFrom, objectiveOf, perGame, requireCard } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { solveTurn } from "./turn.js";

const known = perGame((card: Scorecard) => ({ holds: card.holes.map((): number[] => []), pars: [] as number[] }));

/** The best mean of `worthOf(score)` that one turn spent on a hole can reach. */
function bestMean(card: Scorecard, hole: number, worthOf: (score: number) => number): number {
  return solveTurn(card.dice, card.rules.rolls, (roll) => worthOf(card.scoreAt(hole, roll))).mean;
}

export function holdAt(card: Scorecard, hole: number, posted: number): number {
  const holds = known(card).holds[hole];
  holds[posted] ??= bestMean(card, hole, (score) => Math.sign(score - posted)) * -1 + 0;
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
  pars[index] ??= bestMean(card, index, (score) => (objectiveOf(card).byHole ? holdAt(card, index, score) : score));
  return pars[index];
}
