import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { solve } from "../../src/node.js";
import { Folder, sample } from "../support/caddie.js";

const crag = sample("scorecard-v2.json");
const total = (values) => values.reduce((a, b) => a + b, 0);
const card = (holes, more = {}) =>
  JSON.stringify({ version: 2, id: "small", dice: 3, winner: "total", holes, ...more });

test("Crag's distribution sums to 1, and has the known mean", async () => {
  const { solution, distribution, holes } = await solve({ game: crag, distribution: true, workers: 2 });
  expect(solution[0].expectedTotal).toBeCloseTo(149.8475932, 6);
  expect(total(distribution.map((row) => row.chance))).toBeCloseTo(1, 10);
  expect(total(distribution.map((row) => row.chance * row.total))).toBeCloseTo(149.8475932, 6);
  expect(total(holes.map((row) => row.meanScore))).toBeCloseTo(149.8475932, 6);
});

test("a distribution with a bonus is the binomial that it should be", async () => {
  const upperBonus = { holes: ["sixes"], threshold: 12, points: 100 };
  const folder = new Folder({ "card.json": card([{ id: "sixes", points: "6 * count(6)" }], { upperBonus, rolls: 2 }) });
  const { solution, distribution, holes } = await folder.json("solve --game card.json --distribution --out here");
  const [p, q] = [11 / 36, 25 / 36];
  expect(distribution.map((row) => row.total)).toEqual([0, 6, 112, 118]);
  for (const [i, chance] of [q ** 3, 3 * p * q * q, 3 * p * p * q, p ** 3].entries())
    expect(distribution[i].chance).toBeCloseTo(chance, 12);
  expect(solution[0]).toMatchObject({ median: 6, bonusRate: expect.closeTo(3 * p * p * q + p ** 3, 12) });
  expect(holes[0].zeroRate).toBeCloseTo(q ** 3, 12);
  expect(folder.read("here/report.html")).toContain("<svg");
});

test("a card of three dice goes through the other commands", async () => {
  const folder = new Folder({ "crag.json": readFileSync(crag) });
  const { totals } = await folder.json("tournament max-points --game crag.json --games 4000 --seed crag");
  expect(Math.abs(totals[0].meanTotal - 149.8476)).toBeLessThan((4 * 33.62) / Math.sqrt(4000));
  await folder.ok(
    "tournament champion greedy hole-targeting expectimax random --game crag.json --games 20 --record g.jsonl",
  );
  await folder.ok("review g.jsonl");
  const { holes } = await folder.json(
    "simulate expectimax --game crag.json --hole thirteen --beat 0 --turns 100k --seed 1",
  );
  expect(holes[0].exactWinRate).toBeCloseTo(407 / 1728, 6);
  expect(Math.abs(holes[0].winRate - 407 / 1728)).toBeLessThan(4 * Math.sqrt(0.18 / 1e5));
  expect(JSON.parse((await folder.ok("rules --export --game crag.json")).stdout).version).toBe(2);
  expect(JSON.parse((await folder.ok("rules --export --game yatzy")).stdout).version).toBe(1);
});

test.each([
  ["sum - 4", /111.*-1|-1.*111/],
  ["sum * 0.5", /111/],
  ["sum * 1000", /10,000/],
])("points of %s are refused with a roll that shows it", async (points, message) => {
  await new Folder({ "card.json": card([{ id: "odd", points }]) }).fails("rules --game card.json", 2, message);
});
