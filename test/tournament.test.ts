import { describe, expect, test } from "vitest";
import { Folder, keeper } from "./support/caddie.js";

const header = (text) => text.split("\n")[0];

describe("tournament", () => {
  test("writes its reports and record, the same on 1 and 3 workers", async () => {
    const folder = new Folder();
    const args = "tournament random greedy expectimax --games 1101 --seed 1";
    const { stderr } = await folder.ok(`${args} --workers 1 --out a --record a/games.jsonl`);
    expect(stderr).toContain("1,101 is rounded up to 1,102");
    const { standings, pairings, holes } = await folder.json(`${args} --workers 3 --out b --record b/games.jsonl`);
    const reports = folder.reports("a");
    expect(folder.reports("b")).toEqual(reports);
    expect(["standings", "pairings", "holes", "seats"].map((name) => header(reports[`${name}.csv`]))).toEqual([
      "strategy,games,wins,draws,losses,score,scoreLow,scoreHigh,faults,elo,eloLow,eloHigh",
      "strategy,opponent,games,wins,draws,losses,score,scoreLow,scoreHigh,meanTotal",
      "strategy,opponent,hole,won,halved,bothZero,lost,winRate,meanScore",
      "strategy,seat,games,score,scoreLow,scoreHigh",
    ]);
    expect(standings.map(({ strategy, games }) => [strategy, games])).toEqual([
      ["expectimax", 2204],
      ["greedy", 2204],
      ["random", 2204],
    ]);
    expect([pairings.length, holes.length]).toEqual([6, 6 * 18]);
    for (const { won, halved, lost } of holes) expect(won + halved + lost).toBe(1102);
    expect(reports["games.jsonl"].match(/"type":"game"/g).length).toBe(3000);
    expect(Object.values(reports).join()).not.toMatch(/NaN|Infinity/);
    expect(reports["report.html"].match(/<svg/g).length).toBeGreaterThanOrEqual(4);
    expect(reports["report.html"]).not.toMatch(/<script|\b(?:src|href)=/);
  });

  test("a bot against itself scores a half, with a margin", async () => {
    const { standings } = await new Folder().json("tournament greedy greedy --games 200");
    expect(standings).toMatchObject([{ strategy: "greedy", score: 0.5, elo: 0 }, { strategy: "greedy#2" }]);
    expect(standings[0].scoreLow).toBeLessThan(0.49);
  });

  test("--against pairs everyone with the one named", async () => {
    const { pairings } = await new Folder().json(
      "tournament random greedy --against expectimax --game poker-dice --games 100",
    );
    expect(pairings.map(({ strategy, opponent }) => `${strategy} ${opponent}`)).toEqual([
      "random expectimax",
      "greedy expectimax",
      "expectimax random",
      "expectimax greedy",
    ]);
  });

  test("tables of poker dice are drawn from the entrants, and share out every pot", async () => {
    const { standings, pairings, seats } = await new Folder().json(
      "tournament random greedy hole-targeting expectimax --game poker-dice --players 3 --games 9000 --seed 1",
    );
    expect(standings.reduce((pots, { score, games }) => pots + score * games, 0)).toBeCloseTo(9000, 6);
    expect([standings[0].strategy, standings[3].strategy, standings[0].elo, pairings, seats.length]).toEqual([
      "expectimax",
      "random",
      null,
      [],
      12,
    ]);
  });

  test("names stay text in CSV and HTML", async () => {
    const markup = '"><img src=x onerror=alert(1)>';
    const folder = new Folder({ "a.mjs": keeper("return [];", "=1+1"), "b.mjs": keeper("return turn.dice;", markup) });
    for (const command of ["tournament a.mjs b.mjs --games 20", "simulate a.mjs b.mjs --hole 1 --turns 20"]) {
      await folder.ok(`${command} --out out --force`);
      expect(folder.read("out/holes.csv")).toMatch(/^'=1\+1,/m);
      expect(folder.read("out/report.html")).not.toContain("<img");
      expect(folder.read("out/report.html")).toContain("onerror=alert(1)");
    }
  });
});

describe("match", () => {
  test("expectimax is soon found stronger than random", async () => {
    const [result] = (await new Folder().json("match expectimax random --seed 1")).test;
    expect(result).toMatchObject({
      verdict: "stronger",
      games: 512,
      llr: expect.closeTo(3.66, 1),
      elo: null,
      eloHigh: null,
    });
  });

  test("stops at the same game on any number of workers", async () => {
    const folder = new Folder();
    for (const workers of [1, 4])
      await folder.ok(`match greedy expectimax --game poker-dice --seed 2 --workers ${workers} --out w${workers}`);
    expect(folder.reports("w4")).toEqual(folder.reports("w1"));
    expect(folder.read("w1/test.csv")).toMatch(/^verdict,llr,games,elo,eloLow,eloHigh\nnot-stronger,-/);
  });

  test("is undecided when the games run out", async () => {
    expect((await new Folder().json("match expectimax greedy --games 10")).test).toMatchObject([
      { verdict: "undecided", games: 10 },
    ]);
  });
});

describe("resuming", () => {
  // It waits while a file is there, so a test can stop the run part way without racing it.
  const bot = keeper(
    'if (++calls > Number(process.env.CALLS)) while (existsSync("hold")); return turn.dice.filter(() => turn.random() < 0.6);',
    "bot",
    'import { existsSync } from "node:fs"; import "./part.mjs"; let calls = 0;',
  );

  test.each([
    ["tournament", "bot.mjs expectimax --games 4000 --record RUN/games.jsonl", "SIGKILL", 20_000],
    ["tournament", "bot.mjs greedy --games 3000 --record RUN/games.jsonl", "SIGINT", 40_000],
    ["simulate", "bot.mjs --hole 1 --hole 2 --turns 500k", "SIGKILL", 1_500_000],
  ])("%s %s, stopped by %s, ends with the same bytes", async (command, args, signal, calls) => {
    const folder = new Folder({ "bot.mjs": bot, "part.mjs": "// one" });
    const line = (out) => `${command} ${args.replace("RUN", out)} --seed 1 --timeout 100 --out ${out}`;
    await folder.ok(line("whole"));
    folder.write("hold", "");
    const run = folder.start(`${line("part")} --workers 1`, { env: { CALLS: String(calls) } });
    await folder.saved("part");
    run.child.kill(signal);
    await run.done;
    if (signal === "SIGINT")
      expect(run).toMatchObject({ status: 130, stderr: expect.stringContaining(`caddie ${command} --resume part`) });
    expect(folder.list("part").filter((name) => /csv|html|jsonl/.test(name))).toEqual([]);

    await folder.fails(line("part"), 2, /holds an unfinished run/);
    await folder.fails(`${command} --resume part --seed 2`, 2, /keeps its seed/);
    folder.write("part.mjs", "// two");
    await folder.fails(`${command} --resume part`, 2, /part.mjs has changed/);
    folder.write("part.mjs", "// one");
    const saved = folder.read("part/resume.json");
    folder.write("part/resume.json", saved.replace(/"version":"[^"]*"/, '"version":"0.0.7"'));
    await folder.fails(`${command} --resume part`, 2, /started by version "0.0.7"/);
    folder.write("part/resume.json", saved.replace('"nextChunk":', '"nextChunk":1'));
    await folder.fails(`${command} --resume part`, 2, /is damaged/);
    folder.write("part/resume.json", saved);

    if (args.includes("--record")) {
      folder.write("part/games.jsonl", "mine");
      await folder.fails(`${command} --resume part`, 2, /games.jsonl already exists/);
    }
    await folder.ok(`${command} --resume part --force`);
    expect(folder.reports("part")).toEqual(folder.reports("whole"));
    await folder.fails(`${command} --resume part`, 2, /that run is finished/);
  });
});
