import { expect, test } from "vitest";
import { TurnKernel } from "../../src/arena/turn-kernel.js";
import { playOneByOne } from "../../src/arena/turns.js";
import { sum } from "../../src/base/lists.js";
import { keepTableOf } from "../../src/contract/keep-table.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { contestOf } from "../../src/games/contest.js";
import { getGame } from "../../src/games/game.js";
import { par } from "../../src/solver/hold.js";
import { GOLF_HOLES, POKER_RANKS } from "../support/answers.js";
import { arenaFor, cardOf, example, expectRate, golf, poker, ready } from "../support/engine.js";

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

const served = (dice, rolls) =>
  cardOf({ version: 3, dice, rolls, winner: "total", holes: [{ id: "served", points: "sum + 40 * throws" }] });
const standsOnLowest = (face) => ({ keep: ({ dice }) => (dice[0] >= face ? dice : dice.filter((die) => die > 4)) });
test.each([
  ["Generala, standing often", example("generala"), standsOnLowest(2), 600_000],
  ["Generala, standing seldom", example("generala"), standsOnLowest(6), 200_000],
  ["Generala, never standing", example("generala"), { keep: () => [] }, 200_000],
  ["six dice and six throws", served(6, 6), standsOnLowest(3), 200_000],
  ["three dice and two throws", served(3, 2), standsOnLowest(3), 7],
  ["the pub rule", getGame("poker-dice", { throws: "leader" }), fickle, 200_000],
])("where throws count, the kernel takes the very draws of its plain twin: %s", async (_, game, steps, turns) => {
  const player = await ready({ name: "steps", scorecard: steps, poker: steps }, game);
  const contest = contestOf(game, 0);
  const board = contest.position(null);
  const [fast, plain] = [new Random(seedKey("twin")), new Random(seedKey("twin"))];
  const expected = playOneByOne(player, contest, null, turns, plain);
  const counts = new Uint32Array(expected.length);
  const rolls = contest.outcomeOf.length / game.endingRows;
  new TurnKernel(game.dice).playCounted(keepTableOf(player, board).keeps, turns, fast, (roll, unused, count) => {
    counts[board.throwDependent ? unused * rolls + roll : contest.outcomeOf[unused * rolls + roll]] += count;
  });
  expect(counts).toEqual(expected);
  expect(fast.next()).toBe(plain.next());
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
