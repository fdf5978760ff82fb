import type { EntrantTally } from "../../arena/game-tally.js";
import type { Entrant } from "../../bots/entrant.js";
import { keepsOf } from "../../dice/keeps.js";
import { EVALUATORS } from "../../equity/evaluators.js";
import { type Game, objectiveOf, requireCard } from "../../games/game.js";
import { statesOn } from "../../solver/card-states.js";
import { adjust, residualVarianceRatio } from "../../stats/control-variate.js";

/** The states times the rolls of a card that is solved in about a second: Yahtzee is just below it. */
const QUICK_TO_SOLVE = 3e8;
/** A game of a quick bot takes about this many times as long with its luck measured. */
const JUDGING_COSTS = 3.5;

const among = (entrants: readonly Entrant[], ...names: string[]): boolean =>
  entrants.some(({ kind, target }) => kind === "built-in" && names.includes(target));

/**
 * Whether taking the luck out is all but sure to save time. Judging a game costs about as much as two champions playing it,
 * and is repaid only where the entrants are slow, and play well enough for the judge to foresee their results.
 */
export function adjustingPays(game: Game, entrants: readonly Entrant[]): boolean {
  if (among(entrants, "random", "greedy")) return false;
  const { needs } = EVALUATORS[objectiveOf(game).id];
  if (needs === "nothing") return true;
  if (!among(entrants, "champion") && !entrants.some(({ kind }) => kind === "exec")) return false;
  if (needs === "network") return true;
  const card = requireCard(game);
  const work = statesOn(card).count * keepsOf(card.dice).rolls.length * (card.definition.upperBonus ? 1 : 5);
  return work <= QUICK_TO_SOLVE || among(entrants, "champion", "max-points");
}

/** Whether a match should try it, where it is not sure to pay: a file may play well or badly, and a network is soon ready. */
export function shouldProbeLuck(game: Game, entrants: readonly Entrant[]): boolean {
  const soonReady = EVALUATORS[objectiveOf(game).id].needs === "network";
  return soonReady && !among(entrants, "random", "greedy") && entrants.some(({ kind }) => kind === "file");
}

/**
 * Whether the luck in a probe explains enough of its results to repay measuring it. That is judged game by game, since
 * close versions of a bot differ in too few pairs to tell from those.
 */
export function luckProbePays({ seatLuck = [] }: EntrantTally): boolean {
  return residualVarianceRatio(seatLuck.map((folds) => adjust(folds))) * JUDGING_COSTS <= 1;
}
