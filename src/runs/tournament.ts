import { InputError } from "../base/errors.js";
import { gameOf, usualSeats } from "../games/game.js";
import { GAME_COLUMNS, type GameReports } from "../report/game-reports.js";
import { readSwitch } from "../text/names.js";
import {
  GAME_OPTIONS,
  type GameOptions,
  type GameSettings,
  gameFindings,
  planGames,
  readRecordGames,
  readSeats,
  readSets,
  roundRobinReports,
} from "./game-plan.js";
import type { RunKind } from "./run-kind.js";

export interface TournamentOptions extends GameOptions {
  /** For each pairing or, at tables of more than two, in all. The default is 10,000. */
  games?: number | string;
  /** The one strategy that every entrant meets, in place of a round robin. */
  against?: string;
  /** Seats at a table: 2 to 10 in poker dice, or 1 to 6 on a card that is won on totals. */
  players?: number | string;
}

export const roundRobin: RunKind<TournamentOptions, GameSettings, GameReports> = {
  command: "tournament",
  optionNames: [...GAME_OPTIONS, "against", "players"],
  columns: GAME_COLUMNS,
  reportNames: (game, { seats }) => roundRobinReports(game, seats),

  read(game, options) {
    const { strategies: args = [], against, players, games = 10_000 } = options;
    const strategies = against === undefined ? args : [...args, against];
    const alone = strategies.length === 1 && game.seats.least === 1;
    const seats = readSeats(game, players ?? (alone ? 1 : usualSeats(game)), against);
    if (strategies.length < seats) {
      throw new InputError(
        `A table of ${seats} needs at least ${seats} strategies, not ${strategies.length}. One may be named twice: caddie tournament greedy greedy`,
      );
    }
    const sets = readSets(games, seats, options);
    const adjustLuck = readSwitch("adjustLuck", options.adjustLuck) ?? false;
    const recordGames = readRecordGames(options);
    const flags = { against, players: seats === 2 ? undefined : seats, games: sets * seats, adjustLuck };
    return {
      settings: { sets, seats, gauntlet: against !== undefined, adjustLuck, recordGames },
      strategies,
      args,
      flags,
    };
  },

  async start(request, state, local) {
    const plan = await planGames(request, local, gameOf(request.game).setsPerChunk);
    return { plan, finish: () => gameFindings(plan.played(state), state, {}) };
  },
};
