import { describe, expect, test } from "vitest";
import { highestCurve } from "../../src/equity/totals/curve-contest.js";
import { highestOf } from "../../src/equity/totals/mixture.js";
import { advise, getGame, startGame, stateAt } from "../../src/index.js";
import { CHANCE_SCALE, resultAt } from "../../src/solver/curve-solver.js";
import { Folder, sample } from "../support/caddie.js";
import { cardOf } from "../support/engine.js";

const holes = [
  { id: "sixes", pattern: { face: 6 }, points: "matched" },
  { id: "chance", points: "sum" },
];
const card = cardOf({ dice: 5, winner: "total", holes });
const full = (chance) => ({ sixes: 6, chance });

describe("three to six on a card", () => {
  test("a position seats the mover after those who are a turn ahead, and names the leader", () => {
    const state = stateAt({ me: {}, opponents: [{ sixes: 6 }, { chance: 20 }, {}] }, card);
    expect(state).toMatchObject({ players: 4, seat: 3 });
    expect(state.toPosition().opponent).toEqual({ chance: 20 });
    expect(stateAt(state.toPosition(), card).toPosition()).toEqual(state.toPosition());
  });

  test("the last seat's last turn is exact, and a tie is shared", async () => {
    const last = { me: { chance: 20 }, opponents: [full(26), full(26), full(10)] };
    const [p, q] = [91 / 216, 125 / 216];
    // Two sixes tie with two others, and more win.
    const share = (10 * p ** 2 * q ** 3) / 3 + 10 * p ** 3 * q ** 2 + 5 * p ** 4 * q + p ** 5;
    expect((await advise(stateAt(last, card))).outlook).toEqual([{ equity: expect.closeTo(share, 12), exact: true }]);
    const tied = stateAt({ ...last, dice: "66123", rollsLeft: 0 }, card).play({ hole: "sixes" });
    expect(tied.results).toEqual([1 / 3, 1 / 3, 0, 1 / 3]);
  });

  test("the best of several totals has the known mean and spread", () => {
    const [{ mean, variance }] = highestOf([0, 1].map(() => [{ weight: 1, mean: 0, variance: 1e6 }]));
    expect(mean / 1e3).toBeCloseTo(1 / Math.sqrt(Math.PI), 3);
    expect(variance / 1e6).toBeCloseTo(1 - 1 / Math.PI, 3);
    // 0 or 3, at the toss of a coin.
    const coin = {
      first: 1,
      values: Float32Array.of(CHANCE_SCALE / 2, CHANCE_SCALE / 2, CHANCE_SCALE / 2),
    };
    const best = highestCurve([0, 1].map((behind) => ({ behind, curve: coin })));
    expect([0, 1, 2, 3, 4].map((need) => resultAt(best, need))).toEqual([1, 0.75, 0.75, 0.5, 0]);
  });

  test.each([
    [() => stateAt({ me: {}, opponents: [{}, { sixes: 6 }] }, card), /out of step.*earlier seats come first/],
    [() => stateAt({ players: 3, opponent: {} }, card), /needs 2 cards in opponents/],
    [() => stateAt({ opponent: {}, opponents: [{ sixes: 6 }, {}] }, card), /highest total/],
    [() => startGame(getGame("golf"), { players: 3 }), /seats 2, not 3.*won against one opponent/],
    [() => startGame(card, { players: 7 }), /1 to 6, not 7/],
  ])("refuses %s", (start, message) => {
    expect(start).toThrow(message);
  });

  test("champion comes first more often than the best player for points, and a review adds up", async () => {
    const folder = new Folder();
    const game = `--game ${sample("scorecard-v2.json")}`;
    const { standings } = await folder.json(
      `tournament max-points max-points max-points champion ${game} --players 4 --games 1600 --seed 1 --adjust-luck --record g.jsonl --record-games 4`,
    );
    expect(standings[0].strategy).toBe("champion");
    expect(standings[0].adjustedLow).toBeGreaterThan(0.25);
    const { players } = await folder.json("review g.jsonl");
    expect(players.reduce((games, { result }) => games + result, 0)).toBeCloseTo(4, 9);
  });

  test("people and bots share the terminal, within 100 columns, and the game resumes", async () => {
    const folder = new Folder({
      "card.json": JSON.stringify({ version: 1, id: "two", dice: 5, winner: "total", holes }),
    });
    const against = ["human:Ann", "greedy", "HUMAN", "hole-targeting", "hole-targeting"].flatMap((one) => [
      "--against",
      one,
    ]);
    const first = await folder.ok(["play", "--game", "card.json", "--seed", "1", "--record", "g.jsonl", ...against], {
      input: "sixes\nsixes\nquit\n",
    });
    await folder.fails(
      "play --resume g.jsonl --against hole-targeting --against greedy --against hole-targeting",
      2,
      /another seat/,
    );
    const rest = await folder.ok("play --resume g.jsonl", { input: "sixes\nchance\nchance\nchance\n" });
    expect(rest.stdout).toMatch(/Game over: .* \d+(?:–\d+){5}\./);
    expect(JSON.parse(folder.read("g.jsonl").split("\n")[0]).players).toEqual([
      "Player 1",
      "Ann",
      "greedy",
      "Player 4",
      "hole-targeting",
      "hole-targeting#2",
    ]);
    for (const line of (first.stdout + rest.stdout).split("\n")) expect(line.length).toBeLessThanOrEqual(100);
  });
});
