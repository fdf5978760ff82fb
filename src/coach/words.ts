import type { Packed } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import type { Game } from "../games/game.js";
import { nameFromId } from "../games/scorecard/cards.js";

/** How dice and holes are put in a sentence. */
export interface Words {
  dice(dice: Packed, game: Game): string;
  /** A hole or a poker rank, by its id. */
  hole(id: string, game: Game): string;
}

/** As they are typed: for the terminal and for reports. */
export const TYPED: Words = { dice: formatPacked, hole: (id) => id };

/** As the card and the dice show them. The spaces between dice do not break. */
export const SHOWN: Words = {
  dice: (dice, game) => [...formatPacked(dice, game)].join("\u00a0").replaceAll("T", "10"),
  hole: (id, game) => (game.kind === "poker" ? nameFromId(id) : game.definition.holes[game.holes.indexOf(id)].name),
};
