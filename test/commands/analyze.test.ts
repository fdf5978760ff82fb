import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { advise } from "../../src/coach/advise.js";
import { analyze } from "../../src/node.js";
import { readTips } from "../../src/tips/file.js";
import { spell, templateOf } from "../../src/tips/tip.js";
import { expectAnalysed } from "../meetings/always.js";
import { Folder, header, keeper, ROOT, sample } from "../support/caddie.js";
import { poker } from "../support/engine.js";
import { LONG } from "../support/quick.js";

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
      "analyze random greedy hole-targeting expectimax champion --games 60 --seed 1",
    );
    expect(grades.map(({ strategy }) => strategy)).toEqual([
      "champion",
      "expectimax",
      "hole-targeting",
      "greedy",
      "random",
    ]);
    expect([grades[0].loss < 0.005, grades[0].exact]).toEqual([true, false]);
    const alone = await folder.json("analyze expectimax --games 60 --seed 1");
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
      expect(text).toMatch(/Too few games to be sure of any tip.*The evaluator is weak for this game/s);
    expect(folder.read("few/habits.csv")).toBe(
      "strategy,rank,habit,step,perGame,cost,costLow,costHigh,share,position,played,better,caseCost,playedFor,betterFor,now\n",
    );
    expect(
      (await folder.json("analyze greedy random --against expectimax --games 100 --habits 1 --seed 1")).run.caveats,
    ).toContainEqual(expect.stringMatching(/^These win next to nothing/));
  });
});

const PLANTED = [
  ["no-last-throw", "golf", 300, /one throw left/],
  ["stands-short-of-post", "golf", 300, /make a lower hole but lose it/],
  ["no-zeros", "golf", 100, /write 0 in a hard hole/i],
  ["breaks-straight", "yahtzee", 150, /five in a row|large-straight/],
  ["early-zeros", "yahtzee", 150, /would write 0/],
  ["wastes-chance", "yahtzee", 150, /chance/],
  ["stands-on-two-pairs", "poker-dice", 600, /keep only your largest group/i],
  ["keeps-kicker", "poker-dice", 600, /odd dice|keep only your largest group/i],
  ["lower-pair", "poker-dice", 600, /keep only your largest group/i],
  ["ignores-hands", "poker-dice", 600, /chase the hand to beat/i],
];

describe("tips", () => {
  test.each(PLANTED.filter(([, game]) => LONG || game !== "golf"))(
    "the planted flaw %s in %s loses most of its cost to the first two",
    async (flaw, game, games, sentence) => {
      const table = `--game ${game} --players ${game === "yahtzee" ? 1 : 2} --games ${games}`;
      const { habits } = await new Folder(FLAWED).json(`analyze flawed.mjs@flaw=${flaw} ${table} --seed 1`);
      expect(
        habits
          .slice(0, 2)
          .map(({ habit }) => habit)
          .join(" "),
      ).toMatch(sentence);
      expect(sum(habits.slice(0, 2).map(({ share }) => share))).toBeGreaterThan(0.7);
    },
  );

  test.skipIf(!LONG).each([
    ["hole-targeting", "expectimax", 0.44],
    ["expectimax", "expectimax", 0.54],
  ])("with five, %s scores at least its goal against %s", async (bot, opponent, goal) => {
    const folder = new Folder();
    await folder.ok(`analyze ${bot} --seed 1 --out a --workers 2`);
    const { pairings } = await folder.json(
      `tournament ${bot}+a/tips.json ${opponent} --games 4000 --adjust-luck --seed 2`,
    );
    expect(pairings.find(({ strategy }) => strategy.includes("+")).adjusted).toBeGreaterThan(goal);
  });

  test("the first screen has the score, the loss and three tips, and its command shows what they gain", async () => {
    const folder = new Folder();
    const table = "--game yahtzee --players 1 --games 300 --seed 1";
    const screen = (await folder.ok(`analyze greedy ${table} --out a`)).stdout.split("\n").slice(0, 24).join("\n");
    expect(screen).toMatch(
      /greedy scores 16\d\.\d alone\. Its choices give up 9\d.*With its 5 tips.*\n1\. .*It now .*\n3\. /s,
    );
    const { grades, habits } = await folder.json(`analyze greedy ${table}`);
    const [command] = /(?<=caddie )tournament greedy\+a\/tips.json .*/.exec(screen);
    const { totals } = await folder.json(`${command} --games 1000 --seed 2`);
    const played = totals.find(({ strategy }) => strategy === "greedy+tips.json");
    expect(played.adjusted).toBeGreaterThan(220);
    expect(Math.abs(played.adjusted - grades[0].scoreWithTips)).toBeLessThan(
      3.5 * Math.hypot(errorOf(played, "adjusted"), errorOf(grades[0], "scoreWithTips")),
    );
    // Alone on a solved card, a result and a loss add up to the best mean.
    expect(Math.abs(grades[0].lossWithTips + played.adjusted - 254.5877)).toBeLessThan(4);
    for (const { habit } of habits) {
      expect(habit.split(" ").length).toBeLessThanOrEqual(25);
      expect(habit).not.toMatch(/another|usually|wrong|hold|[{}]/);
    }
    const cards = folder.read("a/report.html").match(/<div class="case">.*?<\/table>/gs);
    expect(cards.map((card) => card.match(/<tr>/g).length)).toEqual(Array(15).fill(1 + 13));
  });

  test("several strategies get a file each, by their places", async () => {
    const folder = new Folder();
    const { habits } = await folder.json("analyze random greedy --game poker-dice --seed 1 --out a");
    const lists = ["greedy", "random"].map((name) => habits.filter(({ strategy }) => strategy === name));
    const sentencesIn = (file) =>
      readTips(JSON.parse(folder.read(file)), poker).map((tip) => spell(templateOf(tip), poker));
    expect(["a/tips-1.json", "a/tips-2.json"].map(sentencesIn)).toEqual(
      lists.map((rows) => rows.map(({ habit }) => habit)),
    );
    expect(folder.read("a/tips-1.json")).not.toBe(folder.read("a/tips-2.json"));
  });

  test("a tip that leads a bot into positions where it breaks is dropped", async () => {
    // It stands at once, so only a tip gets it to a second throw.
    const folder = new Folder({
      "bot.mjs": keeper('if (turn.rollsLeft === 1) throw new Error("lost"); return turn.dice;'),
    });
    const { grades, habits } = await folder.json("analyze bot.mjs --game poker-dice --games 400 --seed 1");
    expect([habits, grades[0].scoreWithTips, grades[0].lossWithTips]).toEqual([[], 0.5, grades[0].loss]);
  });

  test("a case's keep is for a hole only if advise says that it mostly ends there", async () => {
    const { habits } = await new Folder().json(
      "analyze greedy hole-targeting --game yacht --players 1 --games 60 --seed 1",
    );
    const keeps = habits.filter(({ step }) => step === "keep");
    for (const { position, better, betterFor } of keeps) {
      const kept = better === "stand" ? JSON.parse(position).dice.join("") : better.replace(/\D/g, "");
      const { aim, aimChance } = (await advise(JSON.parse(position))).options.find(({ keep }) => keep === kept);
      expect(betterFor).toBe(aimChance > 0.5 && !aim.startsWith("0 in") ? aim : null);
    }
    expect(new Set(keeps.map(({ betterFor }) => betterFor === null)).size).toBe(2);
  });

  test("the first case is what advise says, and the commands that are printed open it", async () => {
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
    const [, better, played] = /For example, on [^:]*: ([^,.]*).*?rather than ([^,.]*)/.exec(
      stdout.replace(/\s+/g, " "),
    );
    const wordsOf = (line) => line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
    const advised = (await folder.ok(wordsOf(/(?<=^ +caddie )advise.*/m.exec(stdout)[0]))).stdout;
    expect(advised).toMatch(new RegExp(`^${better} .* (?:best|nothing) `, "m"));
    expect(advised).toMatch(new RegExp(`^${played} .*← bot.mjs$`, "m"));
    const unescaped = folder.read("a/report.html").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
    const check = wordsOf(/(?<=<code>caddie )check.*?(?=<\/code>)/.exec(unescaped)[0]);
    expect((await folder.ok(check)).stdout).toMatch(/no fault in 1 position/);
    const proof = wordsOf(/(?<=^ +caddie )tournament.*/m.exec(stdout)[0]);
    expect((await folder.json([...proof, "--games", "200"])).standings[0].strategy).toBe("<b>bot+tips.json");
    expect(folder.read("a/report.html")).not.toContain("<b>bot");
    await folder.ok("analyze greedy --game poker-dice --games 2 --out a --force");
    expect(folder.list("a")).toEqual(["grades.csv", "habits.csv", "leaks.csv", "report.html", "run.json", "tips.json"]);
  });
});

describe("a baseline", () => {
  test("shows the change in the result, the tip that was mended and the one that was brought", async () => {
    const folder = new Folder(FLAWED);
    const bots = "flawed.mjs@flaw=lower-pair --baseline flawed.mjs@flaw=keeps-kicker";
    const { changes, grades } = await folder.json(`analyze ${bots} --game poker-dice --games 1000 --seed 1 --out a`);
    const [mended, brought] = ["Mended", "Brought"].map((word) => changes.find(({ habit }) => habit.startsWith(word)));
    expect([mended.now, brought.now]).toEqual([
      expect.stringMatching(/^The baseline keeps odd dice/),
      expect.stringMatching(/^It now keeps a largest group/),
    ]);
    const { pairings } = await folder.json(
      `tournament ${bots.replace("--baseline ", "")} --game poker-dice --games 4000 --adjust-luck --seed 2`,
    );
    const row = pairings.find(({ strategy }) => strategy.includes("lower-pair"));
    expect(Math.abs(row.adjusted - 0.5 - grades[0].change)).toBeLessThan(
      3.5 * Math.hypot(errorOf(row, "adjusted"), errorOf(grades[0], "change")),
    );
    expect(folder.read("a/report.html")).toMatch(
      /class="summary">\S*lower-pair is better than the baseline: it scores 0.5/,
    );
    expect([
      mended.costLow < mended.cost,
      mended.cost < mended.costHigh,
      mended.costHigh < 0,
      brought.costLow > 0,
    ]).not.toContain(false);
    expect(grades.length).toBe(1);
    expect(header(folder.read("a/changes.csv"))).toBe(header(folder.read("a/habits.csv")));
  });

  test("that is the same bot changes nothing, though it draws lots", async () => {
    const { changes, grades } = await new Folder().json(
      "analyze random --baseline random --game yacht --players 1 --games 40",
    );
    expect([changes, grades[0].change]).toEqual([[], 0]);
  });

  test("that faults forfeits its games, and leaves the grade as it is", async () => {
    const folder = new Folder({ "old.mjs": keeper("throw 1;", "old") });
    const table = "greedy --game poker-dice --games 40 --seed 1";
    const { stdout, stderr } = await folder.ok(`analyze ${table} --baseline old.mjs --json`);
    expect(JSON.parse(stdout).grades).toMatchObject([
      { ...(await folder.json(`analyze ${table}`)).grades[0], change: 0.5 },
    ]);
    expect(stderr).toMatch(/^Forfeit: old/);
  });
});

test("an export has advise's equities, and each tip's lines come to its cost", async () => {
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
  expect(Object.keys(lines[0])).toEqual(["strategy", "game", "position", "played", "cost", "habit", "options", "tip"]);
  expect([lines[0].game, lines.at(-1).game, folder.list()]).toEqual([1, 900, ["e"]]);
  expect(sum(lines.map(({ cost }) => cost)) / 900).toBeCloseTo(reports.grades[0].loss, 12);
  for (const { position, options } of lines.slice(0, 50))
    expect(options.map(({ equity }) => equity)).toEqual(
      (await advise(position)).options.map(({ equity }) => expect.closeTo(equity, 11)),
    );
  const equityOf = ({ options }, { keep }) => options.find((option) => `${option.keep}` === `${keep}`).equity;
  expect(reports.habits.length).toBeGreaterThan(0);
  for (const { rank, cost, perGame } of reports.habits) {
    const own = lines.filter(({ tip }) => tip?.rank === rank);
    expect(sum(own.map((line) => equityOf(line, line.tip) - equityOf(line, line.played))) / 900).toBeCloseTo(cost, 7);
    expect(own.length / 900).toBeCloseTo(perGame, 12);
  }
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
