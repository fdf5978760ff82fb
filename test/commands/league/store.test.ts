import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder } from "../../support/caddie.js";
import { published, QUICKLY } from "../../support/league.js";

const COMMAND = `league random greedy max-points ${QUICKLY} --out a`;
const card = (points) =>
  JSON.stringify({
    version: 2,
    id: "tiny",
    winner: "total",
    dice: 3,
    holes: [{ id: "trips", pattern: "alike == 3", points }],
  });

test("another game, rule, seed or folder is refused with what differs, and nothing is touched", async () => {
  const folder = new Folder({ "other/notes.txt": "mine", "card.json": card(1) });
  await folder.ok(`${COMMAND} --rule rolls=2`);
  await folder.ok("league random greedy --game card.json --games 2 --out b");
  folder.write("card.json", card(2));
  const before = folder.reports("a");
  for (const [flags, message] of [
    ["--out a --game golf", /its game is poker-dice, not golf/],
    ["--out a --rule rolls=4 --seed 2 --force", /its rule rolls is 2, not 4; its seed is "1", not "2"/],
    ["--out b --game card.json", /its scorecard differs in the hole trips/],
    ["random greedy --out other", /other is not a league, and has other files in it, such as notes.txt/],
    ["random greedy --out card.json", /Cannot write to card.json/],
    ["--out a --sandbox ./box.sh", /--sandbox runs .\/box.sh, but there is no /],
    ["--out a --sandbox box --python py", /Leave out --python/],
    ["random greedy", /Name one with --out/],
    ["--out none", /There is no league in none to repeat/],
    ["random --out a", /Name all who play/],
    ["random typo.ts --out none", /There is no strategy file typo.ts/],
  ])
    await folder.fails(`league ${flags}`, 2, message);
  expect([folder.reports("a"), folder.list("other"), folder.has("none")]).toEqual([before, ["notes.txt"], false]);
  expect((await folder.json("league --out a --game Poker")).run.played).toBe(0);
  folder.write("a/league.json", folder.read("a/league.json").replace('"formatVersion": 2', '"formatVersion": 3'));
  await folder.fails("league --out a", 2, /Upgrade dice-caddie/);
});

test("a file of the user's that has a report's name is not replaced unasked", async () => {
  const folder = new Folder();
  await folder.ok("league random greedy --game yacht --games 2 --out a");
  folder.write("a/totals.csv", "mine");
  await folder.fails("league --players 1 --out a", 2, /totals.csv already exists/);
  expect(folder.read("a/totals.csv")).toBe("mine");
  await folder.ok("league --players 1 --out a --force");
  await folder.ok("league --games 3 --out a");
  expect(folder.read("a/totals.csv")).toMatch(/^strategy/);
});

test("damage is named once, and only what it lost is played again", async () => {
  const folder = new Folder();
  await folder.ok(COMMAND);
  const whole = published(folder, "a");
  const [settings, games] = ["league.json", "league-games.jsonl"].map((name) => [
    `a/${name}`,
    folder.read(`a/${name}`),
  ]);
  const upToLastTable = games[1].slice(0, games[1].lastIndexOf('{"sha256"'));
  for (const [damage, note, played] of [
    [[[games[0], games[1].replace('"wins":', '"wins":1')]], /league-games.jsonl is damaged at line \d\./, 40],
    [[[games[0], `${upToLastTable}{"sha`]], /league-games.jsonl is damaged at line/, 40],
    [[[games[0], upToLastTable]], /league-games.jsonl is damaged: it is cut short/, 40],
    [[[games[0]]], /league-games.jsonl is damaged: it is cut short or missing/, 120],
    [[[settings[0], settings[1].replace('"seed": "1"', '"seed": "2"')]], /league.json is damaged/, 0],
    [[[settings[0]], [games[0], games[1].replaceAll('{"format"', "{")]], /league.json is damaged/, 0],
    [[settings, games].map(([name, text]) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]), /^$/, 0],
  ]) {
    for (const [name, text] of [settings, games, ...damage])
      if (text === undefined) rmSync(join(folder.path, name));
      else folder.write(name, text);
    const { stdout, stderr } = await folder.ok(`${COMMAND} --json`);
    expect([stderr, JSON.parse(stdout).run.played]).toEqual([expect.stringMatching(note), played]);
    expect(published(folder, "a")).toEqual(whole);
    expect((await folder.ok("league --out a")).stderr).toBe("");
  }
});
