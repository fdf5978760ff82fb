import { Generator, seedKey } from "../dice/generator.js";
import { NO_DICE, type Packed, unpack } from "../dice/packed.js";
import { drawFrom } from "../games/chance.js";
import { type Game, type Match, newMatch } from "../games/game.js";
import { MAX_PLAYERS } from "../games/poker/poker-dice.js";
import type { Decision } from "../games/position-data.js";
import { holesIn } from "../games/scorecard/scorecard.js";
import { range } from "../input/numbers.js";
import { Fault, positionData } from "./fault.js";
import { decide, type Player } from "./player.js";

/** A roll that now and then is all alike, since rare rolls are where strategies break. */
function anyRoll(game: Game, source: Generator): Packed {
  const one = source.throwDice(NO_DICE, 1);
  return source.throwDice((one * Math.floor(source.fraction() ** 3 * (game.dice + 1))) as Packed, game.dice);
}

/** A decision from some point of a game played at random. */
export function anyDecision(game: Game, source: Generator): Decision {
  const below = (limit: number): number => Math.floor(source.fraction() * limit);
  const match: Match = newMatch(game, game.kind === "poker" ? 2 + below(MAX_PLAYERS - 1) : 2);
  for (let turns = below(game.kind === "poker" ? match.players : game.holes.length * 2); turns > 0; turns--) {
    const roll = anyRoll(game, source);
    const legal = match.kind === "poker" ? [0] : holesIn(match.mover.legalFor(roll));
    match.endTurn(roll, legal[below(legal.length)]);
  }
  const { rolls } = game.rules;
  const rollsLeft = game.kind === "poker" ? rolls - 1 - below(rolls - 1) : below(rolls);
  return { match, roll: anyRoll(game, source), rollsLeft };
}

/**
 * Asks a player for each decision twice, the second time in reverse order and with the same `random()`.
 * Throws a `Fault` if it faults, or if it answers differently.
 */
export function checkPurity(player: Player, entrant: number, seed: string, decisions: readonly Decision[]): void {
  const key = seedKey(seed, "check");
  const answer = (index: number): string => {
    const { match, roll, rollsLeft } = decisions[index];
    drawFrom(new Generator(key, index));
    const choice = decide(player, match, roll, rollsLeft);
    return rollsLeft > 0 || match.kind === "poker" ? `[${unpack(choice as Packed)}]` : match.game.holes[choice];
  };
  const first = range(decisions.length).map(answer);
  for (const index of range(decisions.length).reverse()) {
    const second = answer(index);
    if (second === first[index]) continue;
    const { match, roll, rollsLeft } = decisions[index];
    const cause =
      `is not pure: it answered ${first[index]}, then ${second}, in the same position. ` +
      "A decision may depend only on its arguments and random()";
    throw new Fault({ entrant, cause, position: positionData(match, roll, rollsLeft) });
  }
}
