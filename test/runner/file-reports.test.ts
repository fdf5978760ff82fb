// A run must know every file that its results rest on before it counts them.

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Pool } from "../../src/runner/pool/pool.js";
import { Folder, installed, keeper, until } from "../support/caddie.js";
import { pythonBot, QUICKLY } from "../support/league.js";
import { queueFor, redisServer } from "../support/redis.js";

const READS =
  'import { readFileSync } from "node:fs"; const read = () => readFileSync(import.meta.dirname + "/book.txt");';

/** A thread's messages and its replies travel on different channels, so a reply may come first. This makes every one do so. */
function holdBackMessages() {
  const { receive } = Pool.prototype;
  const spy = vi.spyOn(Pool.prototype, "receive").mockImplementation(async function (message) {
    if (!("path" in message)) await receive.call(this, message);
  });
  onTestFinished(() => spy.mockRestore());
}

/** How many games each of three leagues plays, with `book.txt` edited before the last. */
async function playedAroundAnEdit(folders, flags) {
  const played = [];
  for (const text of ["old", "old", "new"]) {
    for (const folder of folders) folder.write("book.txt", text);
    played.push((await folders[0].json(`league bot.mjs greedy ${flags} --out a`)).run.played);
  }
  return played;
}

describe("when a thread's reply overtakes its messages", () => {
  test.each([
    ["loads", keeper("return [];", "bot", `${READS} read();`)],
    ["plays", keeper("read(); return [];", "bot", READS)],
  ])("a league notices an edit to a file that an entrant reads as it %s", async (_, bot) => {
    holdBackMessages();
    expect(await playedAroundAnEdit([new Folder({ "bot.mjs": bot })], QUICKLY)).toEqual([40, 0, 40]);
  });

  test("a record does not replace a file that an entrant has read", async () => {
    holdBackMessages();
    const folder = new Folder({ "bot.mjs": keeper("return [];", "bot", `${READS} read();`), "book.txt": "mine" });
    await folder.fails(`tournament bot.mjs greedy ${QUICKLY} --record book.txt --force`, 2, /book\.txt is an input/);
    expect(folder.read("book.txt")).toBe("mine");
  });
});

describe("a run stops, and mixes no versions, if a file is edited that", () => {
  const python = installed(["python3"], "a Python bot that rereads a file");
  const rereading = pythonBot("int(open('book.txt').read() or 4)");

  test.for([
    ["bot.mjs", keeper("read(); return [];", "bot", READS)],
    ["bot.py", rereading],
  ])("%s goes on reading", async ([name, bot], { skip }) => {
    skip(name === "bot.py" && !python);
    const folder = new Folder({ [name]: bot, "book.txt": "4" });
    const run = folder.start(`tournament ${name} greedy --games 1B --out a`);
    await folder.saved("a");
    folder.write("book.txt", "5");
    expect((await run.done).stderr).toContain(`${name} has changed while it was being played`);
  });
});

describe.skipIf(!redisServer)("on a queue", () => {
  const queueIn = (folder) => queueFor(`${folder.path}/bot.mjs`);
  const KEEPS = "return turn.dice.filter((face) => face >= least);";
  // The coordinator's one question has no pair in it.
  const LATE = keeper(
    `if (new Set(turn.dice).size === 5) return []; least ??= Number(read()); ${KEEPS}`,
    "bot",
    `${READS} let least;`,
  );
  const OPTIONAL = 'import fs from "node:fs"; const at = (name) => import.meta.dirname + "/" + name;';
  const readOr = (name, usual) => `(fs.existsSync(at("${name}")) ? Number(fs.readFileSync(at("${name}"))) : ${usual})`;
  const AT_LOAD = keeper(KEEPS, "bot", `${OPTIONAL} const least = ${readOr("book.txt", 6)};`);

  test.each([
    ["the same copy of a file that is read late", LATE, { "book.txt": "4" }, { "book.txt": "4" }, false],
    ["another copy of it", LATE, { "book.txt": "4" }, { "book.txt": "6" }, true],
    ["no copy of it", LATE, { "book.txt": "4" }, {}, true],
    ["a file that the run has not got", AT_LOAD, {}, { "book.txt": "4" }, true],
  ])("a worker with %s gives a local run's reports", async (_, bot, own, theirs, differs) => {
    const folder = new Folder({ "bot.mjs": bot, ...own });
    const queue = await queueIn(new Folder({ "bot.mjs": bot, ...theirs }));
    const { stderr } = await folder.ok(`tournament bot.mjs greedy ${QUICKLY} --out queued ${queue}`);
    await folder.ok(`tournament bot.mjs greedy ${QUICKLY} --out local`);
    expect(folder.reports("queued")).toEqual(folder.reports("local"));
    expect(stderr.includes("book.txt may not be the same on a worker as here")).toBe(differs);
  });

  test.each([
    ["lacks a file that the bot can load without", AT_LOAD, { "book.txt": "4" }, {}],
    [
      "lacks a file that the bot looks for in its first decision",
      keeper(`least ??= ${readOr("book.txt", 6)}; ${KEEPS}`, "bot", `${OPTIONAL} let least;`),
      { "book.txt": "4" },
      {},
    ],
    [
      "has swapped two files of one name",
      keeper(KEEPS, "bot", `${OPTIONAL} const least = ${readOr("a/book.txt", 0)} - ${readOr("b/book.txt", 0)};`),
      { "a/book.txt": "5", "b/book.txt": "1" },
      { "a/book.txt": "1", "b/book.txt": "5" },
    ],
  ])("a worker that %s refuses the run", async (_, bot, own, theirs) => {
    const queue = await queueIn(new Folder({ "bot.mjs": bot, ...theirs }));
    const run = new Folder({ "bot.mjs": bot, ...own }).start(`tournament bot.mjs greedy ${QUICKLY} ${queue}`);
    await until(() => expect(run.stderr).toMatch(/refuses the run: its copy of (?:a\/)?book\.txt is not the same/));
  });

  test("a worker whose bot rereads a file that has been edited there leaves the run", async () => {
    const files = { "bot.mjs": keeper("read(); return [];", "bot", READS), "book.txt": "4" };
    const [folder, far] = [new Folder(files), new Folder(files)];
    const run = folder.start(`tournament bot.mjs greedy --games 1B --out a ${await queueIn(far)}`);
    await folder.saved("a");
    far.write("book.txt", "5");
    await until(() => expect(run.stderr).toMatch(/refuses the run: its copy of book\.txt/));
  });

  test("a file is part of an entrant's version in a league, though its trial never reads it", async () => {
    const bot = keeper('if (turn.dice.join("") === "11111") read(); return [];', "bot", READS);
    const [folder, far] = [new Folder({ "bot.mjs": bot }), new Folder({ "bot.mjs": bot })];
    const flags = `--game poker-dice --games 20k --seed 1 ${await queueIn(far)}`;
    expect(await playedAroundAnEdit([folder, far], flags)).toEqual([20_000, 0, 20_000]);
  });
});
