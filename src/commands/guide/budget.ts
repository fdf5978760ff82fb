// How much a guide plays. It follows from the game alone and never from a clock, so that one seed always gives one sheet.

import { objectiveOf } from "../../games/game.js";
import type { StagedGames } from "../shared/staged-games.js";

/**
 * How many turns the sheet plays in Golf Poker: in each round's samples, in the trial of each revision, and to measure the cost
 * of leaving out each tip. Early sheets are soon replaced, so they need few.
 */
const TURNS = { rounds: [3000, 4000, 4000, 6000, 6000, 8000, 8000, 12_000, 16_000], trial: 20_000, cost: 36_000 };
/** Other games are sized against Golf Poker. */
const GOLF = { rolls: 3, holes: 18 };
const USUAL_GAMES = 4000;
/** If fewer games than these are asked for, the search is cut short in proportion. */
const FULL_SEARCH_GAMES = 1000;

/** `rounds`, `trial` and `cost` are in sets. `isPrecise` is whether the costs are good enough to drop a tip by. */
export type GuideBudget = {
  rounds: number[];
  trial: number;
  cost: number;
  games: number;
  isPrecise: boolean;
  isCutShort: boolean;
};

export function budgetOf(stages: StagedGames, asked?: number): GuideBudget {
  const { game, seats } = stages;
  const { id, byHole } = objectiveOf(game, seats);
  // `toSearch` and `toPlay` are how many times longer a turn takes than in Golf Poker. The formulas are rough fits to timings.
  const size = Math.max(1, game.rules.rolls / GOLF.rolls) * Math.max(1, game.turnsPerSeat / GOLF.holes) ** 1.5;
  const judging = id === "total" ? 3 + seats : byHole ? Math.max(1, 12 / game.turnsPerSeat) : 1;
  const [toSearch, toPlay] = [size * judging ** (1 / 3), size * judging * Math.max(1, seats / 2)];
  const games = asked ?? Math.ceil(USUAL_GAMES / Math.max(1, (toPlay * game.turnsPerSeat) / GOLF.holes));
  const share = (asked ?? USUAL_GAMES) / USUAL_GAMES;
  const effort = Math.min(1, (asked ?? USUAL_GAMES) / FULL_SEARCH_GAMES);
  return {
    rounds: TURNS.rounds.map((turns) => stages.setsWith((effort * turns) / toSearch)),
    trial: stages.setsWith((effort * TURNS.trial) / toPlay),
    cost: stages.setsWith((share * TURNS.cost) / toPlay),
    games,
    isCutShort: effort < 1,
    isPrecise: share >= toPlay / 2,
  };
}
