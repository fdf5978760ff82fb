import { expect, test } from "vitest";
import { playOneByOne } from "../../src/arena/turns.js";
import { sum } from "../../src/base/lists.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { contestOf } from "../../src/games/contest.js";
import { getGame } from "../../src/games/game.js";
import { par } from "../../src/solver/hold.js";
import { GOLF_HOLES, POKER_RANKS } from "../support/answers.js";
import { arenaFor, expectRate, golf, poker, ready } from "../support/engine.js";

const fickle = { keep: ({ dice, rollsLeft }) => (rollsLeft === 2 && dice[0] > 1 ? dice : dice.slice(3)) };
test("expectimax against itself wins less loses par, in every hole", async () => {
  const arena = await arenaFor(golf, "expectimax");
  for (const [hole, id] of golf.holes.entries()) {
    const cell = { entrant: 0, hole, against: 0 };
    const { wins, halves } = arena.play("par", { cell, index: 0, turns: 1e6 });
    expectRate(wins, 1e6, arena.exact(cell).winRate);
    expect(Math.abs((2 * wins + halves) / 1e6 - 1 - par(golf, id))).toBeLessThan(4.5e-3);
  }
});
test.each([
  ["golf", 17],
  ["poker-dice", 0],
])("the kernel and its plain twin both match the exact chances in %s", async (id, hole) => {
  const game = getGame(id);
  const strategy = { name: "fickle", scorecard: fickle, poker: fickle };
  const arena = await arenaFor(game, strategy);
  const cell = { entrant: 0, hole, beat: 20 };
  const fast = arena.play("twin", { cell, index: 0, turns: 2_000_003 }).outcomes;
  const plain = playOneByOne(await ready(strategy, game), contestOf(game, hole), 20, 1e5, new Random(seedKey("twin")));
  expect(fast.reduce((a, b) => a + b)).toBe(2_000_003);
  for (const [outcome, chance] of arena.exact(cell).outcomes.entries()) {
    expectRate(fast[outcome], 2_000_003, chance);
    expectRate(plain[outcome], 1e5, chance);
  }
});

test("a strategy that draws has no exact figures", async () => {
  const arena = await arenaFor(golf, "random", "greedy");
  expect(arena.exact({ entrant: 0, hole: 0, against: 1 })).toEqual({ outcomes: null, winRate: null });
  expect(arena.exact({ entrant: 1, hole: 0, against: 0 })).toMatchObject({
    outcomes: expect.any(Array),
    winRate: null,
  });
});

test("greedy makes what enumeration says", async () => {
  const arena = await arenaFor(golf, "greedy");
  for (const [hole, [, , , , made, mean]] of GOLF_HOLES.entries()) {
    const cell = { entrant: 0, hole, beat: 0 };
    const { winRate, outcomes } = arena.exact(cell);
    const meanScore = sum(golf.possibleScores(hole).map((score, at) => score * outcomes[at]));
    expect([winRate, meanScore]).toEqual([expect.closeTo(made, 12), expect.closeTo(mean, 10)]);
    expectRate(arena.play("made", { cell, index: 0, turns: 1e6 }).wins, 1e6, made);
  }
  const { outcomes } = (await arenaFor(poker, "greedy")).exact({ entrant: 0, hole: 0, beat: 0 });
  for (const [rank, , made] of POKER_RANKS) {
    const rate = outcomes.reduce((all, chance, hand) => all + (poker.hands[hand].rank === rank ? chance : 0), 0);
    expect(rate).toBeCloseTo(made, 12);
  }
});
