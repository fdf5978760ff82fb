// A thread's messages and its replies travel on different channels, so a reply may come first. Here every one does.

import { beforeEach, expect, test, vi } from "vitest";
import { Pool } from "../../src/runner/pool/pool.js";
import { Folder, keeper } from "../support/caddie.js";
import { QUICKLY } from "../support/league.js";

beforeEach(() => {
  const { receive } = Pool.prototype;
  const spy = vi.spyOn(Pool.prototype, "receive").mockImplementation(async function (message) {
    if (!("path" in message)) await receive.call(this, message);
  });
  return () => spy.mockRestore();
});

/** A folder with a bot that reads `book.txt` if it is there, and makes no use of it. */
function folderWithReader(when) {
  const folder = new Folder();
  const book = JSON.stringify(`${folder.path}/book.txt`);
  const read = `if (fs.existsSync(${book})) fs.readFileSync(${book});`;
  const [top, body] = when === "loads" ? [read, ""] : ["", read];
  folder.write("bot.mjs", keeper(`${body} return [];`, "bot", `import fs from "node:fs"; ${top}`));
  return folder;
}

test.each(["loads", "plays"])("a league notices an edit to a file that an entrant reads as it %s", async (when) => {
  const folder = folderWithReader(when);
  const played = [];
  for (const text of ["old", "old", "new"]) {
    folder.write("book.txt", text);
    played.push((await folder.json(`league bot.mjs greedy ${QUICKLY} --out a`)).run.played);
  }
  expect(played).toEqual([40, 0, 40]);
});

test("a record does not replace a file that an entrant has read", async () => {
  const folder = folderWithReader("loads");
  folder.write("book.txt", "mine");
  await folder.fails(`tournament bot.mjs greedy ${QUICKLY} --record book.txt --force`, 2, /book\.txt/);
  expect(folder.read("book.txt")).toBe("mine");
});
