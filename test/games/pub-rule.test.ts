import { describe, expect, test } from "vitest";
import { advise, getGame, odds, startGame, stateAt } from "../../src/index.js";
import { Folder } from "../support/caddie.js";

const rules = { throws: "leader" };
const pub = { game: "poker-dice", rules };
const PUB = "--game poker-dice --rule throws=leader";

describe("the pub rule", () => {
  test.each([[[0.5893042, 0.4106958]], [[0.4298205, 0.2732787, 0.2969008]]])("seat shares are %j", (shares) => {
    const { seats } = odds({ ...pub, hole: "bust", players: shares.length });
    expect(seats.map(({ share }) => share)).toEqual(shares.map((share) => expect.closeTo(share, 6)));
  });

  test.each([
    ["9QQKK", 2, "9QQKK", 0.6655093],
    ["9QQKK", 1, "QQKK", 0.2979157],
    ["9JKAA", 2, "AA", 0.5179636],
  ])("the first of two, on %s with %i left, keeps %s", async (dice, rollsLeft, keep, equity) => {
    const { options } = await advise({ ...pub, dice, rollsLeft });
    expect(options[0]).toMatchObject({ keep, equity: expect.closeTo(equity, 6), exact: true });
  });

  test("standing on the first throw leaves the others one, also through a position", () => {
    const state = startGame(getGame("poker-dice", rules), { players: 3 })
      .play({ thrown: "9QQKK" })
      .play({ keep: "9QQKK" });
    expect(state.toPosition()).toMatchObject({ throwsAllowed: 1 });
    expect(stateAt(state.toPosition()).play({ thrown: "9TJQA" })).toMatchObject({
      seat: 3,
      phase: "throw",
      rollsLeft: 1,
    });
  });

  test.each([
    [{ ...pub, earlier: ["QQQ"], dice: "KKAJ9" }, /later seat needs throwsAllowed/],
    [{ ...pub, earlier: ["QQQ"], throwsAllowed: 2, dice: "KKAJ9", rollsLeft: 2 }, /first seat used 2 throws/],
    [{ ...pub, throwsAllowed: 2 }, /Only a later seat/],
    [{ game: "poker-dice", earlier: ["QQQ"], throwsAllowed: 1 }, /Only a later seat/],
  ])("refuses %j", (position, message) => {
    expect(() => stateAt(position)).toThrow(message);
  });

  test("simulated shares agree with the exact ones, and reviews find nothing lost", async () => {
    const folder = new Folder();
    const { seats } = await folder.json(
      `tournament expectimax champion expectimax ${PUB} --players 3 --games 12k --seed 1 --record g.jsonl --record-games 30`,
    );
    for (const { seat, score, games } of seats)
      expect(Math.abs(score - [0.4298205, 0.2732787, 0.2969008][seat - 1])).toBeLessThan(4 * Math.sqrt(0.25 / games));
    for (const { cost, drift } of (await folder.json("review g.jsonl")).players)
      expect([cost, drift]).toEqual([expect.closeTo(0, 5), expect.closeTo(0, 9)]);
    const { rounds } = await folder.json(`simulate expectimax greedy ${PUB} --turns 100k --seed 1`);
    for (const { winRate, exactWinRate } of rounds)
      expect(Math.abs(winRate - exactWinRate)).toBeLessThan(4 * Math.sqrt(0.25 / 1e5));
    expect(Math.abs(rounds[0].winRate + rounds[0].halveRate / 2 - 0.5893042)).toBeLessThan(4 * Math.sqrt(0.25 / 1e5));
  });

  test("a rollout with the luck taken out is the exact equity", async () => {
    const { options } = await new Folder().json(`advise ${PUB} --dice 9QQKK --rollout 400 --seed 1`);
    for (const { equity, rollout } of options.slice(0, 3)) expect(rollout).toBeCloseTo(equity, 2);
  });

  test("a file and a program are told the throws, and can value each number of them", async () => {
    const folder = new Folder({
      "quick.mjs":
        'export default { name: "quick", poker: { value: (at, hand, throws = at.throwsAllowed) => hand.strength - throws } };',
      "program.mjs": `import { createInterface } from "node:readline"; let endings;
        for await (const line of createInterface({ input: process.stdin })) {
          const asked = JSON.parse(line); endings ??= asked.endings;
          if (!endings) { console.log('{"need":"endings"}'); continue; }
          const after = (throws) => endings.map((hand) => hand.strength - throws);
          console.log(JSON.stringify({ values: asked.seat === 1 ? [1, 2, 3].map(after) : after(asked.throwsAllowed) }));
        }`,
    });
    await folder.ok([
      "tournament",
      "quick.mjs",
      "exec:node program.mjs",
      ...`${PUB} --games 20 --record g.jsonl`.split(" "),
    ]);
    const turns = folder
      .read("g.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type === "turn");
    expect(turns.map(({ throws }) => throws.length)).toEqual(Array(40).fill(1));
  });
});
