import { expect, test } from "vitest";
import { nameCandidates } from "../../src/bots/names.js";
import { parseEntrants } from "../../src/bots/parse.js";
import { Folder, keeper } from "../support/caddie.js";

const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

test("folders, Python files and names are read, and text that had an equals sign means what it did", () => {
  const files = empty(
    "in/b.TS",
    "in/a b.py",
    "in/.hidden.js",
    "in/types.d.ts",
    "in/c.rb",
    "in/e.ts.txt",
    "in/lib/d.js",
    "x=1/bot.ts",
  );
  const notes = [];
  const typing = { folder: new Folder(files).path, python: "node -3", trust: true, onNote: (note) => notes.push(note) };
  const typed = [
    "in/",
    " Ann Lee = greedy",
    "v2=in/a b.py@risk=2",
    "x=1/bot.ts@y=2",
    "exec:A=1 ./bot",
    "exec@a=1:./bot",
  ];
  const entrants = parseEntrants(typed, typing);
  expect(entrants.map((entrant) => nameCandidates(entrant, "own")[0].name)).toEqual([
    "a b",
    "b",
    "Ann Lee",
    "v2",
    "own@y=2",
    "A=1 ./bot",
    "./bot@a=1",
  ]);
  expect(entrants[3]).toMatchObject({ kind: "exec", target: "node -3 'in/a b.py'", options: { risk: 2 } });
  expect(notes).toEqual([expect.stringMatching(/passed over: c.rb, e.ts.txt, lib$/)]);
  expect(() => parseEntrants(["all=in"], typing)).toThrow(/in is a folder/);
  expect(() => parseEntrants(["=greedy"], typing)).toThrow(/needs a name/);
  expect(() => parseEntrants(["."], typing)).toThrow(/has no .ts, .js, .mjs or .py file/);
});

test("tournament, analyze and check take a folder and names", async () => {
  const folder = new Folder({ "in/ann.mjs": keeper("return [];"), "in/bob.mjs": keeper("return turn.dice;") });
  const names = (rows) => rows.map(({ strategy }) => strategy).sort();
  const { standings, run } = await folder.json("tournament in cy=greedy --game poker-dice --games 2");
  expect([names(standings), run.command]).toEqual([["ann", "bob", "cy"], expect.stringContaining(" in cy=greedy ")]);
  expect(names((await folder.json("analyze in --game poker-dice --games 2")).grades)).toEqual(["ann", "bob"]);
  expect(names((await folder.json("check in --positions 5")).check)).toEqual(["ann", "bob"]);
  folder.write("in/abe.mjs", keeper("return [7];"));
  await folder.fails(
    "check in --positions 5",
    1,
    /fails for 1 of 3 entries.\nin\/abe.mjs: abe kept.*These pass: ann, bob/s,
  );
});
