// Parts of a solution that all the threads work on, in memory that they share.

import { type GameSpec, gameOf, requireCard } from "../../games/game.js";
import { MoveFinder, type Moves } from "../../solver/total-spread.js";
import { CardValues, newBatch } from "../../solver/whole-card.js";
import type { Thread } from "./thread.js";

type OnTable = { game: GameSpec; table: Float64Array };

export function states({ game, table, masks }: OnTable & { masks: Int32Array }, thread: Thread): void {
  const card = requireCard(gameOf(game));
  const batch = thread.keep(["batch", game], () => newBatch(card));
  new CardValues(card, table).solve(masks, batch);
}

export function moves(
  { game, table, from, found }: OnTable & { from: Int32Array; found: Moves },
  thread: Thread,
): void {
  const card = requireCard(gameOf(game));
  thread.keep(["moves", game], () => new MoveFinder(new CardValues(card, table))).find(from, found);
}
