import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { gamesIn } from "../../src/games/read-record.js";
import { tournament } from "../../src/node.js";
import { SEAT_SHARES } from "../support/answers.js";
import { Folder, header, keeper } from "../support/caddie.js";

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
      "strategy,games,wins,draws,losses,score,scoreLow,scoreHigh,faults,elo,eloLow,eloHigh,timeouts,adjusted,adjustedLow,adjustedHigh",
      "strategy,opponent,games,wins,draws,losses,score,scoreLow,scoreHigh,meanTotal,adjusted,adjustedLow,adjustedHigh",
      "strategy,opponent,hole,won,halved,bothZero,lost,winRate,meanScore,forfeits",
      "strategy,seat,games,score,scoreLow,scoreHigh,adjusted,adjustedLow,adjustedHigh",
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
    expect([
      standings[0].strategy,
      standings[3].strategy,
      sum(standings.map(({ elo }) => elo)),
      pairings,
      seats.length,
    ]).toEqual(["expectimax", "random", expect.closeTo(0, 9), [], 12]);
  });

  test("holes are counted from the side of the row's strategy, as the record shows them", async () => {
    const folder = new Folder();
    const { holes } = await folder.json("tournament expectimax random --games 40 --seed 1 --record a.jsonl");
    const counts = { won: 0, halved: 0, lost: 0 };
    for (const { players, turns } of gamesIn(folder.read("a.jsonl"), () => {})) {
      const [mine, theirs] = ["expectimax", "random"].map(
        (name) => turns.find(({ seat, outcome }) => players[seat] === name && outcome.hole === "sixes").outcome.score,
      );
      counts[mine > theirs ? "won" : mine < theirs ? "lost" : "halved"]++;
    }
    expect(counts.won).toBeGreaterThan(counts.lost);
    expect(holes.find(({ strategy, hole }) => strategy === "expectimax" && hole === "sixes")).toMatchObject(counts);
  });

  test("a card played alone reports the totals of its games", async () => {
    const folder = new Folder();
    await folder.ok("tournament greedy --game yacht --games 30 --seed 1 --out a --record a.jsonl");
    const totals = [...folder.read("a.jsonl").matchAll(/"results":\[(\d+)/g)].map(([, total]) => Number(total));
    const mean = sum(totals) / 30;
    // Student's t for 29 degrees of freedom, from the tables.
    const margin = 2.04523 * Math.sqrt(sum(totals.map((total) => (total - mean) ** 2)) / 29 / 30);
    const [names, cells] = folder
      .read("a/totals.csv")
      .split("\n")
      .map((line) => line.split(","));
    expect(names.slice(0, 6)).toEqual(["strategy", "games", "meanTotal", "meanTotalLow", "meanTotalHigh", "faults"]);
    expect(cells.slice(1, 6).map(Number)).toEqual(
      [30, mean, mean - margin, mean + margin, 0].map((x) => expect.closeTo(x, 3)),
    );
  });

  test("at three seats, the --against entrant sits at every table", async () => {
    const { standings } = await new Folder().json(
      "tournament random greedy max-points hole-targeting --against expectimax --game poker-dice --players 3 --games 300 --seed 1",
    );
    expect(standings.filter(({ games }) => games === 300).map(({ strategy }) => strategy)).toEqual(["expectimax"]);
    expect(sum(standings.map(({ games }) => games))).toBe(900);
  });

  test("giving up bad games raises no figure, and holes are counted over the games played out", async () => {
    const quitter = keeper('if (turn.me.sixes === 0 || turn.me.ones > 1) throw new Error("no"); return [];');
    const folder = new Folder({ "quits.mjs": quitter, "stays.mjs": keeper("return [];") });
    const figures = async (file, more) => folder.json(`tournament ${file} ${more}--game yahtzee --games 200 --seed 1`);
    const [alone, honest] = [await figures("quits.mjs", ""), await figures("stays.mjs", "")];
    expect(alone.totals[0].meanTotal).toBeLessThan(honest.totals[0].meanTotal * (1 - alone.totals[0].faults / 400));
    expect(alone.holes.length).toBe(13);
    expect(sum(honest.holes.map(({ meanScore }) => meanScore))).toBeCloseTo(honest.totals[0].meanTotal, -1);
    const { holes, pairings } = await figures("quits.mjs", "random ");
    expect(pairings[0].meanTotal).toBeLessThan((await figures("stays.mjs", "random ")).pairings[0].meanTotal);
    const { won, forfeits, winRate } = holes[12];
    expect([forfeits > 20, winRate]).toEqual([true, won / (200 - forfeits)]);
    const { stdout } = await folder.ok("tournament quits.mjs random --game yahtzee --games 200 --seed 1");
    expect(stdout).toMatch(
      new RegExp(`^chance +${(100 * winRate).toFixed(1)}%.*\nOver .* ${forfeits} were forfeited`, "m"),
    );
  });

  test("copies of one entrant are numbered, and those with one name are told apart", async () => {
    const folder = new Folder({ "a.mjs": keeper("return [];") });
    const { stdout } = await folder.ok("tournament x=a.mjs x=greedy a.mjs a.mjs --games 2 --out out");
    expect(stdout).toContain("x is a.mjs\nx#2 is greedy");
    expect(stdout).toContain("bot#2");
    expect(folder.read("out/report.html")).toContain("x#2 is greedy");
  });

  test.each([
    ["expectimax max-points --game poker-dice --games 2000", 5],
    ["greedy hole-targeting expectimax --game poker-dice --players 3 --games 1500", 2],
    ["champion expectimax --games 200", 4],
  ])("taking the luck out of %s changes no game, and narrows the interval", async (args, gain) => {
    const folder = new Folder();
    const run = (more) => folder.json(`tournament ${args} --seed 1 --record-games 3 ${more}`);
    const [plain, adjusted] = [await run("--record a"), await run("--record b --adjust-luck --out one")];
    expect([folder.read("b"), folder.read("a").match(/"end"/g).length]).toEqual([folder.read("a"), 3]);
    const unadjusted = adjusted.seats.map((seat) => ({
      ...seat,
      adjusted: null,
      adjustedLow: null,
      adjustedHigh: null,
    }));
    expect([plain.seats, plain.standings[0].adjusted]).toEqual([unadjusted, null]);
    const [row] = adjusted.standings;
    expect(((row.scoreHigh - row.scoreLow) / (row.adjustedHigh - row.adjustedLow)) ** 2).toBeGreaterThan(gain);
    expect(Math.abs(row.adjusted - row.score)).toBeLessThan(row.scoreHigh - row.scoreLow);
    expect(folder.read("one/report.html")).toMatch(/as sure as [\d,]+ plain games/);
    expect(adjusted.run.timing.map(({ secondsPerGame }) => secondsPerGame > 0)).toEqual(
      plain.standings.map(() => true),
    );
  });

  test.each([1, 7, 10_000])(
    "alone, with the luck out, the interval covers the true mean on a card that pays %i",
    async (points) => {
      const holes = [{ id: "trips", pattern: "alike == 3", points }];
      const folder = new Folder({
        "card.json": JSON.stringify({ version: 2, id: "trips", dice: 3, rolls: 2, winner: "total", holes }),
      });
      const { stdout } = await folder.ok(
        "tournament max-points --game card.json --players 1 --games 2000 --adjust-luck --seed 1 --out a",
      );
      // Three alike at once; or from a pair, 1 in 6; or from one die kept, 1 in 36.
      const truth = points * (6 / 216 + 90 / 216 / 6 + 120 / 216 / 36);
      const [mean, low, high] = folder.read("a/totals.csv").trim().split(",").slice(-3).map(Number);
      expect([low < truth, truth < high, Math.abs(mean - truth) < 1e-5 * points]).toEqual([true, true, true]);
      const [shownLow, shownHigh] = /(\S+) to (\S+)\n/.exec(stdout).slice(1).map(Number);
      expect([shownLow < truth, truth < shownHigh]).toEqual([true, true]);
    },
  );

  test("a hole that is never made in a short run still has an interval that covers its true mean", async () => {
    const holes = [{ id: "six", pattern: { groups: [6] }, points: 100 }];
    const folder = new Folder({
      "card.json": JSON.stringify({ version: 1, id: "rare", dice: 6, rolls: 1, winner: "total", holes }),
    });
    const [row] = (await folder.json("tournament max-points --game card.json --games 200 --adjust-luck --seed 1"))
      .totals;
    expect(row.meanTotal).toBe(0);
    expect(Math.min(row.meanTotalHigh, row.adjustedHigh)).toBeGreaterThan(100 / 6 ** 5);
  });

  test("a bot against itself shows the first seat's edge, with the luck taken out of it", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok(
      "tournament champion champion --game poker-dice --games 2000 --adjust-luck --seed 1 --out a",
    );
    const [first] = SEAT_SHARES[0];
    expect(stdout.replaceAll("\n", " ")).toContain(
      `With the luck out, the first seat scores ${first.toFixed(4)}, an edge of ${(first - 0.5).toFixed(4)} (`,
    );
    const [, low, high] = folder.read("a/seats.csv").split("\n")[1].split(",").slice(-3).map(Number);
    expect([low < first, first < high, high - low < 0.002]).toEqual([true, true, true]);
  });

  test("the command that repeats a run has its limits, and so has one that is resumed", async () => {
    const folder = new Folder();
    const options = {
      strategies: ["greedy", "random", "greedy"],
      games: 2,
      seed: "--x\u001b",
      workers: 1,
      out: join(folder.path, "a"),
    };
    const stop = new AbortController();
    const limits = { timeout: 0.2, maxTimeouts: 99, signal: stop.signal, onProgress: () => stop.abort() };
    await expect(tournament({ ...options, ...limits })).rejects.toThrow("Interrupted");
    const { run } = await folder.json("tournament --resume a --startup 7");
    expect(run.command).toMatch(/ --max-timeouts 99 \$'--seed=--x\\x1B' --timeout 0.2 --startup 7$/);
    expect((await folder.json("check greedy --positions 1 --timeout 3")).run.command).toContain("--timeout 3");
  });

  test("alone, best play's adjusted total is the solver's; a bot that always forfeits stays at 0", async () => {
    const folder = new Folder({ "bot.mjs": keeper("if (turn.open.length < 5) throw 1; return [];") });
    const { totals } = await folder.json(
      "tournament max-points bot.mjs --game yacht --players 1 --games 400 --adjust-luck --seed 1",
    );
    expect(totals.map(({ adjusted }) => adjusted)).toEqual([expect.closeTo(166.955, 1), 0]);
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
