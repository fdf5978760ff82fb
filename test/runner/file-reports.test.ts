// A run must know every file that its results rest on before it counts them.

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Pool } from "../../src/runner/pool/pool.js";
import { Folder, keeper, workForQueue } from "../support/caddie.js";
import { QUICKLY } from "../support/league.js";
import { freePort, redisServer, spawnRedis } from "../support/redis.js";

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

describe.skipIf(!redisServer)("on a queue, a file that an entrant reads only as it plays", () => {
  /** Starts a Redis, and a worker for the bot in a folder. Resolves to the flag that sends a run there. */
  async function queueFor(folder) {
    const port = await freePort();
    const child = await spawnRedis(port);
    const [redis, stop] = [`redis://127.0.0.1:${port}`, new AbortController()];
    const worker = workForQueue([`${folder.path}/bot.mjs`], { redis, workers: 1, signal: stop.signal }).catch(() => {});
    onTestFinished(async () => {
      stop.abort();
      await worker;
      child.kill("SIGKILL");
    });
    return `--redis ${redis}`;
  }

  test.each([
    ["the same", { "book.txt": "4" }, false],
    ["another", { "book.txt": "6" }, true],
    ["no", {}, true],
  ])("gives a local run's reports with %s copy on the worker", async (_, files, differs) => {
    const bot = keeper(
      "least ??= Number(read()); return turn.dice.filter((face) => face >= least);",
      "bot",
      `${READS} let least;`,
    );
    const folder = new Folder({ "bot.mjs": bot, "book.txt": "4" });
    const queue = await queueFor(new Folder({ "bot.mjs": bot, ...files }));
    const { stderr } = await folder.ok(`tournament bot.mjs greedy ${QUICKLY} --out queued ${queue}`);
    await folder.ok(`tournament bot.mjs greedy ${QUICKLY} --out local`);
    expect(folder.reports("queued")).toEqual(folder.reports("local"));
    expect(stderr.includes("A worker's copy of book.txt is not the same as the run's")).toBe(differs);
  });

  test("is part of its version in a league, though its trial never reads it", async () => {
    const bot = keeper('if (turn.dice.join("") === "11111") read(); return [];', "bot", READS);
    const [folder, far] = [new Folder({ "bot.mjs": bot }), new Folder({ "bot.mjs": bot })];
    const flags = `--game poker-dice --games 20k --seed 1 ${await queueFor(far)}`;
    expect(await playedAroundAnEdit([folder, far], flags)).toEqual([20_000, 0, 20_000]);
  });
});
