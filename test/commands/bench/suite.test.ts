import { expect, test } from "vitest";
import { range, sum } from "../../../src/base/lists.js";
import { rateOver, runSuite } from "../../../src/commands/bench/rounds.js";
import { timeBatches } from "../../../src/commands/bench/timing/batches.js";
import { HOT_PATHS } from "../../../src/commands/bench/timing/hot-paths.js";
import { workOptionsOf } from "../../../src/runner/pool/work.js";
import { playingSolver } from "../../../src/solver/lane-solver.js";
import { observe } from "../../../src/stats/tally.js";
import { arenaFor, expectRate, golf } from "../../support/engine.js";
import { LONG } from "../../support/quick.js";

test.runIf(LONG)("bench times every hot path", async () => {
  const bench = await runSuite(workOptionsOf({}), 1);
  expect(bench.map(({ name }) => name).join(" ")).toBe(
    "classify classify-naive turn solve-turn game game-steps game-plain-value state-move",
  );
  for (const row of bench)
    expect([Object.keys(row), row.opsPerSecond > 0, row.margin > 0]).toEqual([
      ["name", "opsPerSecond", "margin"],
      true,
      true,
    ]);
});

test("a rate is the operations of a batch over its time", () => {
  const batches = [];
  // By this clock, each batch takes two milliseconds.
  expect(
    timeBatches(
      500,
      100,
      () => batches.push(1),
      () => 2 * batches.length,
    ),
  ).toBe(250_000);
});

test("a margin from twelve rounds is Student's", () => {
  const rounds = [0, 0, 0];
  for (const round of range(12)) observe(rounds, round % 2 ? 110 : 90);
  // The standard error is √(100 ÷ 11), and the tables have 2.201 for 11 degrees of freedom.
  expect(rateOver(rounds)).toEqual({
    opsPerSecond: 100,
    margin: expect.closeTo((2.201 * Math.sqrt(100 / 11)) / 100, 5),
  });
});

test("a batch does as much work as it is credited with", async () => {
  const turn = HOT_PATHS.turn();
  const { winRate } = (await arenaFor(golf, "greedy")).exact({
    entrant: 0,
    hole: golf.holeIndex("full-house"),
    beat: 24,
  });
  expectRate(turn.batch(), turn.size, winRate);
  // It gives the games that were not drawn. Another program has 0.118 of them drawn, and 0.006. A pair may share its fate.
  for (const [name, drawn] of [
    ["game", 0.118],
    ["game-steps", 0.006],
  ]) {
    const { size, batch } = HOT_PATHS[name]();
    expectRate(sum(range(8).map(batch)) / 2, 4 * size, 1 - drawn);
  }
  const solves = HOT_PATHS["solve-turn"]();
  expect([solves.size, solves.batch() / 100]).toEqual([100 * playingSolver(golf).lanes, expect.closeTo(0.95, 1)]);
});
