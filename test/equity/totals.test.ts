import { expect, test } from "vitest";
import { compareWithRollouts } from "../../bench/calibration/totals.js";
import { sum } from "../../src/base/lists.js";
import { playRollouts } from "../../src/coach/rollout.js";
import { Judge } from "../../src/equity/judge.js";
import { LuckMeter } from "../../src/equity/luck.js";
import { getGame } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { readRecord } from "../../src/games/read-record.js";
import { resultIn } from "../../src/report/game-reports.js";
import { adjust, adjustedScore } from "../../src/stats/control-variate.js";
import { cardOf, play, preparation, shortened, testCard } from "../support/engine.js";
import { LONG } from "../support/quick.js";
import { searchPlainly } from "../support/search.js";
import { third } from "../support/third.js";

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

test.each([
  ["a bonus", card],
  ["repeated holes, steps and throws", third({ rolls: 2 })],
])("with %s, the last turns are exact in advice, and near that in play", async (_, card) => {
  const judge = await Judge.prepare(preparation(card));
  const { record } = await play(card, ["max-points", "random"], 10, { recorded: 20 });
  const boards = readRecord(record)
    .flatMap(({ states }) =>
      states.filter(({ phase, dice, rollsLeft }) => phase === "throw" && dice.length === 0 && rollsLeft === 2),
    )
    .map(({ board }) => board);
  const memo = new Map();
  const errors = (depth, wanted) =>
    boards.flatMap((board) => {
      const { plan, exact } = judge.judge(board, depth);
      return exact === wanted ? Math.abs(plan.mean - searchPlainly(board, memo)) : [];
    });
  const [full, quick, estimated] = [errors("full", true), errors("quick", true), errors("quick", false)];
  expect([full.length, quick.length >= 40, estimated.length >= 20]).toEqual([120, true, true]);
  expect(Math.max(...full, ...quick)).toBeLessThan(1e-9);
  expect(Math.max(...estimated)).toBeLessThan(0.03);
  expect(sum(estimated) / estimated.length).toBeLessThan(0.01);
});

test("an endgame with jokers is exact", async () => {
  const card = shortened(getGame("yahtzee", { rolls: 2 }));
  const { board } = stateAt(
    { me: { yahtzee: 50, fives: 20 }, opponent: { "full-house": 25, fives: 25, sixes: 24 } },
    card,
  );
  const { plan, exact } = (await Judge.prepare(preparation(card))).judge(board);
  expect([plan.mean, exact]).toEqual([expect.closeTo(searchPlainly(board), 10), true]);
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
  expect(Math.abs(adjustedScore([adjust(folds)]).value - chances[3])).toBeLessThan(0.01);
});

// Each chance is that of a long rollout, and a single bell curve is off by 5 to 16 points.
test.each([
  ["yahtzee", { yahtzee: 50, ones: 0, twos: 0, threes: 0 }, { yahtzee: 0, sixes: 24, fives: 20, fours: 16 }, 0.405],
  ["yahtzee", { yahtzee: 50, "large-straight": 40 }, { yahtzee: 0, "large-straight": 0 }, 0.991],
  ["steep-bonus", { sixes: 24 }, { sixes: 12 }, 0.747],
])("in %s, %j against %j wins %f of the time", async (name, me, opponent, truth) => {
  const game = name === "yahtzee" ? getGame(name) : testCard(name);
  const { plan } = (await Judge.prepare(preparation(game))).judge(stateAt({ me, opponent }, game).board);
  expect(Math.abs(plan.mean - truth)).toBeLessThan(0.02);
});

const huge = testCard("huge-bonus").definition;
const STEPPED = {
  holes: huge.upperBonus.holes,
  steps: [2000, 4000].map((points, at) => ({ threshold: 63 + 10 * at, points })),
};

test.each([
  ["a bonus of 5,000", "expectimax", testCard("huge-bonus")],
  ["a bonus of 5,000", "max-points", testCard("huge-bonus")],
  ["two steps of 2,000", "max-points", cardOf({ ...huge, holes: huge.holes.slice(0, 11), upperBonus: STEPPED })],
])("with %s, the champion beats %s", async (_, rival, game) => {
  const meter = new LuckMeter(game, await Judge.prepare(preparation(game)));
  const { tally } = await play(game, ["champion", rival], 300, { meter });
  expect(resultIn(game, tally[0]).low).toBeGreaterThan(0.5);
});

test.runIf(LONG).each([
  ["Yahtzee", 2, () => getGame("yahtzee")],
  ["a steep bonus", 4, () => testCard("steep-bonus")],
  ["Golf Poker with two throws", 2, () => getGame("golf", { rolls: 2 })],
])("in %s for %i, the chances that are shown are near those of rollouts", async (_, seats, make) => {
  const errors = (await compareWithRollouts(make(), seats, 10, 500)).map(({ shown, rollout }) =>
    Math.abs(shown - rollout),
  );
  expect(Math.max(...errors)).toBeLessThan(0.02);
  expect(sum(errors) / errors.length).toBeLessThan(0.006);
});
