import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { GAME_IDS } from "../../src/games/game.js";
import { Folder, header, ROOT } from "../support/caddie.js";
import { LONG } from "../support/quick.js";

const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const HOLES = [
  { id: "pair", pattern: { groups: [2] }, points: "sum" },
  { id: "triple", pattern: { groups: [3] }, points: "sum" },
  { id: "sixes", pattern: { face: 6 }, points: "matched" },
  { id: "any", points: "sum" },
];
const card = (more = {}) =>
  JSON.stringify({ version: 3, id: "small", name: "Small", dice: 3, winner: "holes", holes: HOLES, ...more });

test("the reports have their columns, and the sheet plays as it is said to", async () => {
  const folder = new Folder({ "card.json": card() });
  const { tips, summary, holes } = await folder.json("guide --game card.json --games 100 --tips 5 --seed 1 --out here");
  expect(["tips", "holes", "posts"].map((name) => header(folder.read(`here/${name}.csv`)))).toEqual([
    "game,rank,tip,step,perGame,cost",
    "game,hole,par,meanScore,zeroRate,halveRate,meanTurn,safeScore",
    "game,hole,score,posted,wonRate,halveRate,lostRate",
  ]);
  expect(header(folder.read("here/summary.csv"))).toMatch(
    /^game,sheetScore,sheetScoreLow,sheetScoreHigh,firstSeat,drawRate,skill,/,
  );
  const file = JSON.parse(folder.read("here/tips.json"));
  expect(tips.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5]);
  expect(Object.fromEntries(holes.map(({ hole, par }) => [hole, par]))).toEqual(file.par);
  expect(tips.map(({ tip }) => tip).join()).not.toMatch(/would|chase|strongest|hardest|good|great/);
  const scoreOf = async (strategy) => {
    const { standings } = await folder.json(
      `tournament ${strategy} champion --game card.json --games 6000 --adjust-luck --seed 2`,
    );
    return standings.find((row) => row.strategy !== "champion").adjusted;
  };
  const played = await scoreOf("greedy+here/tips.json");
  expect(played).toBeGreaterThan(summary[0].sheetScoreLow);
  expect(played).toBeLessThan(summary[0].sheetScoreHigh);
  expect(played).toBeGreaterThan((await scoreOf("greedy")) + 0.1);
  const dearest = tips.reduce((most, tip) => (tip.cost > most.cost ? tip : most));
  folder.write("less.json", JSON.stringify({ ...file, tips: file.tips.toSpliced(dearest.rank - 1, 1) }));
  expect(Math.abs(played - (await scoreOf("greedy+less.json")) - dearest.cost)).toBeLessThan(dearest.cost / 3);
});

test("one seed gives the same bytes on any number of workers, and by the command that repeats it", async () => {
  const folder = new Folder({ "card.json": card() });
  const { run } = await folder.json("guide --game card.json --rule rolls=2 --games 60 --tips 4 --out one");
  await folder.ok(`${run.command.replace("caddie ", "")} --workers 3 --out three`);
  expect(folder.reports("three")).toEqual(folder.reports("one"));
});

// The figures for posts are from 4,000 games that a separate program counted.
test("Golf Poker's posts, seats and draws are as they were found elsewhere", async () => {
  const { posts, holes, summary } = await new Folder().json("guide --games 800 --tips 1 --seed 1 --workers 2");
  const ratesOf = (dice) => {
    const own = posts.filter(({ hole, score }) => UPPER.includes(hole) && score === dice * (UPPER.indexOf(hole) + 1));
    return ["wonRate", "halveRate", "lostRate"].map(
      (rate) => sum(own.map((row) => row[rate] * row.posted)) / sum(own.map((row) => row.posted)),
    );
  };
  const known = [0.1, 0.45, 0.45, 0.4, 0.41, 0.19];
  for (const [at, rate] of [...ratesOf(3), ...ratesOf(4)].entries())
    expect(Math.abs(rate - known[at])).toBeLessThan(0.04);
  expect(sum(posts.map(({ posted }) => posted))).toBe(18 * 800);
  expect(holes.slice(0, 6).map(({ safeScore }) => safeScore)).toEqual([4, 8, 12, 16, 20, 24]);
  expect(holes.find(({ hole }) => hole === "six-of-a-kind").halveRate).toBeGreaterThan(0.96);
  expect(summary[0].firstSeat).toBeCloseTo(0.484, 2);
  expect(Math.abs(summary[0].drawRate - 0.12)).toBeLessThan(0.035);
  expect(Math.abs(summary[0].skill - 0.62)).toBeLessThan(0.01);
});

test("alone, the champion's figures are those of best play, and nothing is said of posts or seats", async () => {
  const { holes, posts, summary } = await new Folder().json("guide --game yacht --games 200 --tips 2 --seed 1");
  expect(summary[0].championScore).toBeCloseTo(166.9550677, 2);
  expect(sum(holes.map(({ meanTurn }) => meanTurn))).toBeCloseTo((12 * 13) / 2, 9);
  expect([posts, summary[0].firstSeat, holes[0].halveRate, holes[0].safeScore]).toEqual([[], null, null, null]);
});

test("variants stand side by side, and only what the intervals support is called a difference", async () => {
  const twin = card({ id: "twin" });
  const folder = new Folder({
    "a.json": card(),
    "b.json": twin,
    "c.json": card({ id: "rare", holes: [{ id: "triple", points: 5 }] }),
  });
  const same = await folder.ok("guide --game a.json --game b.json --games 100 --tips 2 --seed 1 --out here");
  expect(same.stdout).toMatch(/no difference between small and twin/);
  expect(folder.read("here/tips-twin.json")).toBe(folder.read("here/tips-small.json").replace("small", "twin"));
  const other = await folder.ok("guide --game a.json --game c.json --games 100 --tips 2 --seed 1 --out here --force");
  expect(other.stdout).toMatch(
    /drawn is [1-3]\d\.\d% in small, and 100\.0% in rare[\s\S]*zeros in triple is [6-8]\d\.\d% in small, and 0\.0%/,
  );
  expect(folder.list("here").filter((name) => name.startsWith("tips-"))).toEqual(["tips-rare.json", "tips-small.json"]);
});

describe("a card with", () => {
  const sheetOf = async (more) =>
    (await new Folder({ "card.json": card(more) }).ok("guide --game card.json --games 60 --tips 3 --seed 1")).stdout;

  test("one hole has only keeps", async () => {
    const text = await sheetOf({ holes: HOLES.slice(3), winner: "total" });
    expect(text).toMatch(/While you have throws left[\s\S]*keep only 5s and higher/i);
    expect(text).not.toMatch(/write/i);
  });

  test("one throw has only holes", async () => {
    const text = await sheetOf({ rolls: 1 });
    expect(text).toMatch(/After your throw\n 1\. /);
    expect(text).not.toMatch(/keep|stand/i);
  });

  test("one hole and one throw has nothing to learn", async () => {
    expect(await sheetOf({ rolls: 1, holes: HOLES.slice(3) })).toMatch(/offers no choices/);
  });

  test("markup in its names shows them as text", async () => {
    const name = "<img src=x> & {any}";
    const folder = new Folder({
      "card.json": card({ name, holes: HOLES.map((hole) => ({ ...hole, name: name + hole.id })) }),
    });
    await folder.ok("guide --game card.json --games 60 --tips 4 --seed 1 --out here");
    expect(folder.read("here/report.html")).toContain("&#60;img src=x&#62; &#38; {any}triple");
    expect(folder.read("here/report.html")).not.toContain("<img");
  });

  test("names of its own has them on the charts, and two holes with one name stay apart", async () => {
    const names = ["Birdie", "Birdie", "Eagle", "Rough"];
    const folder = new Folder({
      "card.json": card({ holes: HOLES.map((hole, at) => ({ ...hole, name: names[at] })) }),
    });
    await folder.ok("guide --game card.json --games 60 --tips 2 --seed 1 --out here");
    const [, chart] = folder.read("here/report.html").match(/When each hole is filled<.*?(<svg.*?<\/svg>)/s);
    for (const label of ["Birdie [pair]", "Birdie [triple]", "Eagle", "Rough"]) expect(chart).toContain(`>${label}<`);
  });
});

test.each([
  ["--game golf --game Golf-Poker", /Two of the games have the id "golf"/],
  ["--game card.json --game copy.json", /Two of the games have the id "small"/],
  ["--tips 31", /--tips must be a whole number from 1 to 30/],
  ["--games 0", /--games must be a whole number from 1 to/],
  ["--game golf --game yacht --players 3", /Golf Poker seats 2, not 3/],
  ["--game golf ".repeat(11).trim(), /--game may be given up to 10 times/],
])("guide %s is refused, and leaves nothing behind", async (flags, message) => {
  const folder = new Folder({ "card.json": card(), "copy.json": card({ rolls: 2 }) });
  const { status, stderr } = await folder.run(`guide ${flags}`);
  expect([status, folder.has("reports")]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});

// The published sheet for Yahtzee (arclabs561/games) makes 243.18, and best play makes 248.44 in Yatzy and 166.96 in Yacht.
const TARGETS = { golf: 0.46, "poker-dice": 0.495, yahtzee: 243.18, yatzy: 0.95 * 248.44, yacht: 0.96 * 166.96 };

test.each(GAME_IDS)("the shipped sheet for %s is as strong as it should be", async (game) => {
  const folder = new Folder({ "sheet.json": readFileSync(join(ROOT, `strategies/sheets/${game}.json`)) });
  const others = TARGETS[game] < 1 ? "expectimax" : "--players 1";
  const games = game === "poker-dice" ? "40k" : "2000";
  const { totals, standings } = await folder.json(
    `tournament greedy+sheet.json ${others} --game ${game} --games ${games} --adjust-luck --seed 1`,
  );
  expect((totals ?? standings).find(({ strategy }) => strategy !== "expectimax").adjusted).toBeGreaterThan(
    TARGETS[game],
  );
  expect(JSON.parse(folder.read("sheet.json")).tips.length).toBeLessThanOrEqual(12);
});

test.runIf(LONG).each([
  ["golf", "againstExpectimax", 0.45],
  ["yahtzee --rule joker=free", "sheetScore", 243.18],
])("a full search for %s reaches its target", { timeout: 240_000 }, async (game, figure, target) => {
  const { summary } = await new Folder().json(`guide --game ${game} --games 1000 --seed long --workers 2`);
  expect(summary[0][figure]).toBeGreaterThan(target);
});
