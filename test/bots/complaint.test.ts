import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { causeIn } from "../../src/bots/complaint.js";
import { leaveOutIfQuick } from "../support/quick.js";

test.each([
  ['throw new TypeError("no luck\\nat all")', "TypeError: no luck"],
  ['throw "just text"', "just text"],
  ['require("./nowhere")', "Error: Cannot find module './nowhere'"],
  ['require("fs").readFileSync("nowhere")', "Error: ENOENT: no such file or directory, open 'nowhere'"],
])("Node's cause of death in %s is its error", (code, cause) => {
  leaveOutIfQuick();
  expect(causeIn(spawnSync(process.execPath, ["-e", code], { encoding: "utf8" }).stderr)).toBe(cause);
});

test.each([
  ['Error: an old one\nTraceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1\n', "KeyError: 1"],
  [
    'Exception in thread "main" java.lang.Error: no\r\n\tat Bot.main(Bot.java:3)\r\n',
    'Exception in thread "main" java.lang.Error: no',
  ],
  ["panic: no\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:4\nexit status 2\n", "panic: no"],
  ["", ""],
])("in %j it is %j", (complaint, cause) => expect(causeIn(complaint)).toBe(cause));
