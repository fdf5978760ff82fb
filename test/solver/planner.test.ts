import { expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { keepsOf } from "../../src/dice/keeps.js";
import { FACES, pack, unpack } from "../../src/dice/packed.js";
import { getGame } from "../../src/games/game.js";
import { startGame } from "../../src/games/state.js";
import { playingSolver } from "../../src/solver/lane-solver.js";
import { emptyWorths, planTurn, TurnPlanner } from "../../src/solver/planner.js";
import { seeded } from "../support/engine.js";

const source = seeded("planner");
const pub = getGame("poker-dice", { throws: "leader" });

/** What some faces on the table are worth with these throws left, by trying every keep and every throw. */
function byBruteForce(worths, faces, left, memo = new Map()) {
  const key = `${pack(faces)} ${left}`;
  const afterKeeping = (kept) =>
    kept.length === 5
      ? byBruteForce(worths, kept, left - 1, memo)
      : remembered(
          memo,
          `kept ${pack(kept)} ${left}`,
          () => sum(FACES.map((face) => afterKeeping([...kept, face]))) / 6,
        );
  const keeps = left === 0 ? [] : range(31).map((mask) => faces.filter((_, die) => mask & (1 << die)));
  return remembered(memo, key, () => Math.max(worths[left][pub.endingAt(0, pack(faces))], ...keeps.map(afterKeeping)));
}

const remembered = (memo, key, find) => memo.get(key) ?? memo.set(key, find()).get(key);

test("worths that depend on the throws left unused are planned as brute force would", () => {
  const { board } = startGame(pub);
  const worths = emptyWorths(board).map((row, unused) => row.map(() => source.fraction() ** 4 + 0.2 * unused));
  const plan = planTurn(board, worths);
  const planner = new TurnPlanner(playingSolver(pub), true);
  planner.load(
    3,
    board,
    worths.map((row) => row.map((worth) => 1e300 * worth - 1e299)),
    false,
  );
  planner.solve();
  const memo = new Map();
  expect(worths.length).toBe(3);
  for (const roll of keepsOf(5).rolls) {
    for (const left of [1, 2]) {
      expect(plan.worth(plan.bestKeep(roll, left), left)).toBeCloseTo(
        byBruteForce(worths, unpack(roll), left, memo),
        12,
      );
      expect(planner.keep(3, roll, left)).toBe(plan.bestKeep(roll, left));
    }
  }
});

test("a lasting plan is recalled for the same opening, and for no other board", () => {
  const planner = new TurnPlanner(playingSolver(pub), false);
  const opening = (players) => startGame(pub, { players }).board;
  const later = startGame(pub).play({ thrown: "9QQKK" }).play({ keep: "9QQKK" }).board;
  planner.load(0, opening(2), emptyWorths(opening(2)), true);
  planner.load(0, opening(3), emptyWorths(opening(3)), false);
  expect([opening(2), opening(3), later].map((board) => planner.loadCached(0, board))).toEqual([true, false, false]);
});
