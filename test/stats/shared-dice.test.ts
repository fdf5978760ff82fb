import { expect, test } from "vitest";
import { measureCoverage } from "../../bench/league/coverage.js";
import { families, giant } from "../../bench/league/fields.js";
import { getGame } from "../../src/games/game.js";
import { studentT } from "../../src/stats/intervals.js";
import { ranksOf } from "../../src/stats/shared-dice.js";

const leagues = 200;
const least = 0.95 - 2.5 * Math.sqrt((0.95 * 0.05) / leagues);

test.each([
  ["even", families(6)],
  ["lopsided", giant.slice(0, 5)],
])("in a field that is %s, a league's intervals cover the truth, where a tournament's would not", async (_, field) => {
  const { score, elo, rank, apart } = await measureCoverage({
    game: getGame("poker-dice"),
    field,
    games: 160,
    leagues,
  });
  expect(Math.min(score.worst, elo.worst, rank.worst)).toBeGreaterThan(least);
  // Nor do they get there by being vast.
  expect(Math.max(score.worst, elo.worst)).toBeLessThan(0.99);
  expect(apart.worst).toBeLessThan(0.85);
});

test("equals share a rank, and a lead is sure only beyond the margin for that many comparisons", () => {
  // From tables of Student's t: 99.5% at 60 degrees of freedom.
  expect(studentT(60, 2.5758)).toBeCloseTo(2.66, 2);
  const ranks = (values) =>
    ranksOf(
      values.map((value) => ({ value, deviations: new Float64Array(1), surprise: Math.SQRT1_2 })),
      61,
    ).map((row) => Object.values(row).join());
  expect(ranks([2.1, 0])).toEqual(["1,1,1", "2,2,2"]);
  expect(ranks([2.7, 2.6, 0, 0, 0, 0])).toEqual(["1,1,2", "2,1,6", ...Array(4).fill("3,2,6")]);
});
