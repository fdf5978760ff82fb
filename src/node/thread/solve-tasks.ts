import { type GameSpec, gameOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { type Moves, movesFrom } from "../../solver/total-spread.js";
import { CardValues } from "../../solver/whole-card.js";

/** Solves part of one layer, straight into the table that all the workers share. */
export function solveStates({
  game,
  table,
  masks,
}: {
  game: GameSpec;
  table: SharedArrayBuffer;
  masks: Int32Array;
}): void {
  new CardValues(gameOf(game) as Scorecard, new Float64Array(table)).solve(masks);
}

export function findMoves({
  game,
  table,
  states,
}: {
  game: GameSpec;
  table: SharedArrayBuffer;
  states: Int32Array;
}): Moves {
  return movesFrom(new CardValues(gameOf(game) as Scorecard, new Float64Array(table)), states);
}
