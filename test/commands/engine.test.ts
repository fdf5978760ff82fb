import { join } from "node:path";
import { expect, test } from "vitest";
import { CADDIE, Folder, keeper, ROOT } from "../support/caddie.js";

const ENGINE = `${CADDIE} engine`;

test.each([
  ["champion", "--game golf --games 6"],
  ["expectimax", "--game poker-dice --rule throws=leader --games 40"],
  ["hole-targeting", `--game ${join(ROOT, "examples/crag.json")} --players 1 --games 6`],
  ["expectimax", `--game ${join(ROOT, "examples/generala.json")} --games 40`],
  ["expectimax", "random --game yahtzee --rule rolls=5 --players 3 --games 60"],
])("%s plays behind it just as it does itself: %s", async (strategy, flags) => {
  const folder = new Folder();
  const card = /--game \S+json/.exec(flags) ?? "";
  const [own, behind] = [strategy, `exec:${ENGINE} ${strategy} ${card}`].map((given) => [
    "tournament",
    `it=${given}`,
    ...`greedy ${flags} --seed 1`.split(" "),
  ]);
  const [{ run: _, ...direct }, { run: __, ...piped }] = [await folder.json(own), await folder.json(behind)];
  expect(piped).toEqual(direct);
});

test("it answers every line with a line, whatever the strategy prints or the question lacks", async () => {
  const body = 'console.log("hm"); if (turn.dice[0] === 6) throw new Error("sixes"); return turn.dice.slice(from);';
  const bot = `export default ({ from = 5 }) => ({ name: "a", scorecard: { keep(turn) { ${body} } } });`;
  const questions = [
    '{"dice":"123456"}',
    "",
    '{"dice":"123456","options":{"from":4}}',
    "oops",
    '{"dice":"666666"}',
    "{}",
  ];
  const { stdout, stderr, status } = await new Folder({ "bot.mjs": bot }).run("engine bot.mjs", {
    input: `\ufeff${questions.join("\r\n")}`,
    spawned: true,
  });
  expect(stdout.trim().split("\n").map(JSON.parse)).toEqual([
    { keep: [6] },
    { keep: [5, 6] },
    { error: expect.stringMatching(/JSON/) },
    { error: "threw Error: sixes (bot.mjs:1)" },
    { error: expect.stringMatching(/has no dice/) },
  ]);
  expect([stderr, status]).toEqual([expect.stringMatching(/^hm\n.*error: A question could not be read/s), 2]);
});

test("a league's sandbox is handed each file, with its name as text, and a fault there keeps its cause", async () => {
  const folder = new Folder({ "in/it's $(touch x).mjs": keeper("return turn.dice[0] === 4 ? [7] : [];") });
  const flags = "--game poker-dice --games 100 --seed 1 --out a".split(" ");
  const { faults } = await folder.json(["league", "in", "greedy", "--sandbox", `echo >> used; ${ENGINE}`, ...flags]);
  expect(faults[0]).toMatchObject({ strategy: "it's $(touch x)", cause: expect.stringMatching(/^kept \[7\], which/) });
  expect([folder.has("used"), folder.has("x")]).toEqual([true, false]);
});

test("an option that one question gets wrong does not stop the next", async () => {
  const input = '{"dice":"125556","options":{"level":30}}\n{"dice":"125556"}\n';
  const { stdout } = await new Folder().run("engine champion", { input, spawned: true });
  expect(stdout.trim().split("\n").map(JSON.parse)).toEqual([
    { error: expect.stringMatching(/level/) },
    { keep: [5, 5, 5] },
  ]);
});

test("a file plays the same games over arrays as over lines, with its random() and its faults", async () => {
  const body =
    "if (turn.random() < 0.001) throw new Error('slip'); return turn.dice.filter(() => turn.random() < 0.6);";
  const folder = new Folder({ "bot.mjs": keeper(body) });
  const play = async (command) => {
    const { run: _, ...result } = await folder.json([
      "tournament",
      `it=exec:${command}`,
      "greedy",
      "--games",
      "200",
      "--seed",
      "1",
    ]);
    return result;
  };
  const overArrays = await play(`${ENGINE} bot.mjs`);
  expect(overArrays).toEqual(await play(`tee asked | ${ENGINE} bot.mjs`));
  expect(folder.read("asked")).not.toMatch(/"bytes"/);
  expect(overArrays.standings.find(({ strategy }) => strategy === "it").faults).toBeGreaterThan(1);
});

test("a file has the same exact figures behind it in simulate", async () => {
  const exact = async (bot) => {
    const { holes } = await new Folder().json([
      "simulate",
      `it=${bot}`,
      "--hole",
      "sixes,full-house",
      "--turns",
      "1k",
      "--seed",
      "1",
    ]);
    return holes;
  };
  expect(await exact(`exec:${ENGINE} expectimax`)).toEqual(await exact("expectimax"));
});
