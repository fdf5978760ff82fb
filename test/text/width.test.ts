import { expect, test } from "vitest";
import { table } from "../../src/terminal/table.js";
import { shortenApart, widthOf } from "../../src/text/width.js";

test("wide characters line up in a table", () => {
  expect(["abc", "骰子", "🎲", "e\u0301", "👩‍👩‍👧"].map(widthOf)).toEqual([3, 4, 2, 1, 2]);
  const columns = [
    { head: "name", text: true, cell: (name) => name },
    { head: "n", cell: () => "1" },
  ];
  expect(table(["骰子", "abcde"], columns)).toBe("name   n\n骰子   1\nabcde  1");
});

test("names that differ only in the middle stay apart when they are cut", () => {
  const names = [1, 2, 3].map((n) => `bot@aggression=0.25,patience=${n},threshold=0.125,lookahead=true`);
  expect(shortenApart(names, 20)).toEqual([1, 2, 3].map((n) => expect.stringContaining(`=${n}`)));
  expect(new Set(shortenApart(["aaaaaaaa1aaaaaaaa", "aaaaaaaa2aaaaaaaa"], 8)).size).toBe(2);
});
