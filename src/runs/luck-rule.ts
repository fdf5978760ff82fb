import { keepsOf } from "../dice/keeps.js";
import { EVALUATORS } from "../equity/evaluators.js";
import { type Game, objectiveOf, requireCard } from "../games/game.js";
import { MAX_STATES, stateCount } from "../solver/whole-card.js";
import type { Entrant } from "./request.js";
import type { FlagValues } from "./run-info.js";

/** The states times the rolls of a card that is solved in about a second: Yahtzee is just below it. */
const QUICK_TO_SOLVE = 3e8;

/**
 * Whether taking the luck out usually saves time. Judging a game costs about as much as two champions playing it, and
 * is repaid only where the entrants play well enough for the judge to foresee their results. `close` says whether
 * they are likely to be nearly equal, where it gains most.
 */
export function adjustingPays(game: Game, entrants: readonly Entrant[], close: boolean): boolean {
  const has = (...names: string[]): boolean =>
    entrants.some(({ kind, target }) => kind === "built-in" && names.includes(target));
  const slow = has("champion") || entrants.some(({ kind }) => kind === "exec");
  if (has("random", "greedy")) return false;
  const { needs } = EVALUATORS[objectiveOf(game).id];
  if (needs === "nothing") return true;
  if (!slow && !(close && entrants.some(({ kind }) => kind === "file"))) return false;
  if (needs === "network") return true;
  const card = requireCard(game);
  const work = stateCount(card) * keepsOf(card.dice).rolls.length * (card.definition.upperBonus ? 1 : 5);
  return work <= QUICK_TO_SOLVE || (has("champion", "max-points") && stateCount(card) <= MAX_STATES);
}

/** Whether an entrant plays by the very equities that luck is measured with. In poker dice, the champion needs no judge. */
export function playsAsJudge({ kind, target, options }: Entrant, game: Game): boolean {
  const judged = EVALUATORS[objectiveOf(game).id].needs !== "nothing";
  return judged && kind === "built-in" && target === "champion" && options.weights === undefined;
}

/** The flag that makes the choice again, whatever a later release's rule. */
export function luckFlags(adjustLuck: boolean): FlagValues {
  return { adjustLuck, noAdjustLuck: !adjustLuck };
}
