import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { lockAddress, withLocks } from "../../src/files/lock.js";
import { Folder } from "../support/caddie.js";
import { leaveOutIfQuick } from "../support/quick.js";

test("one run owns a folder and a record at a time, and kill -9 frees them", async () => {
  const folder = new Folder();
  const first = folder.start("tournament greedy random --games 1e9 --out out --record games.jsonl");
  await folder.saved("out", 0);
  symlinkSync("out", `${folder.path}/link`);
  for (const second of [
    "tournament greedy random --out ./out/ --force",
    "tournament --resume link",
    "match greedy random --record games.jsonl",
    "odds --out out --force",
    "play --record games.jsonl",
    "train --out out --force",
  ])
    await folder.fails(second, 2, /is in use by another run/);
  first.child.kill("SIGKILL");
  await first.done;
  await folder.ok("tournament greedy random --games 2 --out out --record games.jsonl --force");
});

test("where a lock is a socket's file, one that is left behind blocks nobody", async () => {
  const { path } = new Folder();
  leaveOutIfQuick();
  const holder = spawn(process.execPath, [
    "-e",
    'require("net").createServer().listen(process.argv[1], console.log)',
    lockAddress(path, "darwin"),
  ]);
  await once(holder.stdout, "data");
  await expect(withLocks((locks) => locks.take(path, "darwin"))).rejects.toThrow("is in use");
  holder.kill("SIGKILL");
  await once(holder, "exit");
  await expect(withLocks((locks) => locks.take(path, "darwin"))).resolves.toBeUndefined();
});
