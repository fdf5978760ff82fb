// Ratings, and the sentences that say who leads.
import { describe, expect, test } from "vitest";
import { classifierSentence } from "../../src/commands/bench/print.js";
import { leadSentence } from "../../src/report/sentences.js";
import { Folder } from "../support/caddie.js";

const FOUR = "greedy hole-targeting expectimax random --games 200 --seed s1";
const oneLine = (text) => text.replace(/\s+/g, " ");
const ratingOf = ({ standings }, name) => standings.find(({ strategy }) => strategy === name);

describe("ratings", () => {
  test.each(["tournament", "league"])("in a %s, all are finite, and in the order of the results", async (command) => {
    const { standings } = await new Folder().json(`${command} ${FOUR} --out here`);
    expect(standings.map(({ strategy }) => strategy)).toEqual(["expectimax", "hole-targeting", "greedy", "random"]);
    for (const [at, { elo, eloLow, eloHigh }] of standings.entries()) {
      expect([elo, eloLow, eloHigh].map(Number.isFinite)).toEqual([true, true, true]);
      expect(elo).toBeGreaterThan(Math.max(eloLow, standings[at + 1]?.elo ?? -1e9));
      expect(elo).toBeLessThan(eloHigh);
    }
  });

  test.each([
    ["Greedy", "greedy", 0],
    ["greedy=1,500.5", "greedy", 1500.5],
    ["champion@level=1", "champion@level=1", 0],
    ["champion@level=1=-20", "champion@level=1", -20],
  ])("--anchor %s fixes %s at %f, and keeps the differences", async (typed, name, elo) => {
    const run = "tournament greedy random champion@level=1 --game poker-dice --games 400 --seed 1";
    const [free, anchored] = [await new Folder().json(run), await new Folder().json(`${run} --anchor ${typed}`)];
    expect(ratingOf(anchored, name)).toMatchObject({ elo, eloLow: elo, eloHigh: elo });
    expect(ratingOf(anchored, "random").elo - elo).toBeCloseTo(
      ratingOf(free, "random").elo - ratingOf(free, name).elo,
      6,
    );
  });

  test.each([
    ["--anchor gredy", /--anchor names "gredy", which is not playing. Did you mean greedy/],
    ["--anchor greedy=high", /rating after the = of --anchor/],
    ["--anchor greedy --game yacht --players 1", /alone gives no ratings/],
  ])("%s is refused before any game", async (flags, message) => {
    for (const command of ["tournament", "league"])
      await new Folder().fails(`${command} greedy random --games 1B --out here ${flags}`, 2, message);
  });

  test("a league remembers its anchor, but not a bad one, and needs no new game for another", async () => {
    const folder = new Folder();
    await folder.ok("league greedy random expectimax --game poker-dice --games 40 --out here --anchor greedy=1000");
    await folder.fails("league --out here --anchor nobody", 2, /not playing/);
    const again = await folder.json("league --out here");
    expect([ratingOf(again, "greedy").elo, again.run.played]).toEqual([1000, 0]);
    expect(ratingOf(await folder.json("league --out here --no-anchor"), "greedy").elo).toBeLessThan(500);
  });

  test("a refused call leaves a league as it was, and begins none", async () => {
    const folder = new Folder({ "bad.ts": "export default {" });
    await folder.fails("league greedy random --out here --anchor nobody", 2, /not playing/);
    await folder.ok("league greedy random expectimax --game yacht --games 4 --out here --anchor expectimax");
    await folder.fails("league greedy random --games 50 --out here", 2, /not playing.*--no-anchor/s);
    await folder.fails("league --players 1 --out here", 2, /no ratings.*--no-anchor/s);
    await folder.fails(
      "league greedy random bad.ts --anchor bad --out here",
      2,
      /bad, which is benched: it cannot be loaded/,
    );
    const { standings, run } = await folder.json("league --out here");
    expect([standings.length, run.played]).toEqual([3, 0]);
  });

  test("an entrant that the draw never seats comes last, and the summary says why", async () => {
    const run =
      "tournament random greedy hole-targeting expectimax max-points --game yacht --players 3 --games 12 --seed 3";
    expect((await new Folder().json(run)).standings.at(-1)).toMatchObject({ strategy: "greedy", games: 0 });
    expect(oneLine((await new Folder().ok(run)).stdout)).toContain("the draw gave no seat to greedy.");
  });

  test("a tournament of two and a match each say which difference they give", async () => {
    const run = "expectimax greedy --game poker-dice --games 128 --seed 1 --no-adjust-luck";
    const [{ elo }] = (await new Folder().json(`match ${run}`)).test;
    const [tournament, match] = [await new Folder().ok(`tournament ${run}`), await new Folder().ok(`match ${run}`)];
    expect(oneLine(tournament.stdout)).toContain(
      `average, which is 0, so the two are ${Math.abs(elo).toFixed(0)} Elo apart`,
    );
    expect(oneLine(match.stdout)).toMatch(new RegExp(`its lead over greedy is .${Math.abs(elo).toFixed(1)} Elo`));
  });
});

describe("who leads", () => {
  const at = (name, value, margin) => ({ name, value, low: value - margin, high: value + margin });

  test("a leader must be clear of everyone, and not only of the runner-up", () => {
    expect(leadSentence([at("b", 5, 1), at("a", 8, 1)], String)).toBe("a leads with 8, clear of b.");
    expect(leadSentence([at("a", 8, 1), at("b", 5, 1), at("c", 4, 4)], String)).toMatch(
      /^Too close to call between a and c\./,
    );
  });

  test("a gauntlet compares those who met the opponent, which is one entrant even if it is listed too", async () => {
    const run = "tournament expectimax greedy random champion@level=6 --against champion@level=6 --games 300 --seed 1";
    const { standings } = await new Folder().json(run);
    expect(standings.map(({ games }) => games).sort()).toEqual([300, 300, 300, 900]);
    expect(oneLine((await new Folder().ok(run)).stdout)).toMatch(
      /scores against champion@level=6\. expectimax leads with a score of 0\.\d+, clear of (?:greedy|random)\./,
    );
  });

  test("a gauntlet says when all are weaker than its opponent", async () => {
    const { stdout } = await new Folder().ok("tournament random greedy --against expectimax --games 100 --seed 1");
    expect(oneLine(stdout)).toContain("All are clearly weaker than expectimax.");
  });

  test("a league explains a sure place only where the intervals overlap", async () => {
    const explains = async (games) => {
      const command = `league hole-targeting expectimax --game yacht --players 1 --games ${games} --seed 1 --out here`;
      const { totals } = await new Folder().json(command);
      const isSure = totals[0].rankHigh === 1;
      const text = oneLine((await new Folder().ok(command)).stdout);
      expect(/intervals overlap/.test(text)).toBe(isSure && totals[1].meanTotalHigh >= totals[0].meanTotalLow);
      return /intervals overlap/.test(text);
    };
    const explained = [];
    for (const games of [10, 15, 20, 30, 45, 70, 100, 150, 5000]) explained.push(await explains(games));
    expect([explained.includes(true), explained.at(-1)]).toEqual([true, false]);
  });

  test("a league of near equals names no leader", async () => {
    const { stdout } = await new Folder().ok(
      "league greedy max-points --game poker-dice --games 100 --seed 1 --out here",
    );
    expect([/Too close to call/.test(stdout), /leads/.test(stdout)]).toEqual([true, false]);
  });

  test("simulate calls a tie a tie, in the terminal and in its report, with the same marks", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok(
      "simulate hole-targeting expectimax --hole six-of-a-kind --turns 10k --out here",
    );
    const page = folder.read("here/report.html");
    for (const text of [stdout, page])
      expect([/Too close to call/.test(text), /leads/.test(text)]).toEqual([true, false]);
    expect(page.match(/<td>\* [\d.]+%/g).length).toBe(2);
  });

  test("simulate shows wins, halves and losses, and a score in which a halved hole counts a half", async () => {
    const folder = new Folder();
    const { holes } = await folder.json("simulate expectimax --hole sixes --turns 200k --seed 1");
    const [{ winRate, halveRate, score, scoreLow, scoreHigh }] = holes;
    // Coming second is worth nothing in an upper hole, so equals score exactly a half there.
    expect([score, scoreLow < 0.5 && 0.5 < scoreHigh]).toEqual([expect.closeTo(winRate + halveRate / 2, 12), true]);
    const { stdout } = await folder.ok("simulate --turns 10k");
    expect(oneLine(stdout)).toMatch(/each hole on its own, going first against expectimax.* won halved lost score /);
  });

  test("a classifier is called the fastest only if the margins say so", () => {
    const rows = [
      ["a", "roll", 100],
      ["b", "roll", 99],
      ["a", "faces", 100],
      ["b", "faces", 50],
    ];
    const timed = rows.map(([name, input, millions]) => ({ name, input, opsPerSecond: millions * 1e6, margin: 0.02 }));
    expect(classifierSentence(timed, {})).toMatch(/a and b are too close to call.*a is the fastest/);
  });
});
