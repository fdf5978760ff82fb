import type { EndgameSlice } from "../../equity/evaluator.js";
import { Endgame } from "../../equity/holes/endgame.js";
import { type GameSpec, gameOf, requireCard } from "../../games/game.js";
import { readCardBoard } from "../../games/scorecard/read-board.js";
import { exactSolver } from "../../solver/lane-solver.js";
import type { ThreadContext } from "./thread.js";

/** Solves part of one turn of an endgame, straight into the values that all the threads share. */
export function slice({ game, position, ...slice }: EndgameSlice & { game: GameSpec }, thread: ThreadContext): void {
  const card = requireCard(gameOf(game));
  const endgame = thread.cached(["endgame", game, position], () => new Endgame(readCardBoard(card, position)));
  const solver = thread.cached(["solver", game], () => exactSolver(card));
  endgame.solve(slice.turn, slice.start, slice.end, slice.values, solver);
}
