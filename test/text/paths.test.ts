import { expect, test } from "vitest";
import { withoutPaths } from "../../src/text/paths.js";

test.each([
  ["open '/home/ann/contest/data.json' (bot.ts:3)", "open 'data.json' (bot.ts:3)"],
  ["python3 entries/week-2/bot.py --depth=3", "python3 bot.py --depth=3"],
  ["champion@weights=~/nets/a.weights", "champion@weights=a.weights"],
  ["at file:///srv/a/b.mjs:3:1", "at b.mjs:3:1"],
  [String.raw`open "C:\\Users\\Ann\\a.txt"`, 'open "a.txt"'],
  ["cannot find /My Contest/first round/lib/a.py", "cannot find a.py"],
  ["open '/srv/Mrs Smith/year 9/a b.txt'", "open 'a b.txt'"],
  ["in /srv/bob.py, not /srv/bob.", "in bob.py, not …."],
  ["../../secret/bot", "bot"],
  ["./bot and/or 1/2, see https://example.org/a.html", "./bot and/or 1/2, see https://example.org/a.html"],
])("%s", (text, left) => {
  expect(withoutPaths(text, ["/My Contest/first round", "/", "/srv/bob"])).toBe(left);
});
