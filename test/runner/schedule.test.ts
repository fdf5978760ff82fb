import { expect, test } from "vitest";
import { TurnArena } from "../../src/arena/turns.js";
import { playerOf } from "../../src/contract/make-player.js";
import { getGame } from "../../src/games/game.js";
import { greedy, random } from "../../src/index.js";
import { playInOrder } from "../../src/runner/schedule.js";
import { addTally } from "../../src/stats/tally.js";

const golf = getGame("golf");
const players = [random, greedy].map((strategy, entrant) => playerOf(strategy, golf, entrant));
const arena = new TurnArena(golf, (entrant) => players[entrant]);

/** Plays some turns for each of two entrants, in chunks of 100. The executor says that they took `secondsOf` each. */
async function play(joinSeconds, secondsOf, change = (chunk) => chunk, turns = 4050) {
  const pending = [0, 1].map((entrant) => ({
    job: {
      whole: { kind: "turns", cell: { entrant, hole: 11, against: 1 }, index: 0, turns },
      step: 100,
      joinSeconds,
    },
    from: 0,
  }));
  const pieces = [[], []];
  const executor = {
    size: () => 1,
    async play(chunk) {
      const parts = arena.playParts("joined", change(chunk));
      pieces[chunk.cell.entrant].push(parts.length);
      parts[0].seconds[chunk.cell.entrant] = secondsOf[chunk.cell.entrant] * parts.length;
      return parts;
    },
  };
  const tallies = [];
  for await (const [one, { tally }] of playInOrder(pending, executor))
    tallies[pending.indexOf(one)] = addTally(tallies[pending.indexOf(one)], tally);
  return { tallies, longest: pieces.map((sizes) => Math.max(...sizes)) };
}

test("chunks that are joined give the tallies of those played singly, the short last one included", async () => {
  const [singly, joined] = [await play(undefined, [1, 1]), await play(7, [1, 1])];
  expect([singly.longest, joined.longest]).toEqual([
    [1, 1],
    [7, 7],
  ]);
  expect(joined.tallies).toEqual(singly.tallies);
  expect(joined.tallies.map(({ outcomes }) => outcomes.reduce((a, b) => a + b))).toEqual([4050, 4050]);
});

test("a slow entrant's chunks are not joined because a quick one's were", async () => {
  expect((await play(1, [0.001, 5])).longest).toEqual([40, 1]);
});

test("at most 256 chunks are joined, however quick they are", async () => {
  expect((await play(1, [0.001, 5], undefined, 30_000)).longest).toEqual([256, 1]);
});

test("a worker that plays joined chunks as one long one stops the run", async () => {
  await expect(play(7, [1, 1], ({ partTurns: _, ...chunk }) => chunk)).rejects.toThrow("Install the same");
});
