import { relative } from "node:path";
import { expect, test } from "vitest";
import { nameOf, parseEntrant, parseEntrants } from "../../../src/node/entrants/parse.js";
import { keepsToItself, sourcesOf } from "../../../src/node/entrants/sources.js";
import { Folder, keeper } from "../../support/caddie.js";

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
  const typing = { folder: new Folder(files).path, python: "py -3", onNote: (note) => notes.push(note) };
  const typed = [
    "in/",
    " Ann Lee = greedy",
    "v2=in/a b.py@risk=2",
    "x=1/bot.ts@y=2",
    "exec:A=1 ./bot",
    "exec@a=1:./bot",
  ];
  const entrants = parseEntrants(typed, typing);
  expect(entrants.map((entrant) => nameOf(entrant, entrant.kind === "exec" ? undefined : "own"))).toEqual([
    "a b",
    "b",
    "Ann Lee",
    "v2",
    "own@y=2",
    "A=1 ./bot",
    "./bot@a=1",
  ]);
  expect(entrants[3]).toMatchObject({ kind: "exec", target: "py -3 'in/a b.py'", options: { risk: 2 } });
  expect(notes).toEqual([expect.stringMatching(/passed over: c.rb, e.ts.txt$/)]);
  expect(() => parseEntrants(["all=in"], typing)).toThrow(/in is a folder/);
  expect(() => parseEntrants(["=greedy"], typing)).toThrow(/needs a name/);
  expect(() => parseEntrants(["."], typing)).toThrow(/has no .ts, .js, .mjs or .py file/);
});

test.each([
  ["in/bot.py", "import json, a as z, pkg.b\nx = greedy", ["a.py", "pkg/__init__.py", "pkg/b.py", "pkg/c.py"]],
  ["in/bot.py", "from pkg import (\n  greedy,\n  c)  # from z import z", ["pkg/__init__.py", "pkg/c.py"]],
  ["in/bot.py", 'sys.path.insert(0, "pkg")\ntry: import c\nexcept: pass', ["pkg/c.py"]],
  ["exec:ruby in/bot.rb", 'require_relative "pkg/d"', ["pkg/d.rb"]],
  ["exec:sh in/bot.sh", '. "$(dirname "$0")/e.sh"', ["e.sh"]],
])("%s with %j has the files that it imports, and no other entry", (typed, text, imported) => {
  const others = empty(
    "in/a.py",
    "in/z.py",
    "in/greedy.py",
    "in/pkg/__init__.py",
    "in/pkg/c.py",
    "in/pkg/d.rb",
    "in/e.sh",
  );
  const { path } = new Folder({ ...others, "in/pkg/b.py": "from . import c", [typed.split(" ").at(-1)]: text });
  const [, ...found] = sourcesOf(parseEntrant(typed, { folder: path }));
  expect(found.map((source) => relative(`${path}/in`, source.path)).sort()).toEqual(imported);
});

test.each([
  ["a.ts", 'import { greedy } from "dice-caddie";\nimport b from "./b.js";', true],
  ["a.ts", 'import fs from "node:fs";', false],
  ["a.ts", 'import "weights";', false],
  ["a.js", "const risk = process.env.RISK;", false],
  ["a.js", "await import(name);", false],
  ["a.py", 'import json, sys\nfrom math import (\n  sqrt)\nturn["open"]', true],
  ["a.py", "import json, numpy as np", false],
  ["a.py", "if x: from pathlib import Path", false],
  ["a.py", "import requests", false],
  ["a.py", 'open("weights")', false],
  ["a.rb", "puts 1", false],
])("%s with %j keeps to itself: %s", (name, text, expected) => {
  expect(keepsToItself(`${new Folder({ [name]: text }).path}/${name}`)).toBe(expected);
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
