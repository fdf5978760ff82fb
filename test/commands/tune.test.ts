import { expect, test } from "vitest";
import { Interrupted } from "../../src/base/errors.js";
import { range } from "../../src/base/lists.js";
import { parseEntrant } from "../../src/bots/parse.js";
import { readRanges, valueAt } from "../../src/commands/tune/ranges.js";
import { tune } from "../../src/node.js";
import { Folder, header } from "../support/caddie.js";

// It stands on a hand at least this strong, and otherwise keeps its high dice.
const BOT = `export default ({ stand = 0, idle }) => ({ name: "bot", poker: { keep: ({ hand, dice }) => hand.strength >= stand ? dice : dice.filter((face) => face >= 5) } });`;
const TUNE = "tune bot.mjs@stand=0 --option stand=0..1:0.1 --game poker-dice --no-adjust-luck --seed 1";

test("finds better values, ends with a strategy to paste, and gives the same bytes when stopped and resumed", async () => {
  const folder = new Folder({ "bot.mjs": BOT });
  const { stdout, stderr } = await folder.ok(`${TUNE} --option idle=0..1 --games 6000 --workers 2 --out whole`);
  // On a busy machine there are lines of progress too.
  expect(stderr.replace(/^[\d,]+ of [\d,]+ games.*\n/gm, "")).toMatch(
    /^Warning: idle never changed a decision[^\n]*\n$/,
  );
  expect(folder.read("whole/report.html")).not.toContain("Hole-win rates");
  const pasted = stdout.trim().split("\n").at(-1);
  expect(pasted).toMatch(/^bot.mjs@stand=0\.[4-9],idle=[\d.]+$/);
  expect(stdout).toContain("found something better");
  const { pairings } = await folder.json(`tournament ${pasted} bot.mjs --game poker-dice --games 2000`);
  expect(pairings[0].scoreLow).toBeGreaterThan(0.55);
  expect(["best", "check", "steps"].map((name) => header(folder.read(`whole/${name}.csv`)))).toEqual([
    "option,start,value",
    "strategy,games,score,scoreLow,scoreHigh",
    "games,option,value",
  ]);
  const onProgress = ({ done, total }) => {
    expect(total).toBeGreaterThan(5990);
    expect(total).toBeLessThanOrEqual(6000);
    if (done > 3000) throw new Interrupted("Stopped.");
  };
  const options = { stand: "0..1:0.1", idle: "0..1" };
  const same = { game: "poker-dice", adjustLuck: false, seed: "1", games: 6000, workers: 1 };
  process.chdir(folder.path);
  await expect(tune({ strategy: "bot.mjs@stand=0", options, ...same, out: "part", onProgress })).rejects.toThrow(
    "Stopped.",
  );
  await folder.ok("tune --resume part");
  expect(folder.reports("part")).toEqual(folder.reports("whole"));
});

test("says so when it finds nothing better, and hands back the start", async () => {
  const { stdout } = await new Folder({ "bot.mjs": BOT }).ok(
    "tune bot.mjs --option idle=0..4 --game poker-dice --games 600",
  );
  expect(stdout).toMatch(/found nothing better than the start[\s\S]*\nbot.mjs@idle=2\n$/);
});

test.each([
  ["--option a=1..1", /range of a is empty/],
  ["--option a=2..1", /range of a is backwards/],
  ["--option a=0..1 --option a=0..2", /"a" is given twice/],
  ["--option a=0..1:2", /step of a/],
  ["--option a=0-1", /must look like/],
  ["--option stand=1..2", /stand starts at 0, which is not in its range/],
  ["--option a=0..1 --games 100", /too small: 1 option needs at least 600. Raise --games/],
  ["--option a=0,500..1,500", /comma can be read two ways/],
  ["--option a=0..1,500", /comma can be read two ways/],
  ["--option a=0...5", /could end at 5 or at 0.5/],
  ["--option a=999999999999990..1e15", /differ only after 12 digits/],
  ["--option __proto__=0..1", /cannot be called/],
  ["--games 1k", /Name what to tune with --option/],
])("%s is refused", (flags, message) =>
  new Folder({ "bot.mjs": BOT }).fails(`tune bot.mjs@stand=0 ${flags}`, 2, message),
);

test("a range is read as it is written, whatever its size or its name", () => {
  const read = (text) => readRanges([text], parseEntrant("greedy"))[0];
  const huge = read("x=999999999999990..1e15:1");
  expect(range(11).map((step) => valueAt(huge, (step + 0.5) / 11) - 999999999999990)).toEqual(range(11));
  expect([read("constructor=0..5"), read("x=5...35"), read("x=−1k..1_000")]).toMatchObject([
    { start: 2.5 },
    { high: 35 },
    { low: -1000, high: 1000 },
  ]);
});

test("from a sound start, many options with wide ranges still gain, and the report says in which holes", async () => {
  const names = [..."abcdef"];
  const holes = names.slice(0, 3).map((id, at) => ({ id, pattern: { face: 4 + at }, points: "matched" }));
  // It throws a turn away with a chance that grows with its options' distance from 0.2. Nearly all of the ranges always do.
  const bot = `export default (options) => {
    const distance = Object.values(options).reduce((all, value) => all + (value - 0.2) ** 2, 0);
    const keep = (turn) => turn.random() < distance ? turn.dice : turn.dice.filter((face) => face === 4 + turn.card.holeIndex(turn.open[0]));
    return { name: "bot", scorecard: { keep } };
  };`;
  const folder = new Folder({
    "bot.mjs": bot,
    "card.json": JSON.stringify({ version: 1, id: "three", dice: 5, order: "course", winner: "holes", holes }),
  });
  const { check } = await folder.json(
    `tune bot.mjs ${names.map((name) => `--option ${name}=-3..3`).join(" ")} --game card.json --games 60k --seed 1 --out a`,
  );
  expect(check.map(({ scoreLow }) => scoreLow > 0.55)).toEqual([false, true]);
  expect(folder.read("a/report.html")).toMatch(/Hole-win rates[\s\S]*<summary>holes[\s\S]*>result</);
});
