import { expect, test } from "vitest";
import { POT_UNITS } from "../../src/arena/game-tally.js";
import { getGame } from "../../src/games/game.js";
import { addTally } from "../../src/stats/tally.js";
import { expectRate, golf, play, poker, solved } from "../support/engine.js";

/** The first entrant's score, and its standard error over sets. */
function scoreOf({
  tally: [
    {
      sets: [count, total, squares],
      seats,
    },
  ],
}) {
  const most = POT_UNITS * seats.length;
  return { score: total / count / most, error: Math.sqrt((squares / count - (total / count) ** 2) / count) / most };
}

test.each([
  ["hole-targeting", "greedy", 0.993, 246.5, 192.3],
  ["max-points", "greedy", 0.997, 322.3, 192.4],
  ["max-points", "hole-targeting", 693 / 1000, 322.1, 239.2],
  ["expectimax", "hole-targeting", 0.903, 281.6, 239.8],
  ["expectimax", "max-points", 0.783, 275.4, 322.3],
])("%s against %s scores %f", async (a, b, expected, ...totals) => {
  const played = await play(golf, [a, b], 600);
  const { score, error } = scoreOf(played);
  expect(Math.abs(score - expected)).toBeLessThan(4 * error + 0.002);
  for (const [
    i,
    {
      totals: [games, sum],
    },
  ] of played.tally.entries())
    expect(Math.abs(sum / games - totals[i])).toBeLessThan(4);
});

test.each(["yacht", "yahtzee"])("max-points alone in %s makes what the solver expects", async (id) => {
  const [games, sum, squares] = (await play(getGame(id), ["max-points"], 5000)).tally[0].totals;
  const error = Math.sqrt((squares / games - (sum / games) ** 2) / games);
  expect(Math.abs(sum / games - solved(getGame(id)).expectedTotal)).toBeLessThan(4 * error);
});

test("three seats of poker dice take their exact shares", async () => {
  const { tally } = await play(poker, ["expectimax", "expectimax", "expectimax"], 10_000);
  for (const [seat, share] of [0.2993112, 0.3286231, 0.3720657].entries())
    expectRate(tally[0].seats[seat][1] / POT_UNITS, 10_000, share);
});

test("results do not depend on how games are batched", async () => {
  const whole = await play(golf, ["expectimax", "random"], 37, { recorded: 100 });
  const parts = [];
  for (const [firstSet, sets] of [
    [0, 1],
    [1, 3],
    [4, 33],
  ])
    parts.push(await play(golf, ["expectimax", "random"], sets, { firstSet, recorded: 100 }));
  expect(parts.map(({ record }) => record).join("")).toBe(whole.record);
  expect(parts.reduce((total, { tally }) => addTally(total, tally), null)).toEqual(whole.tally);
});
