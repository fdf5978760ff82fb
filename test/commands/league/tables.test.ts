import { expect, test } from "vitest";
import { range } from "../../../src/base/lists.js";
import { tablesOf } from "../../../src/commands/league/tables.js";

const named = (names, seats) =>
  tablesOf(names, seats, "1").map(({ entrants }) => entrants.map((at) => names[at]).join());

test.each([
  [200, 2, 19_900],
  [12, 6, 924],
  [5, 1, 5],
  [3, 3, 1],
])("%i entrants at tables of %i sit at all %i of them", (entrants, seats, tables) => {
  expect(new Set(named(range(entrants).map(String), seats)).size).toBe(tables);
});

test("drawn tables seat everyone about as often, and a newcomer brings only tables of its own", () => {
  const names = range(40).map((at) => `bot${at + 10}`);
  const before = named(names, 5);
  const seated = names.map((name) => before.filter((table) => table.includes(name)).length);
  expect([Math.min(...seated) >= 155, Math.max(...seated)]).toEqual([true, 160]);
  const added = named(["ann", ...names], 5).filter((table) => !before.includes(table));
  expect([added.length, added.every((table) => table.startsWith("ann,"))]).toEqual([160, true]);
});
