import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import benchCommand from "../../src/commands/bench/command.js";
import { asFunction } from "../../src/commands/shared/command.js";
import { solve } from "../../src/node.js";
import { Folder, keeper, sample } from "../support/caddie.js";

const FILES = {
  "b.ts": keeper("return [];", "b", 'import "./data.json";'),
  "data.json": "{}",
  "part.py": "FROM = 2",
  "tsconfig.json": "{}",
  "card.json": readFileSync(sample("holes-v1.json")),
  "own/champion.weights": readFileSync(sample("holes-v1.weights")),
  "own/decisions.csv": readFileSync(sample("record-v1.jsonl")),
};

test.each([
  "tournament b.ts greedy --record b.ts",
  "tournament b.ts greedy --record link",
  "tournament b.ts greedy --record data.json",
  "tournament b.ts greedy --record tsconfig.json",
  "tournament greedy random --record part.py",
  "match greedy random --game card.json --record ./card.json",
  "tournament champion@weights=own/champion.weights random --game card.json --record own/champion.weights",
  "train --game card.json --against champion@weights=own/champion.weights --out own",
  "review own/decisions.csv --out own",
  "play --against b.ts --record data.json",
  "play --game card.json --record card.json",
])("%s --force is refused, and its input stays", async (command) => {
  const folder = new Folder(FILES);
  symlinkSync("b.ts", join(folder.path, "link"));
  const before = folder.list();
  await folder.fails(`${command} --force`, 2, /is (?:an input of this command|code), so .* cannot be written over/);
  expect(folder.list()).toEqual(before);
  for (const [name, data] of Object.entries(FILES)) expect(folder.bytes(name).equals(Buffer.from(data))).toBe(true);
});

test("a command that is stopped or refused before it has anything to write leaves no folder", async () => {
  const folder = new Folder({ "bad.mjs": "export default 1" });
  const stop = new AbortController();
  const options = { out: join(folder.path, "a/b"), signal: stop.signal, onProgress: () => stop.abort() };
  await expect(
    asFunction(benchCommand)({ ...options, classifiers: true, signal: AbortSignal.timeout(50) }),
  ).rejects.toThrow("Interrupted");
  await expect(solve({ ...options, game: "yacht" })).rejects.toThrow("Interrupted");
  await folder.fails("tournament bad.mjs greedy --out c/d --record e/games.jsonl", 2, /bad.mjs/);
  await folder.fails("tournament bad.mjs greedy", 2, /bad.mjs/);
  expect(folder.list()).toEqual(["bad.mjs"]);
});

test("an earlier run's report stays if this one reads it, and so does a record that is named like a report", async () => {
  const folder = new Folder({
    "b.mjs": `export default { name: "b", prepare: ({ readFile }) => readFile("out/seats.csv"), poker: { keep: () => [] } };`,
  });
  await folder.ok("tournament greedy random --game poker-dice --games 2 --out out --record out/games.csv");
  await folder.ok("simulate b.mjs --game poker-dice --turns 1 --out out --force");
  expect(folder.list("out")).toEqual(["games.csv", "hands.csv", "report.html", "rounds.csv", "run.json", "seats.csv"]);
});
