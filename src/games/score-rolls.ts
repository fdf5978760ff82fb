import type { Packed } from "../dice/packed.js";
import { formatPacked, parseRoll } from "../dice/text.js";
import { type Game, parseDice, unusedAfter } from "./game.js";

export type ScoredRoll = { dice: string; scores: Record<string, number> };
export type RankedHand = { dice: string; hand: string; place: number };

/** Arguments that are each a whole roll are separate rolls; otherwise they are joined into one. */
export function parseRolls(args: readonly string[], game: Game): Packed[] {
  const sizes = args.map((arg) => parseDice(arg, game).length);
  const separate = sizes.some((size) => size >= game.dice) && !sizes.includes(0);
  return (separate ? args : [args.join(" ")]).map((text) => parseRoll(text, game));
}

/** `throws` is for a card that counts them. The default is all. */
export function scoreRolls(game: Game, rolls: readonly Packed[], throws?: unknown): ScoredRoll[] | RankedHand[] {
  const unused = throws === undefined ? 0 : unusedAfter(game, throws);
  if (game.kind === "scorecard") {
    return rolls.map((roll) => ({
      dice: formatPacked(roll, game),
      scores: Object.fromEntries(game.holes.map((id, hole) => [id, game.scoreAt(hole, roll, unused)])),
    }));
  }
  const levels = rolls.map((roll) => game.handAt(roll).level).sort((a, b) => b - a);
  return rolls.map((roll) => {
    const { rank, level } = game.handAt(roll);
    return { dice: formatPacked(roll, game), hand: rank, place: levels.indexOf(level) + 1 };
  });
}
