import { markPlace } from "../base/heartbeat.js";
import { range } from "../base/lists.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { Random, seedKey } from "../dice/random.js";
import { throwsMatter } from "../games/board.js";
import type { Game } from "../games/game.js";
import { holesIn } from "../games/scorecard/hole-masks.js";
import { GameState, newBoard } from "../games/state.js";
import { setRandomStream } from "../games/strategy-random.js";
import { Fault } from "./fault.js";
import { decide, type Player } from "./player.js";

/** A roll that now and then is all alike, since rare rolls are where strategies break. */
function anyRoll(game: Game, source: Random): Packed {
  const one = source.throwDice(NO_DICE, 1);
  return source.throwDice((one * Math.floor(source.fraction() ** 3 * (game.dice + 1))) as Packed, game.dice);
}

/** A decision from some point of a game played at random. */
export function randomDecision(game: Game, source: Random): GameState {
  const below = (limit: number): number => Math.floor(source.fraction() * limit);
  const { most } = game.seats;
  const board = newBoard(game, most > 2 ? 2 + below(most - 1) : most);
  for (let turns = below(game.turnsPerSeat * board.players); turns > 0; turns--) {
    const roll = anyRoll(game, source);
    const legal = holesIn(board.legalHoles(roll));
    board.endTurn(roll, legal[below(legal.length)], throwsMatter(board) ? below(board.throwsAllowed) : 0);
  }
  const rolls = board.throwsAllowed;
  // Without holes, the last throw leaves nothing to choose.
  const rollsLeft = board.open === 0 ? rolls - 1 - below(rolls - 1) : below(rolls);
  return GameState.rolled(board, anyRoll(game, source), rollsLeft);
}

/**
 * Asks a player for each decision twice, the second time in reverse order and with the same `random()`.
 * Throws a `Fault` if it faults, or if it answers differently.
 */
export function checkPurity(player: Player, entrant: number, seed: string, decisions: readonly GameState[]): void {
  const key = seedKey(seed, "check");
  const answer = (index: number): string => {
    setRandomStream(new Random(key, index));
    markPlace(index);
    const decision = decisions[index].decisionOf(decide(player, decisions[index]));
    return "keep" in decision ? `[${decision.keep}]` : decision.hole;
  };
  const first = range(decisions.length).map(answer);
  for (const index of range(decisions.length).reverse()) {
    const second = answer(index);
    if (second === first[index]) continue;
    const cause =
      `is not pure: it answered ${first[index]}, then ${second}, in the same position. ` +
      "A decision may depend only on its arguments and random()";
    throw new Fault({ entrant, cause, position: decisions[index].toPosition() });
  }
}
