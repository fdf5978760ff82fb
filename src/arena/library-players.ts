// Players and games for users' own programs: one thread, no files.

import { InputError, RunError, withContext } from "../base/errors.js";
import { Fault, faultToRunError } from "../contract/fault.js";
import { NO_ENTRANT, playerOf } from "../contract/make-player.js";
import { askWithEffects } from "../contract/memo-checks.js";
import { decide, type Player, planAlone } from "../contract/player.js";
import { preparationFor } from "../contract/preparation.js";
import { checkStrategy, type Preparation, type Strategy } from "../contract/strategy.js";
import { NO_DICE } from "../dice/packed.js";
import { type Random, seedKey } from "../dice/random.js";
import { type Board, resultsOn } from "../games/board.js";
import { type Game, type GameOrId, gameFrom, sameGame, titleOf, whilePlaying } from "../games/game.js";
import { forfeitResults } from "../games/objective.js";
import { stateAt } from "../games/position-data.js";
import { endLine, gameLine, type RecordLine, turnLine } from "../games/record.js";
import { type Decision, type GameState, startGame } from "../games/state.js";
import { withStrategyRandom } from "../games/strategy-random.js";
import { checkOptionNames, numberCopies } from "../text/names.js";
import { parseSeed } from "../text/seed.js";
import { seatStreams } from "./lock-step.js";

/** A strategy that is ready to decide. */
export interface PreparedPlayer {
  readonly name: string;
  readonly game: Game;
  /** The move that it would make in a tournament. `random` is what its `random()` draws from. */
  decide(state: GameState, options?: { random?: () => number } | (() => number)): Decision;
}

/** What `playGame` needs of a player. One from `createPlayer` will do, and so will an object of your own. */
export type AnyPlayer = Pick<PreparedPlayer, "decide"> & Partial<PreparedPlayer>;

/** What `playGame` passes to `decide`. It tells a prepared player that one plan can serve a whole turn. */
class SeatOptions {
  readonly random: () => number;

  constructor(stream: Random) {
    this.random = () => stream.fraction();
  }
}

export type StrategyOrMaker = Strategy | ((options: never) => Strategy | Promise<Strategy>);

/** Prepares a strategy, or the one that a function makes with no options, to play a game. */
export async function createPlayer(strategy: StrategyOrMaker, game: GameOrId): Promise<PreparedPlayer> {
  return preparePlayer(strategy, preparationFor(gameFrom(game)));
}

export async function prepareStrategy(strategy: StrategyOrMaker, preparation: Preparation): Promise<Strategy> {
  if (typeof strategy === "string")
    throw new InputError("Pass the strategy itself, not its name. The library exports each built-in.");
  const made = typeof strategy === "function" ? await strategy({} as never) : strategy;
  const checked = withContext("The strategy", () => checkStrategy(made, preparation.game));
  await checked.prepare?.(preparation);
  return checked;
}

export async function preparePlayer(strategy: StrategyOrMaker, preparation: Preparation): Promise<PreparedPlayer> {
  const { game } = preparation;
  const checked = await prepareStrategy(strategy, preparation);
  const { name } = checked;
  // A strategy may ask its own player while that one is deciding, so each depth has a player of its own.
  const players: Player[] = [];
  let depth = 0;
  /** The board of the turn that the outermost player has a plan for, if the plan would come out the same again. */
  let planned: Board | undefined;
  const planOnce: typeof planAlone = (player, board, roll) => {
    if (board === planned) return;
    planned = undefined;
    if (askWithEffects(() => planAlone(player, board, roll)).pure) planned = board;
  };
  const choose = (state: GameState, inPlayGame: boolean): Decision => {
    players[depth] ??= playerOf(checked, game, NO_ENTRANT);
    if (depth === 0 && !inPlayGame) planned = undefined;
    const plan = depth === 0 && inPlayGame && !players[0].stepwise ? planOnce : planAlone;
    try {
      return state.decisionOf(whilePlaying(game, () => decide(players[depth++], state, plan)));
    } catch (error) {
      throw faultToRunError(name, error);
    } finally {
      depth--;
    }
  };
  return {
    name,
    game,
    decide(given, options = {}) {
      const inPlayGame = options instanceof SeatOptions;
      if (typeof options !== "function" && !inPlayGame) checkOptionNames(options, ["random"]);
      const fraction = typeof options === "function" ? options : options.random;
      const state = stateAt(given, game);
      if (!state.choosing) {
        const why = state.phase === "over" ? "the game is over" : "the dice are to be thrown first";
        throw new InputError(`There is nothing to decide: ${why}.`);
      }
      return fraction ? withStrategyRandom(() => choose(state, inPlayGame), fraction) : choose(state, inPlayGame);
    },
  };
}

/** Plays one game, with the players in seat order, and returns the lines of its record. A fault forfeits it. */
export function playGame(
  of: GameOrId,
  players: readonly AnyPlayer[],
  options: { seed?: string | number } = {},
): RecordLine[] {
  checkOptionNames(options, ["seed"]);
  if (!Array.isArray(players) || !players.every((player) => typeof player?.decide === "function"))
    throw new InputError(
      "playGame takes a list of prepared players. Make each with await createPlayer(strategy, game).",
    );
  let state = startGame(of, { players: players.length });
  const { game } = state;
  const stranger = players.find((player) => !sameGame(player.game ?? game, game));
  if (stranger)
    throw new InputError(
      `${stranger.name} is prepared for another game: ${titleOf(stranger.game)}, not ${titleOf(game)}.`,
    );
  const seed = parseSeed(options.seed);
  const { dice, chance } = seatStreams(seedKey(seed, "games", ...players.keys()), 0, players.length);
  const names = numberCopies(players.map(({ name }) => name ?? "player"));
  const seatOptions = chance.map((stream) => new SeatOptions(stream));
  // A copy, since the line has the game's own rules and card.
  const lines: RecordLine[] = [JSON.parse(JSON.stringify(gameLine(game, names, { seed })))];
  let unused = 0;
  while (state.phase !== "over") {
    const { seat } = state.board;
    if (state.phase === "throw") {
      unused = state.rollsLeft - 1;
      state = state.apply({ roll: dice[seat].throwDice(state.roll, game.dice) });
    } else {
      try {
        state = state.play(players[seat].decide(state, seatOptions[seat]));
      } catch (error) {
        if (!(error instanceof RunError && error.cause instanceof Fault)) throw error;
        return [...lines, endLine(forfeitResults(players.length, seat), { seat, cause: error.cause.message })];
      }
    }
    if (!state.finishedTurn) continue;
    // As in a tournament, a throw that was not taken still uses up its draw.
    for (; unused > 0; unused--) dice[seat].throwDice(NO_DICE, game.dice);
    lines.push(turnLine(state.finishedTurn));
  }
  return [...lines, endLine(resultsOn(state.board))];
}
