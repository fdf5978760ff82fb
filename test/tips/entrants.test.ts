// STRATEGY+FILE.json, in the commands that take a strategy.

import { expect, test } from "vitest";
import { CADDIE, Folder, keeper } from "../support/caddie.js";

const fileOf = (game, ...tips) => JSON.stringify({ version: 1, game, tips });
const SIXES = { move: "keep only 6s" };
const FILES = {
  "sixes.json": fileOf("yacht", SIXES),
  "sixes.mjs": keeper("return turn.dice.filter((face) => face === 6);", "sixes"),
  "c++/ones.mjs": `export default ({ face = 1 }) => ({ name: "ones", scorecard: { keep: (turn) => turn.dice.filter((die) => die === face) } });`,
};
const withoutNames = (rows) => rows.map(({ strategy: _, ...row }) => row);

test.each([
  ["tournament BOT --players 1 --games 50 --seed 1", "totals"],
  ["match BOT random --games 64 --seed 1", "test"],
  ["simulate BOT --turns 1000 --seed 1", "holes"],
  ["odds --hole sixes --strategy BOT", "odds"],
  ["advise --dice 11126 --strategy BOT", "options"],
  ["check BOT --positions 50", "check"],
  ["analyze BOT --players 1 --games 20 --seed 1", "habits"],
])("in %s, a bot under a tip that always applies is the bot that the tip describes", async (command, report) => {
  const folder = new Folder(FILES);
  const rowsFor = async (bot) =>
    withoutNames((await folder.json(`${command.replace("BOT", bot)} --game yacht`))[report]);
  const expected = await rowsFor("sixes.mjs");
  expect(expected.length).toBeGreaterThan(0);
  expect(await rowsFor("c++/ones.mjs@face=2+sixes.json")).toEqual(expected);
});

test("a program takes tips, and so does a strategy behind engine", async () => {
  const tips = fileOf(
    "yacht",
    { when: ["you would stand"], move: "keep only 6s" },
    { when: ["you have two 1s"], move: "stand" },
  );
  const folder = new Folder({ "t.json": tips });
  const engine = (strategy) => `exec:${CADDIE} engine ${strategy}`;
  const bots = [
    "expectimax+t.json",
    `${engine("expectimax")}+t.json`,
    `${engine("expectimax+t.json")} --game yacht`,
    "expectimax",
  ];
  const flags = "--game yacht --players 1 --games 40 --seed 1".split(" ");
  const { totals } = await folder.json(["tournament", ...bots.map((bot, at) => `${at}=${bot}`), ...flags]);
  const means = totals.toSorted((a, b) => a.strategy - b.strategy).map(({ meanTotal }) => meanTotal);
  expect(means.map((mean) => mean === means[0])).toEqual([true, true, true, false]);
});

test("a program is analysed as the same bot is in a file", async () => {
  const folder = new Folder();
  const flags = "--game yacht --games 30 --seed 1".split(" ");
  const [program, own] = [`bot=exec:${CADDIE} engine greedy`, "bot=greedy"];
  const [first, second] = [
    await folder.json(["analyze", program, ...flags]),
    await folder.json(["analyze", own, ...flags]),
  ];
  expect(first.habits.map(({ habit }) => habit)).toEqual(second.habits.map(({ habit }) => habit));
  expect(first.grades[0].scoreWithTips).toBeGreaterThan(0.6);
  expect(first.grades[0].scoreWithTips).toBeCloseTo(second.grades[0].scoreWithTips, 9);
});

test("the last of several files is tried first, and each adds to the name", async () => {
  const folder = new Folder({ ...FILES, "my tips/stand.JSON": `\uFEFF${fileOf("Yacht", { move: "Stand" })}\r\n` });
  const chosen = async (bot) =>
    (await folder.json(["advise", "--game", "yacht", "--dice", "11126", "--strategy", bot])).options.find(
      (row) => row.chosen,
    ).keep;
  const [one, other] = ["greedy+sixes.json+my tips/stand.JSON", "greedy + my tips/stand.JSON + sixes.json"];
  expect([await chosen(one), await chosen(other)]).toEqual(["11126", "6"]);
  const { standings } = await folder.json([
    "tournament",
    one,
    "--against",
    "greedy",
    "greedy",
    "--game",
    "yacht",
    "--games",
    "20",
  ]);
  expect(standings.map(({ strategy }) => strategy)).toEqual(["greedy", "greedy+sixes.json+stand.JSON"]);
});

test("a league plays an entrant's games again when its tips change, and only then", async () => {
  const folder = new Folder(FILES);
  const played = async () =>
    (
      await folder.json(
        "league greedy+sixes.json c++/ones.mjs+sixes.json c++/ones.mjs --game yacht --games 4 --seed 1 --out league",
      )
    ).run.played;
  expect([await played(), await played()]).toEqual([12, 0]);
  folder.write("sixes.json", fileOf("yacht", { move: "stand" }));
  expect(await played()).toBe(12);
});

test.each([
  ["tournament greedy+six.json greedy", /There is no tips file six.json/],
  ["tournament c++/ones.mjs@face=2+six.json greedy", /There is no tips file six.json/],
  ["tournament c++/ones.mjs+sixes.json@face=2 greedy", /Tips come last/],
  ["tournament sixes.json greedy", /sixes.json is no strategy.*greedy\+sixes.json/],
  ["tournament +sixes.json greedy", /Name one first/],
  [
    "tournament greedy+sixes.json greedy",
    /greedy\+sixes.json cannot be loaded: sixes.json: game: these tips are for "yacht"/,
  ],
  ["check greedy+broken.json", /broken.json: line 1: not JSON/],
  ["analyze greedy+a/tips.json --game yacht --out a --force", /a.tips.json is an input/],
])("%s is refused", async (command, message) => {
  const folder = new Folder({ ...FILES, "broken.json": "{ tips }", "a/tips.json": FILES["sixes.json"] });
  await folder.fails(command, 2, message);
  expect(folder.read("a/tips.json")).toBe(FILES["sixes.json"]);
});
