import { describe, expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { keepsOf } from "../../src/dice/keeps.js";
import { pack, unpack } from "../../src/dice/packed.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { getGame } from "../../src/games/game.js";
import { odds } from "../../src/index.js";
import { exactSolver, expectEach, playingSolver } from "../../src/solver/lane-solver.js";
import { solveTurn } from "../../src/solver/turn.js";
import { bruteForceTurn } from "../support/naive.js";
import { bestEnding } from "../support/search.js";

const source = new Random(seedKey("solver"));
describe("the turn solver", () => {
  test.each([
    [5, 3],
    [5, 4],
    [6, 3],
  ])("agrees with brute force for %i dice and %i throws", (dice, rolls) => {
    const worths = new Map(keepsOf(dice).rolls.map((roll) => [roll, source.fraction() ** 8]));
    const turn = solveTurn(dice, rolls, (roll) => worths.get(roll));
    const brute = bruteForceTurn(dice, (faces) => worths.get(pack(faces)));
    expect(turn.mean).toBeCloseTo(brute([], rolls), 11);
    for (const keep of keepsOf(dice).all)
      expect(turn.worth(keep, rolls - 1)).toBeCloseTo(brute(unpack(keep), rolls - 1), 11);
  });

  test("breaks ties toward the most dice, then the higher faces", () => {
    expect(unpack(solveTurn(5, 3, () => 0.1).bestKeep(pack([1, 2, 3, 4, 6]), 2))).toEqual([1, 2, 3, 4, 6]);
    expect(odds({ game: "yahtzee", hole: "yahtzee", dice: "22553" }).odds[0].keep).toBe("55");
  });

  const games = [1, 2, 3, 6].flatMap((rolls) => ["golf", "yahtzee"].map((id) => [id, rolls]));
  test.each(games)("the SIMD kernel agrees with its plain twin: %s, %i throws", (id, rolls) => {
    const game = getGame(id, { rolls });
    const solver = playingSolver(game);
    // Coarse worths make ties common, and the sizes are ones that single precision could not hold as they are.
    const lanes = range(solver.lanes).map((lane) => {
      const steps = Float64Array.from(game.endings, () => Math.floor(source.fraction() * 4));
      const open = (source.next() & game.allHoles) | (1 << lane);
      const worths = steps.map((step) => [step, 1e12 + step, step * 1e200, step * 1e-200][lane % 4]);
      expect(solver.load(lane, worths, open)).toBeGreaterThanOrEqual(0);
      return { steps, open, twin: solveTurn(game.dice, rolls, bestEnding(game, steps, open)) };
    });
    solver.solveKeeps();
    let choices = 0;
    let differ = 0;
    for (const [lane, { twin }] of lanes.entries()) {
      for (const [roll, left] of keepsOf(game.dice).rolls.flatMap((roll) =>
        range(rolls - 1).map((n) => [roll, n + 1]),
      )) {
        const [keep, best] = [solver.bestKeep(lane, roll, left), twin.bestKeep(roll, left)];
        choices++;
        if (keep === best) continue;
        differ++;
        expect(twin.worth(best, left) - twin.worth(keep, left)).toBeLessThan(1e-5);
      }
    }
    expect(differ).toBeLessThanOrEqual(choices / 500);
    const means = expectEach(exactSolver(game), lanes.length, (lane, worth) => {
      worth.set(
        lanes[lane].steps.map((step, ending) => (lanes[lane].open & (1 << game.endings[ending].hole) ? step : 0)),
      );
    });
    for (const [lane, { twin }] of lanes.entries()) expect(means[lane]).toBeCloseTo(twin.mean, 12);
  });
});
