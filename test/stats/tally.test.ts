import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { turnReports } from "../../src/commands/simulate/reports.js";
import { contestOf } from "../../src/games/contest.js";
import { addTally } from "../../src/stats/tally.js";
import { arenaFor, golf } from "../support/engine.js";

test("counts stay exact past 2³², from the kernel's chunks to the reports", async () => {
  const arena = await arenaFor(golf, "greedy");
  const cell = { entrant: 0, hole: 17, beat: 0 };
  const turns = 2 ** 22 + 1;
  const chunk = arena.play("many", { cell, index: 0, turns });
  // The first is the very object that the arena made, so its arrays must hold large counts too.
  const counts = [...chunk.outcomes];
  const copy = JSON.stringify({ ...chunk, outcomes: counts });
  const tally = range(19_999).reduce((total) => addTally(total, JSON.parse(copy)), chunk);
  const { holes, scores } = turnReports([
    { strategy: "greedy", contest: contestOf(golf, cell.hole), tally, exact: arena.exact(cell) },
  ]);
  expect(holes[0]).toMatchObject({ turns: 83_886_100_000, winRate: 1 });
  expect(scores.map(({ count }) => count)).toEqual(counts.filter(Boolean).map((count) => count * 20_000));
  expect(Math.max(...scores.map(({ count }) => count))).toBeGreaterThan(2 ** 32);
});
