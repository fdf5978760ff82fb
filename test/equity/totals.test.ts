import { expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { playRollouts } from "../../src/coach/rollout.js";
import { Judge } from "../../src/equity/judge.js";
import { LuckMeter } from "../../src/equity/luck.js";
import { PointsToCome } from "../../src/equity/totals/points-to-come.js";
import { getGame } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { readRecord } from "../../src/games/read-record.js";
import { adjust, adjustedScore } from "../../src/stats/adjustment.js";
import { cardOf, play, preparation } from "../support/engine.js";
import { searchPlainly } from "../support/search.js";

// The estimate for games that are won on totals, against a plain search of the whole game.
const holes = [
  { id: "sixes", pattern: { face: 6 }, points: "matched" },
  { id: "run", pattern: { run: 3 }, points: 14 },
  { id: "pair", pattern: { groups: [2] }, points: "matched" },
];
const card = cardOf({
  version: 2,
  dice: 3,
  rolls: 2,
  winner: "total",
  holes,
  upperBonus: { holes: ["sixes"], threshold: 12, points: 6 },
});

test("it is near the true chance all through a game, and exact where it says so", async () => {
  const judge = await Judge.prepare(preparation(card));
  const { record } = await play(card, ["max-points", "random"], 20, { recorded: 40 });
  const boards = readRecord(record)
    .flatMap(({ states }) =>
      states.filter(({ phase, dice, rollsLeft }) => phase === "throw" && dice.length === 0 && rollsLeft === 2),
    )
    .map(({ board }) => board);
  const memo = new Map();
  const errors = boards.map((board) => {
    const { plan, exact } = judge.judge(board);
    return { exact, error: Math.abs(plan.mean - searchPlainly(board, memo)) };
  });
  const [exact, estimated] = [true, false].map((wanted) =>
    errors.flatMap((one) => (one.exact === wanted ? one.error : [])),
  );
  expect([exact.length, estimated.length]).toEqual([80, 160]);
  expect(Math.max(...exact)).toBeLessThan(1e-9);
  expect(Math.max(...estimated)).toBeLessThan(0.06);
  expect(sum(estimated) / estimated.length).toBeLessThan(0.02);
});

test("with many holes left it rises with the lead, is even between equal cards, and is near what playing on gives", async () => {
  const yacht = getGame("yacht");
  const judge = await Judge.prepare(preparation(yacht));
  const chance = (mine, theirs) =>
    judge.judge(stateAt({ me: { choice: mine }, opponent: { choice: theirs } }, yacht).board).plan.mean;
  const chances = [5, 10, 20, 30].map((score) => chance(score, 20));
  expect(chances).toEqual(chances.toSorted((a, b) => a - b));
  expect([chances[2], chances[3] + chance(20, 30)]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(1, 1)]);
  const position = { me: { choice: 30 }, opponent: { choice: 20 } };
  const [folds] = playRollouts(yacht, new LuckMeter(yacht, judge), {
    position,
    choices: [null],
    seed: "1",
    first: 0,
    games: 100,
  });
  // The model takes the holes to be independent, which makes it about three points too sure here.
  expect(Math.abs(adjustedScore([adjust(folds)]).value - chances[3])).toBeLessThan(0.05);
});

test("the spread of the points to come is whole, and has the mean that it is given", () => {
  const model = new PointsToCome(card);
  const spread = [...model.spread(card.allHoles, 12, false, 21)];
  expect([sum(spread.map(([, chance]) => chance)), sum(spread.map(([points, chance]) => points * chance))]).toEqual([
    expect.closeTo(1, 3),
    expect.closeTo(21, 1),
  ]);
  // One turn spent on sixes gets each die with a chance of 11 in 36.
  expect([model.mean(1), model.variance(1)(0, false)]).toEqual([
    expect.closeTo(18 * (11 / 36), 9),
    expect.closeTo(3 * 36 * (11 / 36) * (25 / 36), 9),
  ]);
});
