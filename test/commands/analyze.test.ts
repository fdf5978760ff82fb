import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { advise } from "../../src/coach/advise.js";
import { analyze } from "../../src/node.js";
import { expectAnalysed } from "../meetings/always.js";
import { Folder, HANG, header, keeper, ROOT, sample } from "../support/caddie.js";

const FLAWED = { "flawed.mjs": readFileSync(join(ROOT, "test/support/flawed.mjs")) };
const linesOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const errorOf = (row, name) => (row[`${name}High`] - row[`${name}Low`]) / 2 / 1.96;

describe("grades", () => {
  // 254.5877 is the published best mean of Yahtzee. In poker dice, perfect players share the pot evenly over both seats.
  test.each([
    ["--game yahtzee --players 1", "hole-targeting", "max-points", 254.5877, 200, 8000],
    ["--game poker-dice", "greedy --against expectimax", "expectimax", 0.5, 3000, 100_000],
    ["--game poker-dice --rule throws=leader", "greedy --against expectimax", "champion", 0.5, 1000, 40_000],
  ])(
    "with %s, a loss is the best result less the bot's own, and perfect play has none",
    async (table, bot, perfect, best, games, plain) => {
      const folder = new Folder();
      const { grades, habits, run } = await folder.json(`analyze ${perfect} ${bot} ${table} --games ${games} --seed 1`);
      const { totals, pairings } = await folder.json(`tournament ${bot} ${table} --games ${plain} --seed 2`);
      const [own, name] = totals
        ? [totals[0], "meanTotal"]
        : [pairings.find((row) => row.strategy === "greedy"), "score"];
      expect(Math.abs(grades[1].loss - (best - own[name]))).toBeLessThan(
        3.5 * Math.hypot(errorOf(grades[1], "loss"), errorOf(own, name)),
      );
      expect(grades[0]).toMatchObject({ strategy: perfect, loss: 0, lossLow: 0, agreement: 1, exact: true });
      expect(habits.filter(({ strategy }) => strategy === perfect)).toEqual([]);
      expect(run.caveats).toEqual([`${perfect}: no mistake was found.`]);
    },
  );

  test("in Golf Poker they come in the order of the results, and do not depend on who else is graded", async () => {
    const folder = new Folder();
    const { grades, habits } = await folder.json(
      "analyze greedy hole-targeting expectimax champion --games 100 --seed 1",
    );
    expect(grades.map(({ strategy }) => strategy)).toEqual(["champion", "expectimax", "hole-targeting", "greedy"]);
    expect([grades[0].loss < 0.005, grades[0].exact]).toEqual([true, false]);
    const alone = await folder.json("analyze expectimax --games 100 --seed 1");
    expect([alone.grades, alone.habits]).toEqual([
      [grades[1]],
      habits.filter(({ strategy }) => strategy === "expectimax"),
    ]);
  });

  test("a bot that faults is graded on what it did, and gains neither loss nor place", async () => {
    const keep = "return turn.dice.filter((face) => face === 6);";
    const folder = new Folder({
      "whole.mjs": keeper(keep, "whole"),
      "quits.mjs": keeper(`if (turn.open.length < 7) throw new Error("enough"); ${keep}`, "quits"),
      "never.mjs": keeper("return [9];", "never"),
    });
    const reports = await folder.json(
      "analyze never.mjs quits.mjs whole.mjs --game yacht --players 1 --games 200 --seed 1 --export e",
    );
    const [whole, quits, never] = reports.grades;
    expect([whole, quits, never].map(({ strategy, faults }) => [strategy, faults])).toEqual([
      ["whole", 0],
      ["quits", 200],
      ["never", 200],
    ]);
    const made = linesOf(folder.read("e")).filter(({ strategy }) => strategy === "quits");
    expect(quits.loss).toBeCloseTo((2 * sum(made.map(({ cost }) => cost))) / 200, 9);
    // Alone, a forfeit throws away all that the card would have come to.
    expect(quits.lossHigh).toBeGreaterThan(quits.loss + 100);
    expect(never).toMatchObject({ decisions: 0, loss: null, lossHigh: null, agreement: null });
    expect(reports.run.caveats.join()).toMatch(/quits forfeited 200 games.*never forfeited 200 games.*no decision/);
    expectAnalysed(reports, folder.read("e"));
    const { run, grades, leaks } = await folder.json("analyze whole.mjs --against quits.mjs --game yacht --games 4");
    expect(grades[0].loss).toBeCloseTo(sum(leaks.map(({ cost }) => cost)) / 4, 12);
    expect(run.caveats[0]).toMatch(/^The opponent of whole forfeited 4 games/);
  });

  test("no bot is called best among equals, nor graded with nothing to choose", async () => {
    const folder = new Folder();
    expect((await folder.ok("analyze greedy greedy --game poker-dice --games 20")).stdout).toContain(
      "greedy is not clearly apart from greedy#2.",
    );
    const { stdout } = await folder.ok("analyze greedy --game poker-dice --rule rolls=1");
    expect([stdout.includes("greedy never had a choice to make."), stdout.includes("give up")]).toEqual([true, false]);
  });

  test("too few games, a rout and a weak evaluator are each said", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok("analyze greedy --games 4 --rule rolls=2 --out few");
    for (const text of [stdout, folder.read("few/report.html")])
      expect(text).toMatch(/Too few games to be sure of any habit.*The evaluator is weak for this game/s);
    expect(folder.read("few/habits.csv")).toBe(
      "strategy,rank,habit,step,perGame,cost,costLow,costHigh,share,position,played,better,caseCost,playedFor,betterFor\n",
    );
    expect((await folder.json("analyze greedy random --games 100 --seed 1")).run.caveats).toEqual([
      expect.stringMatching(/^These win next to nothing/),
    ]);
  });
});

describe("habits", () => {
  test.each([
    ["no-last-throw", "golf", 40, /^With one throw left, it stands, where throwing again/],
    ["stands-short-of-post", "golf", 60, /stands on a made hole that does not beat the post/],
    ["shuns-full-house", "golf", 120, /^It avoids full-house/],
    ["hoards-sixes", "golf", 60, /keep(?:s|ing) 6s.*where .*throwing away 6s/],
    ["no-zeros", "golf", 40, /where writing a 0/],
    ["breaks-straight", "yahtzee", 150, /breaks up a made straight/],
    ["early-zeros", "yahtzee", 150, /^In the opening, it writes a 0/],
    ["wastes-chance", "yahtzee", 150, /writes .*in chance/],
    ["shuns-fours", "yahtzee", 150, /^It avoids fours/],
    ["stands-on-two-pairs", "poker-dice", 600, /^With two pairs, it stands/],
    ["keeps-kicker", "poker-dice", 600, /keeps an odd die beside a group/],
    ["lower-pair", "poker-dice", 600, /prefers the lower of two equal groups/],
    ["ignores-hands", "poker-dice", 600, /^With a hand to beat/],
  ])("the planted flaw %s in %s is the first, with most of the loss", async (flaw, game, games, sentence) => {
    const table = `--game ${game} --players ${game === "yahtzee" ? 1 : 2} --games ${games}`;
    const { habits } = await new Folder(FLAWED).json(`analyze flawed.mjs@flaw=${flaw} ${table} --seed 1`);
    expect(habits[0].habit).toMatch(sentence);
    expect(habits[0].share).toBeGreaterThan(0.7);
  });

  test("in a bot with other faults, a flaw's habit holds the flaw's decisions and few others", async () => {
    const folder = new Folder({
      "bot.mjs": `import { createPlayer, expectimax, stateAt } from "dice-caddie";
const player = await createPlayer(expectimax, "golf");
const sound = (turn) => player.decide(stateAt(turn));
const keep = (turn) => (new Set(turn.dice).size === 5 ? [] : sound(turn).keep);
export default { name: "bot", scorecard: { keep, hole: (turn) => sound(turn).hole } };`,
    });
    await folder.ok("analyze bot.mjs --games 100 --seed 1 --export e");
    const lines = linesOf(folder.read("e"));
    const isPlanted = ({ position, played }) => played.keep && new Set(position.dice).size === 5;
    const costOf = (test) => sum(lines.filter(test).map(({ cost }) => cost));
    const both = costOf((line) => isPlanted(line) && line.habit === 1);
    expect([both / costOf(isPlanted) > 0.9, both / costOf(({ habit }) => habit === 1) > 0.95]).toEqual([true, true]);
  });

  test("wild dice are no group of their own", async () => {
    const folder = new Folder({
      "bot.mjs": keeper(
        "return turn.dice.filter((face) => face > 1 && turn.dice.indexOf(face) !== turn.dice.lastIndexOf(face));",
      ),
    });
    const { habits } = await folder.json("analyze bot.mjs --game poker-dice --rule wild=9 --games 400 --seed 1");
    expect(habits[0].habit).toMatch(/throws away a wild die/);
  });

  test("each typical case is what advise says, and the commands that are printed open it", async () => {
    const folder = new Folder({
      "my card.json": readFileSync(sample("holes-v1.json")),
      "bot.mjs": keeper("return turn.dice.slice(2);", "<b>bot"),
    });
    const { stdout } = await folder.ok([
      "analyze",
      "bot.mjs",
      "--game",
      "my card.json",
      "--games",
      "200",
      "--seed",
      "1",
      "--out",
      "a",
    ]);
    const [, played, better] = /Played: ([^,.]*).*Better by [\d.]+: ([^,.]*)/.exec(stdout);
    const [advice, check] = stdout
      .match(/(?<=^ +caddie ).*/gm)
      .map((line) => line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", "")));
    const advised = (await folder.ok(advice)).stdout;
    expect(advised).toContain(`Best: ${better}.`);
    expect(advised).toMatch(new RegExp(`^${played} .*← bot.mjs$`, "m"));
    expect((await folder.ok(check)).stdout).toMatch(/no fault in 1 position/);
    expect(folder.read("a/report.html")).not.toContain("<b>bot");
    await folder.ok("analyze greedy --game poker-dice --games 2 --out a --force");
    expect(folder.list("a")).toEqual(["grades.csv", "habits.csv", "leaks.csv", "report.html", "run.json"]);
  });
});

describe("a baseline", () => {
  test("shows the habit that a change mended, and the one that it brought", async () => {
    const folder = new Folder(FLAWED);
    const bots = "flawed.mjs@flaw=lower-pair --baseline flawed.mjs@flaw=keeps-kicker";
    const { changes, grades } = await folder.json(`analyze ${bots} --game poker-dice --games 1000 --seed 1 --out a`);
    const [mended, brought] = ["Mended", "Brought"].map((word) => changes.find(({ habit }) => habit.startsWith(word)));
    expect([mended.habit, brought.habit]).toEqual([
      expect.stringMatching(/an odd die/),
      expect.stringMatching(/the lower of two/),
    ]);
    expect([
      mended.costLow < mended.cost,
      mended.cost < mended.costHigh,
      mended.costHigh < 0,
      brought.costLow > 0,
    ]).not.toContain(false);
    expect(grades.length).toBe(1);
    expect(header(folder.read("a/changes.csv"))).toBe(header(folder.read("a/habits.csv")));
  });

  test("that is the same bot differs nowhere, though it draws lots", async () => {
    const { stdout } = await new Folder().ok("analyze random --baseline random --game yacht --games 20");
    expect(stdout).toMatch(/The\sbaseline\swould\snever\shave\schosen\sotherwise/);
  });

  test("that faults or hangs loses only its say", async () => {
    const folder = new Folder({
      "old.mjs": keeper(
        `if (turn.dice.join("") === "12345") { ${HANG} } if (turn.rollsLeft === 1) throw 1; return [];`,
        "old",
      ),
    });
    const table = "greedy --game poker-dice --games 40 --seed 1";
    const { grades, run } = await folder.json(`analyze ${table} --baseline old.mjs --timeout 0.2`);
    expect(grades).toEqual((await folder.json(`analyze ${table}`)).grades);
    expect(run.caveats.join()).toMatch(/old faulted at \d+ decisions of greedy/);
  });
});

test("an export has advise's equities, and each habit's lines come to about its cost", async () => {
  const folder = new Folder();
  const reports = await analyze({
    strategies: ["greedy"],
    game: "poker-dice",
    players: 3,
    games: 900,
    seed: 1,
    workers: 1,
    export: join(folder.path, "e"),
  });
  const lines = linesOf(folder.read("e"));
  expectAnalysed(reports, folder.read("e"));
  expect(Object.keys(lines[0])).toEqual(["strategy", "game", "position", "played", "cost", "habit", "options"]);
  expect([lines[0].game, lines.at(-1).game, folder.list()]).toEqual([1, 900, ["e"]]);
  expect(sum(lines.map(({ cost }) => cost)) / 900).toBeCloseTo(reports.grades[0].loss, 12);
  for (const { position, options } of lines.slice(0, 50))
    expect(options.map(({ equity }) => equity)).toEqual(
      (await advise(position)).options.map(({ equity }) => expect.closeTo(equity, 11)),
    );
  for (const { rank, cost, costLow, costHigh } of reports.habits)
    expect(Math.abs(sum(lines.map((line) => (line.habit === rank ? line.cost : 0))) / 900 - cost)).toBeLessThan(
      costHigh - costLow,
    );
});

test.each([
  ["analyze", /Name a strategy/],
  ["analyze greedy --habits 0", /--habits must be a whole number from 1 to 100/],
  ["analyze greedy --players 3", /Golf Poker seats 2/],
  ["analyze greedy --game yacht --players 1 --against random", /Leave out --against/],
  ["analyze greedy --baseline gready", /greedy/],
  ["analyze greedy --export old.jsonl", /already exists/],
  ["analyze greedy --export -", /--export needs a file/],
  ["analyze bot.mjs --export bot.mjs --force", /is an input/],
  ["analyze greedy --out a --export a/habits.csv", /--export .* one of its own files/],
  ["analyze greedy --game poker-dice --weights old.jsonl", /Weights are for cards/],
  ["analyze greedy --weights old.jsonl --export old.jsonl --force", /old.jsonl/],
  ["analyze greedy --weights old.jsonl --redis redis://127.0.0.1:1", /Leave out --weights or --redis/],
])("%s is refused", async (command, message) => {
  const folder = new Folder({ "old.jsonl": "mine", "bot.mjs": keeper("return [];") });
  await folder.fails(command, 2, message);
  expect([folder.list(), folder.read("old.jsonl")]).toEqual([["bot.mjs", "old.jsonl"], "mine"]);
});
