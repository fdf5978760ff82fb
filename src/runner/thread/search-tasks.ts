import type { EndgameSlice } from "../../equity/evaluator.js";
import { Endgame } from "../../equity/holes/endgame.js";
import { type GameSpec, gameOf, requireCard } from "../../games/game.js";
import { readCardBoard } from "../../games/scorecard/read-board.js";
import { exactSolver } from "../../solver/lane-solver.js";
import type { Thread } from "./thread.js";

/** Solves part of one turn of an endgame, straight into the values that all the threads share. */
export function slice({ game, position, ...slice }: EndgameSlice & { game: GameSpec }, thread: Thread): void {
  const card = requireCard(gameOf(game));
  const endgame = thread.keep(["endgame", game, position], () => new Endgame(readCardBoard(card, position)));
  const solver = thread.keep(["solver", game], () => exactSolver(card));
  endgame.solve(slice.turn, slice.start, slice.end, slice.values, solver);
}
