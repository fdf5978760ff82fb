import type { EndgameSlice } from "../../equity/evaluator.js";
import { Endgame } from "../../equity/holes/endgame.js";
import { type GameSpec, gameOf, requireCard } from "../../games/game.js";
import { readCardBoard } from "../../games/scorecard/read-board.js";
import { exactSolver } from "../../solver/lane-solver.js";
import type { ThreadMemory } from "./memory.js";

/** Solves part of one turn of an endgame, straight into the values that all the threads share. */
export function slice(
  { game, position, turn, start, end, values }: EndgameSlice & { game: GameSpec },
  memory: ThreadMemory,
): void {
  const card = requireCard(gameOf(game));
  const endgame = memory.keep(["endgame", game, position], () => new Endgame(readCardBoard(card, position)));
  const solver = memory.keep(["solver", game], () => exactSolver(card));
  endgame.solve(turn, start, end, values, solver);
}
