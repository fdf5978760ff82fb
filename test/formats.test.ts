// The files in samples/ were written by released versions. Never rewrite one: add a sample for each new version.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Folder, sample } from "./support/caddie.js";

const copy = (files) =>
  new Folder(Object.fromEntries(Object.entries(files).map(([to, from]) => [to, readFileSync(sample(from))])));

test("a scorecard of version 1", async () => {
  const { solution } = await new Folder().json(`solve --game ${sample("scorecard-v1.json")}`);
  expect(solution[0].expectedTotal).toBeCloseTo(131.6779658321, 9);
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

test.each(["tournament", "simulate"])("a %s to resume, of version 1", async (command) => {
  const folder = copy({ "old/resume.json": `${command}-v1.json` });
  const { request, state } = JSON.parse(folder.read("old/resume.json")).run;
  expect(state.nextChunk).toBeGreaterThan(0);
  await folder.ok(`${command} --resume old`);
  await folder.ok(`${request.commandLine.replace("caddie ", "")} --out new`);
  expect(folder.reports("old")).toEqual(folder.reports("new"));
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
