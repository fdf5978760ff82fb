import type { Packed } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import type { Game } from "./game.js";

/** How dice and holes are put in a sentence. */
export interface Words {
  dice(dice: Packed, game: Game): string;
  /** A hole or a poker rank, by its id. */
  hole(id: string, game: Game): string;
}

/** As they are typed: for the terminal and for reports. */
export const TYPED: Words = { dice: formatPacked, hole: (id) => id };

/** Dice as they are typed, put as the dice show them. The spaces between them do not break. */
export function showDice(typed: string): string {
  return [...typed].join("\u00a0").replaceAll("T", "10");
}

/** As the card and the dice show them. */
export const SHOWN: Words = {
  dice: (dice, game) => showDice(formatPacked(dice, game)),
  hole: (id, game) => game.nameOf(id),
};
