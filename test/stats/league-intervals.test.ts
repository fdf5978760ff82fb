import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { measureCoverage } from "../../bench/league/coverage.js";
import { families, giant } from "../../bench/league/fields.js";
import { emptyTally, POT_UNITS } from "../../src/arena/game-tally.js";
import { range, sum } from "../../src/base/lists.js";
import { tablesOf } from "../../src/commands/league/tables.js";
import { getGame } from "../../src/games/game.js";
import { gameReports } from "../../src/report/game-reports.js";
import { pooledEstimate } from "../../src/report/pooled-results.js";
import { scaled, scoreInterval, studentT } from "../../src/stats/intervals.js";
import { ranksOf } from "../../src/stats/ranks.js";
import { expectShare } from "../support/pairs.js";
import { LONG } from "../support/quick.js";

const leagues = 200;
const least = 0.95 - 2.5 * Math.sqrt((0.95 * 0.05) / leagues);

test.runIf(LONG).each([
  ["even", families(5)],
  ["lopsided", giant.slice(0, 5)],
])("in a field that is %s, a league's intervals cover the truth", async (_, field) => {
  const { score, elo, rank } = await measureCoverage({
    game: getGame("poker-dice"),
    field,
    games: 160,
    leagues,
  });
  expect(Math.min(score.worst, elo.worst, rank.worst)).toBeGreaterThan(least);
  // Nor do they get there by being vast.
  expect(Math.max(score.worst, elo.worst)).toBeLessThan(0.99);
});

test("where tables are drawn, the interval allows for who was drawn, long after the dice have evened out", () => {
  const strengths = range(30).map((at) => at / 100);
  const names = strengths.map(String);
  const game = getGame("poker-dice");
  // Each takes a third of every pot, and as much more as it is stronger than the table. Its sets scatter, but by no net error.
  const tallyAt = (entrant, table) => {
    const parts = 3 * POT_UNITS * (1 / 3 + strengths[entrant] - sum(table.map((at) => strengths[at])) / 3);
    return {
      ...emptyTally(game, 3),
      sets: [64e4, 64e4 * parts, 64e4 * (parts ** 2 + POT_UNITS ** 2)],
    };
  };
  const truth = 1 / 3 - ((2 / 3) * sum(strengths)) / 29;
  expectShare(300, 0.95, (seed) => {
    const own = tablesOf(names, 3, String(seed)).filter(({ entrants }) => entrants[0] === 0);
    const seated = own.map(({ entrants, draw }) => ({ cell: entrants, tally: tallyAt(0, entrants), draw }));
    const scores = seated.map(({ tally }) => scaled(tally.sets, 3 * POT_UNITS));
    const { low, high } = scoreInterval(scores, 1, pooledEstimate(seated, false).dependence);
    return low <= truth && truth <= high;
  });
});

test("equals share a rank, and a lead is sure only beyond the margin for that many comparisons", () => {
  // From tables of Student's t: 99.5% at 60 degrees of freedom.
  expect(studentT(60, 2.5758)).toBeCloseTo(2.66, 2);
  const ranks = (values) =>
    ranksOf(
      values.map((value) => ({ value, errors: new Map(), unseenError: Math.SQRT1_2 })),
      61,
    ).map((row) => Object.values(row).join());
  expect(ranks([2.1, 0])).toEqual(["1,1,1", "2,2,2"]);
  expect(ranks([2.7, 2.6, 0, 0, 0, 0])).toEqual(["1,1,2", "2,1,6", ...Array(4).fill("3,2,6")]);
});

test("a lead over the other entrant at a table counts that table's error twice", () => {
  const contender = (value, table) => ({ value, errors: new Map([[table, 1]]), unseenError: 0 });
  // The lead's standard error is 2 at one table, and √2 at two.
  expect(ranksOf([contender(3.5, "a"), contender(0, "a")], 1e6)[0].rankHigh).toBe(2);
  expect(ranksOf([contender(3.5, "a"), contender(0, "b")], 1e6)[0].rankHigh).toBe(1);
});

test("tables that release 1.2 played on the same dice count as one", () => {
  const game = getGame("poker-dice");
  const reportsWith = (stored) => {
    // Every pair is won or lost whole, and half of them each way.
    const sets = [1000, 1000 * POT_UNITS, 2000 * POT_UNITS ** 2];
    const tally = () => ({ ...emptyTally(game, 2), sets, wins: 1000, losses: 1000, ...stored });
    const cells = tablesOf(range(10).map(String), 2, "").map(({ entrants }) => ({ entrants, seats: 2 }));
    return gameReports({ game, names: range(10).map(String), cells, tallies: cells.map(() => [tally(), tally()]) });
  };
  const [[own], [shared]] = [{}, { blocks: {} }].map((stored) => reportsWith(stored).standings);
  expect(own.scoreHigh - 0.5).toBeCloseTo((1.96 * 0.5) / Math.sqrt(9000), 4);
  expect(shared.scoreHigh - 0.5).toBeCloseTo((1.96 * 0.5) / Math.sqrt(1000), 3);
  expect(shared.eloHigh / own.eloHigh).toBeCloseTo(3, 1);
});

test.each([1, 2, 4])("with %i pairs against each of many opponents, an interval still covers the truth", (pairs) => {
  const game = getGame("poker-dice");
  expectShare(400, 0.95, (seed) => {
    const random = seedrandom(String(seed));
    const tables = range(100).map(() => {
      const won = range(pairs).filter(() => random() < 0.5).length;
      return {
        cell: {},
        tally: { ...emptyTally(game, 2), sets: [pairs, won * 2 * POT_UNITS, won * 4 * POT_UNITS ** 2] },
      };
    });
    const scores = tables.map(({ tally }) => scaled(tally.sets, 2 * POT_UNITS));
    const { low, high } = scoreInterval(scores, 1, pooledEstimate(tables, false).dependence);
    return low <= 0.5 && 0.5 <= high;
  });
});
