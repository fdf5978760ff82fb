// The files in samples/ were written by released versions. Never rewrite one: add a sample for each new version.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { EarlierRun } from "../src/commands/bench/compare.js";
import { getGame } from "../src/games/game.js";
import { Folder, sample } from "./support/caddie.js";
import { bubblewrap } from "./support/league.js";

const copy = (files) =>
  new Folder(Object.fromEntries(Object.entries(files).map(([to, from]) => [to, readFileSync(sample(from))])));

test("a scorecard of version 1", async () => {
  const { solution } = await new Folder().json(`solve --game ${sample("scorecard-v1.json")}`);
  expect(solution[0].expectedTotal).toBeCloseTo(131.6779658321, 9);
});

test("a scorecard of version 3", async () => {
  const { solution } = await new Folder().json(`solve --game ${sample("scorecard-v3.json")} --workers 1`);
  expect(solution[0].expectedTotal).toBeCloseTo(34.1616473501, 9);
});

// A game's two files have every kind of fact and move between them. A change in what any of them means would change the games.
test.each([
  ["golf", "9d360f746723eff7"],
  ["yahtzee", "9a348e026fd15732"],
  ["poker-dice", "726f9b38b8550f35"],
  ["golf-sheet", "3bc992029d965b38"],
  ["yahtzee-sheet", "2c94f50650f179ab"],
  ["poker-dice-sheet", "8ccd414702a21277"],
])("tips of version 1: %s", async (name, digest) => {
  const [folder, game] = [copy({ "tips.json": `tips-v1/${name}.json` }), name.replace("-sheet", "")];
  const rules = game === "poker-dice" ? "--rule wild=9 --players 3 greedy" : "--players 2";
  await folder.ok(
    `tournament random+tips.json greedy --game ${game} ${rules} --games 300 --seed 1 --record games.jsonl`,
  );
  const turns = folder
    .read("games.jsonl")
    .split("\n")
    .filter((line) => line.includes('"turn"'));
  expect(createHash("sha256").update(turns.join()).digest("hex").slice(0, 16)).toBe(digest);
});

test("a record of version 1", async () => {
  const { players, decisions } = await new Folder().json(`review ${sample("record-v1.jsonl")}`);
  expect(players.map(({ player, games, result }) => [player, games, Math.round(result * 1e6) / 1e6 + 0])).toEqual([
    ["expectimax", 2, 2],
    ["greedy", 2, 0],
  ]);
  expect(decisions.length).toBe(84);
});

test("a saved game of version 1", async () => {
  const folder = copy({ "game.jsonl": "saved-game-v1.jsonl" });
  expect((await folder.ok("play --resume game.jsonl")).stdout).toMatch(/Round 2 of 3, pot 3[\s\S]*Ann: .*1 throw left/);
  expect(folder.read("game.jsonl")).toBe(readFileSync(sample("saved-game-v1.jsonl"), "utf8"));
});

test("a saved game of version 1, with two people and a bot", async () => {
  const { stdout } = await copy({ "game.jsonl": "table-game-v1.jsonl" }).ok("play --resume game.jsonl");
  expect(stdout).toMatch(/Player 1 +Bo +greedy[\s\S]*Total +1 +6 +17[\s\S]*Player 1: 2 3 4 6 6, 2 throws left/);
});

test("a saved game of version 2, with turns that are known in part", async () => {
  const folder = copy({ "game.jsonl": "saved-game-v2.jsonl" });
  expect((await folder.ok("play --resume game.jsonl")).stdout).toMatch(
    /Total +205 +74[\s\S]*Ann: 1 2 3 4 5, 1 throw left/,
  );
  expect(folder.read("game.jsonl")).toBe(readFileSync(sample("saved-game-v2.jsonl"), "utf8"));
});

test.for([
  [1, "league-v1/league"],
  [2, "league-v2"],
])("a league of version %i", async ([, stored], { skip }) => {
  skip(!bubblewrap);
  const folder = copy({
    "entries/ann.mjs": "league-v1/entries/ann.mjs",
    "entries/bob.mjs": "league-v1/entries/bob.mjs",
    "league/league.json": `${stored}/league.json`,
    "league/league-games.jsonl": `${stored}/league-games.jsonl`,
  });
  const { stdout, stderr } = await folder.ok("league --out league --json");
  const { standings, faults, run } = JSON.parse(stdout);
  expect([stderr, run.played, run.reused, faults.length]).toEqual(["", 0, 24, 3]);
  expect(standings.map(({ strategy, wins, draws, rank }) => `${rank} ${strategy} ${wins} ${draws}`)).toEqual([
    "1 hole-targeting 16 0",
    "2 ann 3 2",
    "2 greedy 3 2",
  ]);
  const more = await folder.json("league --out league --games 12");
  expect([more.run.played, more.run.reused, more.standings[0].wins]).toEqual([12, 24, 24]);
  const joined = await folder.json("league entries greedy hole-targeting random --out league");
  expect([joined.run.played, joined.run.reused]).toEqual([36, 36]);
});

// Each digest is of the CSVs that version 1.1 writes when the run is not stopped. Later columns, and ratings, are left out.
test.each([
  ["tournament", "9c1e443fe7956bfa"],
  ["simulate", "99f86968bd19c173"],
  ["adjusted", "492ed1fac6b5c60d"],
  ["tune", "c74ee6e7f5a5c38f"],
])("a run to resume, of version 1: %s", async (name, digest) => {
  const folder = copy({ "tuned-v1.mjs": "tuned-v1.mjs" });
  // A run holds the full path of each strategy file, so in a sample, FOLDER stands for the folder.
  const text = readFileSync(sample(`${name}-v1.json`), "utf8");
  const saved = JSON.parse(text.replaceAll("FOLDER", folder.path));
  const sha256 = createHash("sha256").update(JSON.stringify(saved.run)).digest("hex");
  folder.write("old/resume.json", text.includes("FOLDER") ? JSON.stringify({ ...saved, sha256 }) : text);
  const { request, state } = saved.run;
  expect(state.nextChunk).toBeGreaterThan(0);
  expect((await folder.ok(`${request.command} --resume old`)).stderr).toMatch(/begun by version 1.* played again/);
  const asThen = (file, csv) => {
    if (file === "standings.csv") return csv.replace(/^((?:[^,\n]*,){9})(?:[^,\n]*,){3}/gm, "$1");
    return /(?:adjusted|lossRate,score,scoreLow,score)High\n/.test(csv) && /^(?:seats|holes|rounds)/.test(file)
      ? csv.replace(/(?:,[^,\n]*){3}$/gm, "")
      : csv;
  };
  const tables = Object.entries(folder.reports("old")).flatMap(([file, csv]) =>
    file.endsWith(".csv") ? asThen(file, csv) : [],
  );
  expect(createHash("sha256").update(tables.join("")).digest("hex").slice(0, 16)).toBe(digest);
});

test("a run to resume, of version 2", async () => {
  const folder = copy({ "old/resume.json": "run-v2/resume.json", "old/resume.journal": "run-v2/resume.journal" });
  expect((await folder.ok("tournament --resume old")).stderr).not.toMatch(/damaged/);
  await folder.ok("tournament greedy hole-targeting random --game yacht --games 60000 --seed sample --out new");
  expect(folder.reports("old")).toEqual(folder.reports("new"));
});

test("a benchmark of version 1.1 can be compared with", () => {
  const earlier = new EarlierRun(sample("bench-v1"), "classifiers", getGame("golf"));
  const now = { name: "dice-caddie", input: "packed", opsPerSecond: 694846273 / 2, margin: 0 };
  expect(earlier.withComparison(now)).toMatchObject({ before: 694846273, change: 0.5 });
  expect(earlier.regressionMessage(now, 0.1)).toBe("dice-caddie from packed is slower: 50% of its earlier speed.");
});

test("there, a file's row is of one roll at a time, though it is listed under faces", () => {
  const files = {
    "run.json": readFileSync(sample("bench-v1/run.json")),
    "classifiers.csv": `${readFileSync(sample("bench-v1/classifiers.csv"))}mine,faces,500,0,0.1,true\n`,
  };
  const earlier = new EarlierRun(new Folder(files).path, "classifiers", getGame("golf"));
  const before = (name, input) => earlier.withComparison({ name, input, opsPerSecond: 1, margin: 0 }).before;
  expect([before("mine", "roll"), before("mine", "faces"), before("histogram", "roll")]).toEqual([500, null, null]);
  expect(before("histogram", "faces")).toBeGreaterThan(1e6);
});

test("a match of version 1 finishes on plain scores, as it began", async () => {
  const folder = copy({ "old/resume.json": "match-v1.json" });
  expect((await folder.json("match --resume old")).test).toMatchObject([
    {
      verdict: "stronger",
      llr: 2.9680564251846775,
      games: 26112,
      elo: 15.751296417776283,
      eloLow: 13.678044822933225,
      eloHigh: 17.816385326252984,
      adjusted: false,
    },
  ]);
});

test("a checkpoint and weights of version 1", async () => {
  const folder = new Folder({ "old/training.checkpoint": gunzipSync(readFileSync(sample("checkpoint-v1.gz"))) });
  await folder.ok("train --resume old");
  expect(folder.bytes("old/champion.weights").equals(readFileSync(sample("holes-v1.weights")))).toBe(true);
  await folder.ok(`tournament greedy random --games 2 --seed 1 --game ${sample("holes-v1.json")} --record games.jsonl`);
  const { decisions } = await folder.json(`review games.jsonl --weights ${sample("holes-v1.weights")}`);
  expect(decisions.find(({ game, turn, step }) => game === 1 && turn === 1 && step === "throw 1")).toMatchObject({
    exact: false,
    equity: expect.closeTo(0.507411, 5),
  });
});

test("a stopped analysis, of version 1", async () => {
  const folder = copy({ "old/resume.json": "analyze-v1.json" });
  const { request, state } = JSON.parse(folder.read("old/resume.json")).run;
  expect(state.tallies[0].ledgers.own.habits.length).toBeGreaterThan(0);
  await folder.ok("analyze --resume old");
  await folder.ok(`${request.commandLine.replace("caddie ", "")} --out new`);
  expect(folder.reports("old")).toEqual(folder.reports("new"));
});
