import { Environment, type EnvironmentHelpers, MAX_COUNT } from "./arena/environment.js";
import { prepareStrategy, type StrategyOrMaker } from "./arena/library-players.js";
import { option } from "./base/errors.js";
import { builtIn } from "./built-ins.js";
import { BUILT_IN_NAMES } from "./contract/built-in-names.js";
import { NO_ENTRANT, playerOf } from "./contract/make-player.js";
import { preparationFor } from "./contract/preparation.js";
import { Judge } from "./equity/judge.js";
import { type GameOrId, seatsFor, withRules } from "./games/game.js";
import type { RuleInput } from "./games/house-rules.js";
import { MAX_PLAYERS } from "./games/objective.js";
import { checkOptionNames, pickName, readSwitch } from "./text/names.js";
import { parseCount } from "./text/numbers.js";

export interface EnvironmentOptions {
  game?: GameOrId;
  rules?: RuleInput;
  /** How many games are played at once. */
  count?: number;
  /** By default one, if the game can be played alone and `against` is not given; otherwise two. */
  players?: number;
  /** Who plays the other seats: a strategy, a function that makes one, or a built-in's name. */
  against?: StrategyOrMaker | string;
  seed?: string | number;
  equities?: boolean;
}

/** Many games that wait for your moves, as arrays. It works on the calling thread. */
export async function createEnvironment(options: EnvironmentOptions = {}): Promise<Environment> {
  checkOptionNames(options, ["game", "rules", "count", "players", "against", "seed", "equities"]);
  const { against = "expectimax", seed } = options;
  const game = withRules(options.game ?? "golf", options.rules);
  const count = parseCount(option("count"), options.count ?? 1, 1, MAX_COUNT);
  const given =
    options.players === undefined ? undefined : parseCount(option("players"), options.players, 1, MAX_PLAYERS);
  const players = seatsFor(game, { ...options, players: given }, options.against === undefined ? 1 : 2);
  const [preparation, helpers] = [preparationFor(game), {} as EnvironmentHelpers];
  if (players > 1) {
    const made = typeof against === "string" ? builtIn(pickName("strategy", against, BUILT_IN_NAMES)) : against;
    const strategy = await prepareStrategy(made, preparation);
    helpers.opponent = { name: strategy.name, player: playerOf(strategy, game, NO_ENTRANT) };
  }
  if (readSwitch("equities", options.equities)) helpers.judge = await Judge.prepare(preparation);
  return new Environment({ game, count, players, seed }, helpers);
}
