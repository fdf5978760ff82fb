// An entry's version is all that it can read, and it gains nothing by remembering dice.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { league, tournament } from "../../src/node.js";
import { Folder, installed, keeper } from "../support/caddie.js";
import { bot, bubblewrap, published, pythonBot, QUICKLY } from "../support/league.js";
import { LONG } from "../support/quick.js";
import { queueFor, redisServer } from "../support/redis.js";

const python = installed(["python3"], "contests with Python entries");
const withData = (name) =>
  bot("least", `import fs from "node:fs"; const least = fs.readFileSync("${name}/least.txt");`);

test.skipIf(!bubblewrap || !python)(
  "any change in an entry's subfolder has its games played again, read or not",
  async () => {
    const folder = new Folder({
      "in/ann.mjs": bot(4),
      "in/ann/far-behind.json": "1",
      "in/ann/node_modules/x/index.js": "1",
      "in/李.py": pythonBot("least * random.random()", "import random\nfrom 李 import least"),
      "in/李/__init__.py": "least = 4",
    });
    const at = (path) => join(folder.path, "in", path);
    const changed = async () => {
      const { run } = await folder.json(`league in ${QUICKLY} --out a`);
      return [run.played, ...run.before.flatMap(({ strategy, code }) => (code === "changed" ? strategy : []))];
    };
    await changed();
    for (const [edit, expected] of [
      [() => folder.write("in/ann/far-behind.json", "2"), [40, "ann"]],
      [() => folder.write("in/ann/far-behind.json", "1"), [0, "ann"]],
      [() => folder.write("in/ann/.empty", ""), [40, "ann"]],
      [() => renameSync(at("ann/.empty"), at("ann/empty")), [40, "ann"]],
      [() => rmSync(at("ann/empty")), [0, "ann"]],
      [() => folder.write("in/ann/node_modules/x/index.js", "2"), [40, "ann"]],
      [() => folder.write("in/李/__init__.py", "least = 5"), [40, "李"]],
      [() => folder.write("in/dice_caddie.py", ""), [40, "李"]],
      [() => folder.write("in/notes.txt", ""), [0]],
    ]) {
      edit();
      expect(await changed(), String(edit)).toEqual(expected);
    }
  },
);

test.skipIf(!bubblewrap || !python).each(["in", "in --trust", "in/ann.py"])(
  "with %s, Python's old .pyc is not run for a helper that has kept its size and time",
  async (list) => {
    const folder = new Folder({
      "in/ann.py": pythonBot("least", "from ann.helper import least"),
      "in/ann/__init__.py": "",
    });
    const writeHelper = (least) => {
      folder.write("in/ann/helper.py", `least = ${least}`);
      utimesSync(join(folder.path, "in/ann/helper.py"), 1e9, 1e9);
    };
    writeHelper(1);
    execFileSync("python3", ["-m", "compileall", "in/ann"], { cwd: folder.path });
    writeHelper(5);
    folder.write("five.mjs", bot(5));
    const { standings } = await folder.json(`league five.mjs ${list} ${QUICKLY} --out a`);
    expect(standings.map(({ score }) => score)).toEqual([0.5, 0.5]);
  },
);

test.skipIf(!bubblewrap)("a change during a run mixes no two versions", async () => {
  // It reads its data afresh for every decision.
  const reads = keeper(
    'return turn.dice.filter((face) => face >= +fs.readFileSync("ann/least.txt") + turn.random());',
    "x",
    'import fs from "node:fs";',
  );
  const folder = new Folder({ "in/ann.mjs": reads, "in/ann/least.txt": "3" });
  const options = {
    game: "poker-dice",
    games: 4000,
    seed: 1,
    workers: 1,
    strategies: [join(folder.path, "in"), "greedy"],
  };
  const editAt =
    (when) =>
    ({ unit }) =>
      unit === when && folder.write("in/ann/least.txt", "5");
  const run = (out, more) => league({ ...options, out: join(folder.path, out), ...more });
  const before = await run("before");
  expect((await run("a", { onProgress: editAt("games") })).standings).toEqual(before.standings);
  const after = await run("a");
  expect([after.run.played, after.standings]).toEqual([4000, (await run("after")).standings]);
  expect(after.standings).not.toEqual(before.standings);

  const stop = new AbortController();
  const onProgress = ({ done }) => done > 0 && stop.abort();
  const out = join(folder.path, "stopped");
  await expect(tournament({ ...options, games: 1e6, out, signal: stop.signal, onProgress })).rejects.toThrow();
  folder.write("in/ann/new.txt", "");
  await folder.fails("tournament --resume stopped", 2, /new.txt has changed since the run began/);
});

test.skipIf(!bubblewrap || !redisServer)(
  "a queue's worker confines its entries, and is refused with older data",
  async () => {
    const onlyConfined = `${withData("ann")}\nif (process.cwd() !== "/entry") throw new Error("not confined");`;
    const files = { "in/ann.mjs": onlyConfined, "in/ann/least.txt": "4", "in/ann/unread.txt": "new" };
    const [folder, far] = [new Folder(files), new Folder(files)];
    const queue = await queueFor(join(far.path, "in"));
    await folder.ok(`league in greedy ${QUICKLY} --out a ${queue}`);
    await folder.ok(`league in greedy ${QUICKLY} --out b`);
    expect(published(folder, "a")).toEqual(published(folder, "b"));
    far.write("in/ann/unread.txt", "old");
    const run = folder.start(`league --out a --games 80 ${queue}`);
    await expect
      .poll(() => run.stderr, { timeout: 60_000 })
      .toMatch(/refuses the run: its copy of ann\/unread.txt is not/);
  },
);

/** It keeps no dice, and logs what it sees in each turn. */
const LOGS = keeper(
  'appendFileSync(import.meta.dirname + "/log", JSON.stringify([turn.open.length, turn.rollsLeft, turn.dice, turn.random()]) + "\\n"); return [];',
  "logs",
  'import { appendFileSync } from "node:fs";',
);

async function seenIn(command) {
  const folder = new Folder({ "logs.mjs": LOGS });
  await folder.ok(`${command} --game yacht --seed 1 --out a`);
  return folder
    .read("log")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test.each([2, 3, 1])("at tables of %i, an entrant meets no game twice, not even one of its trial", async (seats) => {
  const seen = await seenIn(`league logs.mjs greedy greedy random --players ${seats} --games 60`);
  const openings = seen.filter(([open, rollsLeft]) => open === 12 && rollsLeft === 2);
  // Its trial is played twice, to see whether it varies. Those 30 games aside, all must differ, in `random()` as in dice.
  expect(openings.length).toBe((seats === 1 ? 60 : 180) + 2 * 30);
  expect(new Set(openings.map(String)).size).toBe(openings.length - 30);
});

test("in a contest, random() has another key than the dice, which could be worked out from it", async () => {
  const [inLeague, alone] = [
    await seenIn("league logs.mjs --players 1 --games 1"),
    await seenIn("tournament logs.mjs --players 1 --games 1"),
  ];
  const part = (seen, at) => seen.slice(-24).map((turn) => turn[at]);
  expect(part(inLeague, 2)).toEqual(part(alone, 2));
  expect(part(inLeague, 3).filter((draw) => part(alone, 3).includes(draw))).toEqual([]);
});

test.runIf(LONG && bubblewrap)("a large field runs a bounded number of processes", async () => {
  const entries = Array.from({ length: 30 }, (_, at) => [`in/bounded-${at}.mjs`, bot(2 + at / 8)]);
  const folder = new Folder(Object.fromEntries(entries));
  const commandOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  const running = () =>
    readdirSync("/proc").filter((pid) => /^[^\0]*\0[^\0]*host.js\0.\/bounded-/.test(commandOf(pid))).length;
  const counts = [];
  const timer = setInterval(() => counts.push(running()), 100);
  await folder.ok(`league in ${QUICKLY} --out a`).finally(() => clearInterval(timer));
  expect(Math.max(...counts)).toBe(24);
  await folder.ok(`league in ${QUICKLY} --out b --trust`);
  expect(published(folder, "a")).toEqual(published(folder, "b"));
});
