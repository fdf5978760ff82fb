import { expect, test } from "vitest";
import { searchEndgame } from "../../src/equity/holes/endgame.js";
import { readDecision } from "../../src/games/position-data.js";
import { exactSolver } from "../../src/solver/lane-solver.js";
import { solveTurn } from "../../src/solver/turn.js";
import { cardOf } from "../support/engine.js";
import { bestEnding, searchPlainly } from "../support/search.js";

test.each(["free", "course"])("the endgame search agrees with a plain search, in %s order", (order) => {
  const holes = [
    { id: "sixes", pattern: { face: 6 }, points: "matched" },
    { id: "run", pattern: { run: 4 }, points: 30 },
    { id: "triple", pattern: { groups: [3] }, points: 10 },
  ];
  const card = cardOf({ dice: 5, winner: "holes", order, holes });
  for (const fields of [{}, { opponent: { sixes: 12 } }, { me: { sixes: 6 }, opponent: { sixes: 12, run: 0 } }]) {
    const { board } = readDecision(card, { ...fields, dice: "12345" });
    const worth = new Float64Array(card.endings.length);
    searchEndgame(board, worth, exactSolver(board.game));
    expect(solveTurn(5, 3, bestEnding(card, worth, board.mover.open)).mean).toBeCloseTo(searchPlainly(board), 11);
  }
});
