import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { contestOf } from "../src/arena/contest.js";
import { POT } from "../src/arena/game-tally.js";
import { addTally } from "../src/arena/tally.js";
import { playOneByOne, TurnArena } from "../src/arena/turns.js";
import { readRecord } from "../src/coach/read-record.js";
import { BUILT_IN_NAMES } from "../src/contract/built-in-names.js";
import { anyDecision, checkPurity } from "../src/contract/purity.js";
import { Generator, seedKey } from "../src/dice/generator.js";
import { GAME_IDS, houseRulesOf } from "../src/games/game.js";
import { bestHole, expectimax, getGame, greedy, inBulk, par } from "../src/index.js";
import { range } from "../src/input/numbers.js";
import { reference } from "./support/caddie.js";
import { play, ready, shortened, solved } from "./support/engine.js";

const golf = getGame("golf");
const poker = getGame("poker-dice");

function expectRate(count, trials, chance) {
  expect(Math.abs(count - trials * chance)).toBeLessThanOrEqual(4.5 * Math.sqrt(trials * chance * (1 - chance)) + 1);
}

async function arenaFor(game, ...strategies) {
  const players = await Promise.all(strategies.map((strategy, entrant) => ready(strategy, game, entrant)));
  return new TurnArena(game, (entrant) => players[entrant]);
}

describe("single turns", () => {
  test("expectimax against itself wins less loses par, in every hole", async () => {
    const arena = await arenaFor(golf, "expectimax");
    for (const [hole, id] of golf.holes.entries()) {
      const cell = { entrant: 0, hole, against: 0 };
      const { wins, halves } = arena.play("par", { cell, index: 0, turns: 1e6 });
      expectRate(wins, 1e6, arena.exact(cell).winRate);
      expect(Math.abs((2 * wins + halves) / 1e6 - 1 - par(golf, id))).toBeLessThan(4.5e-3);
    }
  });

  // It stands on a first throw that it would not stand on later, which a kernel without a stopped state gets wrong.
  const fickle = { keep: ({ dice, rollsLeft }) => (rollsLeft === 2 && dice[0] > 1 ? dice : dice.slice(3)) };
  test.each([
    ["golf", 17],
    ["poker-dice", 0],
  ])("the kernel and its plain twin both match the exact chances in %s", async (id, hole) => {
    const game = getGame(id);
    const strategy = { name: "fickle", scorecard: fickle, poker: fickle };
    const arena = await arenaFor(game, strategy);
    const cell = { entrant: 0, hole, beat: 20 };
    const fast = arena.play("twin", { cell, index: 0, turns: 2_000_003 }).outcomes;
    const plain = playOneByOne(
      await ready(strategy, game),
      contestOf(game, hole),
      20,
      1e5,
      new Generator(seedKey("twin")),
    );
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

  test("counts stay exact past 2³²", () => {
    const total = range(1100).reduce((sum) => addTally(sum, { outcomes: [2 ** 22 + 1], wins: 1 }), null);
    expect(total).toEqual({ outcomes: [4_613_735_500], wins: 1100 });
  });

  const text = reference("exact.json");
  test.skipIf(!text)("greedy makes what the reference says", async () => {
    const exact = JSON.parse(text);
    const arena = await arenaFor(golf, "greedy");
    for (const [hole, id] of golf.holes.entries()) {
      const cell = { entrant: 0, hole, beat: 0 };
      expect(arena.exact(cell).winRate).toBeCloseTo(exact.golf[id].greedyMadeRate, 12);
      expectRate(arena.play("made", { cell, index: 0, turns: 1e6 }).wins, 1e6, exact.golf[id].greedyMadeRate);
    }
    const { outcomes } = (await arenaFor(poker, "greedy")).exact({ entrant: 0, hole: 0, beat: 0 });
    for (const rank of poker.ranks) {
      const rate = outcomes.reduce((all, chance, hand) => all + (poker.hands[hand].rank === rank ? chance : 0), 0);
      expect(rate).toBeCloseTo(exact.poker[rank].greedyRate, 12);
    }
  });
});

/** The first entrant's score, and its standard error over sets. */
function scoreOf({
  tally: [
    {
      sets: [count, total, squares],
      seats,
    },
  ],
}) {
  const most = POT * seats.length;
  return { score: total / count / most, error: Math.sqrt((squares / count - (total / count) ** 2) / count) / most };
}

describe("whole games", () => {
  // From a separate C++ program, 100,000 games each.
  test.each([
    ["hole-targeting", "greedy", 0.993, 246.5, 192.3],
    ["max-points", "greedy", 0.997, 322.3, 192.4],
    // biome-ignore lint/suspicious/noApproximativeNumericConstant: a measured score, not ln 2
    ["max-points", "hole-targeting", 0.693, 322.1, 239.2],
    ["expectimax", "hole-targeting", 0.903, 281.6, 239.8],
    ["expectimax", "max-points", 0.783, 275.4, 322.3],
  ])("%s against %s scores %f", async (a, b, expected, ...totals) => {
    const played = await play(golf, [a, b], 1000);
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
    const [games, sum, squares] = (await play(getGame(id), ["max-points"], 8000)).tally[0].totals;
    const error = Math.sqrt((squares / games - (sum / games) ** 2) / games);
    expect(Math.abs(sum / games - solved(getGame(id)).expectedTotal)).toBeLessThan(4 * error);
  });

  test("three seats of poker dice take their exact shares", async () => {
    const { tally } = await play(poker, ["expectimax", "expectimax", "expectimax"], 10_000);
    for (const [seat, share] of [0.2993112, 0.3286231, 0.3720657].entries())
      expectRate(tally[0].seats[seat][1] / POT, 10_000, share);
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

  // If this changes, a saved run of an earlier release can no longer be finished: take that release off PLAYS_ALIKE.
  test("signature: one seed gives these very games and turns", async () => {
    const hash = createHash("sha256");
    for (const game of [golf, poker, getGame("yahtzee")]) {
      for (const name of BUILT_IN_NAMES)
        hash.update((await play(game, [name, "expectimax"], 4, { recorded: 8 })).record.replace(/^.*"game".*$/gm, ""));
      hash.update(
        JSON.stringify(
          (await arenaFor(game, "greedy", "expectimax")).play("test", {
            cell: { entrant: 0, hole: 0, against: 1 },
            index: 1,
            turns: 9999,
          }),
        ),
      );
    }
    expect(hash.digest("hex").slice(0, 16)).toBe("04e11c247be2c5d0");
  });
});

describe("conformance: every built-in, in every game, under each house rule", () => {
  const variants = GAME_IDS.flatMap((id) => [
    [id, {}],
    ...houseRulesOf(getGame(id)).flatMap(({ name, values }) => values.slice(1).map((value) => [id, { [name]: value }])),
  ]);
  test.each(variants)("%s %j", async (id, rules) => {
    for (const name of BUILT_IN_NAMES) {
      const whole = getGame(id, rules);
      const solves = name === "max-points" || (name === "champion" && whole.winner === "total");
      const game = solves && whole.kind === "scorecard" ? shortened(whole) : whole;
      const { tally, faults, record } = await play(game, [name, "random"], 3, { recorded: 6 });
      expect(faults).toEqual([]);
      expect(tally[0].sets[1] + tally[1].sets[1]).toBe(6 * POT);
      // Reading a record replays it, and refuses any move that is not legal.
      const lengths = [];
      for await (const { turns, ended } of readRecord(record, () => expect.unreachable()))
        lengths.push(ended && turns.length);
      expect(lengths).toEqual(Array(6).fill(2 * (game.holes?.length ?? 1)));
      const source = new Generator(seedKey(name));
      checkPurity(
        await ready(name, game),
        0,
        "pure",
        range(game.kind === "poker" ? 1 : 12)
          .map(() => anyDecision(game, source))
          .filter(({ match }) => match.players < 5),
      );
    }
  });
});

describe("the contract", () => {
  const recordOf = async (scorecard, game = golf) =>
    (await play(game, [{ name: "a", scorecard }, "greedy"], 10, { recorded: 20 })).record;

  test.each(["golf", "yahtzee"])("a plain value plays %s exactly as its bulk form does", async (id) => {
    const { value } = expectimax.scorecard;
    expect(await recordOf({ value: (...ending) => value(...ending) }, getGame(id))).toBe(
      await recordOf({ value }, getGame(id)),
    );
  });

  test("bestHole takes a plain value too", async () => {
    const { keep } = greedy.scorecard;
    expect(await recordOf({ keep, hole: (turn) => bestHole(turn, (_, __, score) => score) })).toBe(
      await recordOf({ keep }),
    );
  });

  test("nothing that a strategy does to its arguments alters the game", async () => {
    const keep = (turn) => {
      const answer = greedy.scorecard.keep(turn);
      turn.dice.fill(6);
      turn.open.length = 0;
      Object.assign(turn.me, { chance: 36 });
      Object.assign(turn.opponent, { chance: 0 });
      Object.assign(turn, { rollsLeft: 9, counts: 0, openMask: 0 });
      for (const [object, key] of [
        [turn.rules, "rolls"],
        [turn.card.endings[9], "score"],
        [turn.card.holes, 0],
        [turn.card, "dice"],
      ])
        Reflect.set(object, key, 1);
      return answer;
    };
    expect(await recordOf({ keep })).toBe(await recordOf(greedy.scorecard));
  });

  test("the friendly fields agree with the packed ones, and survive destructuring", async () => {
    const keep = (turn) => {
      const { card, me, opponent, open, dice, score } = turn;
      expect(
        card.holes.map((id) => [me[id] ?? -1, opponent[id] ?? -1, open.includes(id), score(id), score(id, dice)]),
      ).toEqual(
        card.holes.map((_, hole) => [
          turn.meAt(hole),
          turn.opponentAt(hole),
          Boolean(turn.openMask & (1 << hole)),
          turn.scoreAt(hole),
          turn.scoreAt(hole),
        ]),
      );
      return [];
    };
    expect((await play(golf, [{ name: "a", scorecard: { keep } }, "greedy"], 1)).faults).toEqual([]);
  });

  test.each([
    [{ keep: () => [6, 6, 6, 6, 6, 6] }, /kept \[6,6,6,6,6,6\], which is not among the dice/],
    [{ keep: () => ["6"] }, /faces are the numbers 1 to 6/],
    [{ keep: () => undefined }, /returned undefined from keep/],
    [{ keep: () => [], hole: () => "ones" }, /chose the hole "ones", which is not open/],
    [{ keep: () => [], hole: () => 3 }, /not on the card/],
    [{ value: () => Number.NaN }, /valued 0 in ones at NaN/],
    [{ value: () => "1" }, /at "1", which is not a finite number/],
    [{ value: async () => 1 }, /returned a promise from value/],
    [{ value: inBulk((_, worth) => worth.fill(1, 1)) }, /valued 0 in ones at NaN/],
    [{ value: inBulk((_, worth) => worth.fill(Number.POSITIVE_INFINITY)) }, /at Infinity/],
  ])("a fault forfeits the game (%#)", async (scorecard, cause) => {
    const { tally, faults } = await play(golf, [{ name: "a", scorecard }, "greedy"], 2);
    expect(faults[0].cause).toMatch(cause);
    expect(tally).toMatchObject([
      { faults: 4, losses: 4 },
      { faults: 0, wins: 4 },
    ]);
  });

  test("a fault in one lane leaves the games beside it as they were", async () => {
    const { value } = expectimax.scorecard;
    const flawed = (position, ...ending) => (position.opponent.sixes === 24 ? Number.NaN : value(position, ...ending));
    const games = async (scorecard) => (await recordOf(scorecard)).split(/(?={"type":"game")/);
    const [clean, mixed] = [await games({ value }), await games({ value: flawed })];
    const forfeits = mixed.filter((game) => game.includes("forfeit")).length;
    expect(forfeits).toBeGreaterThan(0);
    expect(mixed.filter((game, i) => game === clean[i]).length).toBe(20 - forfeits);
  });
});
