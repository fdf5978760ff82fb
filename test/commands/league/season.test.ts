import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { league } from "../../../src/node.js";
import { Folder, installed, keeper, ROOT, sample } from "../../support/caddie.js";
import { bot, bubblewrap, published, pythonBot, QUICKLY, reasons } from "../../support/league.js";
import { queueFor, redisServer } from "../../support/redis.js";

const python = installed(["python3"], "leagues with Python entrants");
const READS = 'import { readFileSync } from "node:fs";';
const played = async (folder, args) => (await folder.json(`league ${args}`)).run.played;

test.skipIf(!bubblewrap)(
  "only what is missing is played, and the reports are those of a fresh league in another order",
  async () => {
    const folder = new Folder({ "in/ann.ts": bot(4), "in/bob.mjs": bot(5) });
    expect(await played(folder, `in greedy ${QUICKLY} --out a`)).toBe(3 * 40);
    expect(await played(folder, "--out a")).toBe(0);
    folder.write("in/abe.js", bot(6));
    const { stdout } = await folder.ok("league --out a");
    expect(stdout).toMatch(/Played 120 games, and reused 120\. New: abe\./);
    expect(stdout).toMatch(/ abe .* new\n/);
    expect(await played(folder, "--out a --games 300")).toBe(6 * 260);
    await folder.ok(
      `league greedy bob=in/bob.mjs abe=in/abe.js ann=in/ann.ts ${QUICKLY} --games 300 --out b --workers 2`,
    );
    expect(published(folder, "a")).toEqual(published(folder, "b"));

    // Left off the list, renamed, or with as few games as before: all of those are there.
    const { run, standings } = await folder.json("league zed=in/ann.ts greedy --games 40 --out a");
    expect([run.played, run.reused, standings.map(({ strategy }) => strategy).sort()]).toEqual([
      0,
      40,
      ["greedy", "zed"],
    ]);
    expect(await played(folder, "in greedy --games 300 --out a")).toBe(0);
  },
);

test.each([
  ["--game golf", "pairings"],
  ["--game golf --adjust-luck", "pairings"],
  ["--game yacht --players 1", "holes"],
])("with %s, each table is as it would be with no other entrant", async (flags, report) => {
  const folder = new Folder();
  const all = await folder.json(`league random greedy hole-targeting ${flags} --games 24 --seed 1 --out a`);
  const own = report === "holes" ? ["random"] : ["random", "hole-targeting"];
  const alone = await folder.json(`league ${own.join(" ")} ${flags} --games 24 --seed 1 --out b`);
  expect(all[report]).toEqual(expect.arrayContaining(alone[report]));
  expect((all.totals ?? all.standings).map(({ strategy, rank }) => `${rank} ${strategy}`)).toEqual([
    "1 hole-targeting",
    "2 greedy",
    "3 random",
  ]);
});

test("at a larger table a newcomer's tables are added, and luck that was measured serves without", async () => {
  const folder = new Folder();
  const flags = "--game poker-dice --players 3 --games 30 --seed 1";
  expect(await played(folder, `random greedy expectimax ${flags} --out a`)).toBe(30);
  expect(await played(folder, "--adjust-luck --out a")).toBe(30);
  expect(await played(folder, "random max-points greedy expectimax --out a")).toBe(3 * 30);
  expect(await played(folder, "--no-adjust-luck --games 60 --out a")).toBe(4 * 30);
  await folder.ok(`league expectimax greedy max-points random ${flags} --games 60 --out b`);
  expect(published(folder, "a")).toEqual(published(folder, "b"));
});

describe("a change is noticed, and going back costs nothing, in", () => {
  // The modules' second versions play as their first do, so no trial could tell.
  test.for([
    [
      "a module",
      "bot.ts",
      { "bot.ts": bot("least", 'import { least } from "./lib/a.js";') },
      "lib/a.ts",
      ["export const least = 4;", "export const least = 3.5;"],
    ],
    [
      "a package",
      "bot.ts",
      { "bot.ts": bot("least", 'import least from "least";') },
      "node_modules/least/index.js",
      ["module.exports = 4;", "module.exports = 3.5;"],
    ],
    [
      "a Python module",
      "bot.py",
      { "bot.py": pythonBot("a.least", "from lib import a") },
      "lib/a.py",
      ["least = 4", "least = 3.5"],
    ],
    [
      "a program's data",
      "bot.py",
      { "bot.py": pythonBot("least", 'least = int(open("least.txt").read())') },
      "least.txt",
      ["4", "5"],
    ],
    [
      "a script whose name has an escaped space",
      "exec:python3 my\\ bot.py",
      {},
      "my bot.py",
      [pythonBot(4), pythonBot(3.5)],
    ],
    [
      "data that is read only after the trial",
      "bot.mjs",
      {
        "bot.mjs": keeper(
          'if (++calls === 820) readFileSync(import.meta.dirname + "/late.txt"); return [];',
          "bot",
          `${READS} let calls = 0;`,
        ),
      },
      "late.txt",
      ["4", "5"],
    ],
    [
      "data that is read behind caddie engine as it plays",
      `exec:node ${ROOT}/dist/caddie.js engine bot.mjs`,
      { "bot.mjs": keeper('readFileSync(import.meta.dirname + "/late.txt"); return [];', "bot", READS) },
      "late.txt",
      ["4", "5"],
    ],
    [
      "the subfolder of a program in another language",
      "exec:sh bot.sh",
      { "bot.sh": "while read line; do echo '{\"keep\":[]}'; done" },
      "bot/data.txt",
      ["4", "5"],
    ],
    [
      "a module behind caddie engine",
      `exec:node ${ROOT}/dist/caddie.js engine bot.ts`,
      { "bot.ts": bot("least", 'import { least } from "./lib/a.js";') },
      "lib/a.ts",
      ["export const least = 4;", "export const least = 3.5;"],
    ],
  ])("%s", async ([, entrant, files, path, versions], { skip }) => {
    skip(/\.py$/.test(entrant) && !python);
    const folder = new Folder(files);
    const counts = [];
    for (const version of [0, 1, 0]) {
      folder.write(path, versions[version]);
      const { run } = await folder.json(["league", entrant, ...`greedy random ${QUICKLY} --out a`.split(" ")]);
      counts.push([run.played, run.before.filter(({ code }) => code === "changed").length]);
    }
    expect(counts).toEqual([
      [120, 0],
      [80, 1],
      [0, 1],
    ]);
  });
});

test("a file that an entrant has begun to read makes it a new version, and so does an alias that leads elsewhere", async () => {
  const alias = (to) => JSON.stringify({ compilerOptions: { paths: { least: [to] } } });
  const folder = new Folder({
    "book.mjs": bot(4, 'import fs from "node:fs"; if (fs.existsSync("book.txt")) fs.readFileSync("book.txt");'),
    "aliased.ts": bot("least", 'import least from "least";'),
    "v1.ts": "export default 4;",
    "v2.ts": "export default 3.5;",
    "tsconfig.json": alias("./v1.ts"),
  });
  const changed = async () =>
    (await folder.json(`league book.mjs aliased.ts ${QUICKLY} --out a`, { spawned: true })).run.before.flatMap(
      ({ strategy, code }) => (code === "changed" ? strategy : []),
    );
  await changed();
  folder.write("book.txt", "");
  expect(await changed()).toEqual(["book"]);
  folder.write("tsconfig.json", alias("./v2.ts"));
  expect([await changed(), await changed()]).toEqual([["aliased"], []]);
});

test("with nothing to play, nothing is loaded, and so no target is solved", async () => {
  const { path } = new Folder({ "mine.mjs": 'export { champion as default } from "dice-caddie";' });
  const game = sample("scorecard-v3.json");
  const strategies = ["champion", `${path}/mine.mjs`];
  const unitsShown = async (target, out) => {
    const units = new Set();
    const onProgress = ({ unit }) => units.add(unit);
    await league({
      strategies,
      game,
      rules: { target },
      players: 1,
      games: 4,
      workers: 1,
      out: `${path}/${out}`,
      onProgress,
    });
    return [...units].sort();
  };
  expect(await unitsShown(35, "a")).toContain("chances");
  // This process keeps the latest target that it solved.
  await unitsShown(36, "b");
  expect(await unitsShown(35, "a")).toEqual(["entrants"]);
});

test("a bot with chance of its own keeps its games, and so does a contest that is moved", async () => {
  const lots = keeper(
    "return turn.dice.filter(() => randomInt(2));",
    "lots",
    'import { randomInt } from "node:crypto";',
  );
  const folder = new Folder({ "here/in/lots.mjs": lots, "here/in/ann.mjs": bot(4) });
  folder.path = join(folder.path, "here");
  expect((await folder.ok(`league in ${QUICKLY} --trust --out a`)).stderr).toMatch(
    /lots.mjs does not play the same way twice/,
  );
  renameSync(folder.path, join(folder.path, "../there"));
  folder.path = join(folder.path, "..");
  expect(await played(folder, "--out there/a")).toBe(0);
});

test("a file that is saved over while it plays has no game stored under its old code", async () => {
  const folder = new Folder({ "bot.mjs": bot(4) });
  const options = {
    game: "poker-dice",
    games: 40,
    seed: 1,
    workers: 1,
    strategies: [join(folder.path, "bot.mjs"), "greedy"],
  };
  const run = (out, more) => league({ ...options, out: join(folder.path, out), ...more });
  await run("a", { onProgress: ({ unit }) => unit === "games" && folder.write("bot.mjs", bot(6)) });
  await run("b");
  expect(published(folder, "a")).toEqual(published(folder, "b"));
  folder.write("bot.mjs", bot(4));
  expect((await run("a")).run.played).toBe(40);
});

test("a league that is killed goes on, and nobody else can use it meanwhile", async () => {
  const dawdle =
    'if (++calls > 4000 && !existsSync("hurry")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.2);';
  const top = 'import { existsSync } from "node:fs"; let calls = 0;';
  const folder = new Folder({ "bot.mjs": keeper(`${dawdle} return turn.dice.slice(2);`, "slow", top) });
  const command = "league greedy bot.mjs random --game poker-dice --games 20k --seed 1 --out";
  const first = folder.start(`${command} a`);
  await expect
    .poll(() => folder.has("a") && folder.read("a/league-games.jsonl"), { timeout: 60_000 })
    .toMatch(/"partial":true/);
  await folder.fails(`${command} a`, 2, /a is in use by another run/);
  first.child.kill("SIGKILL");
  await first.done;
  folder.write("hurry", "");
  const { run } = await folder.json(`${command} a`);
  expect([run.reused > 0, run.played + run.reused]).toEqual([true, 60_000]);
  await folder.ok(`${command} b`);
  expect(published(folder, "a")).toEqual(published(folder, "b"));
});

test.skipIf(!redisServer || !bubblewrap)(
  "on a queue it is the same, and a worker needs only the entries that have games to play",
  async () => {
    const quitter = keeper(
      "if (++calls > 1000) throw new RunError('enough'); return [];",
      "quitter",
      'import { RunError } from "dice-caddie"; let calls = 0;',
    );
    const files = { "in/ann.mjs": bot(4), "in/quitter.mjs": quitter };
    const [folder, far] = [new Folder({ ...files, "in/broken.mjs": "{" }), new Folder(files)];
    const queue = await queueFor(join(far.path, "in"));
    const command = "league in greedy random --game poker-dice --games 2000 --seed 1 --adjust-luck --out";
    const result = await folder.json(`${command} a ${queue}`);
    expect(Object.keys(reasons(result))).toEqual(["broken", "quitter"]);
    await folder.ok(`${command} b`);
    expect(published(folder, "a")).toEqual(published(folder, "b"));
  },
);
