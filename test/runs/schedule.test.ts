import { expect, test } from "vitest";
import { TurnArena } from "../../src/arena/turns.js";
import { playerOf } from "../../src/contract/make-player.js";
import { getGame } from "../../src/games/game.js";
import { greedy, random } from "../../src/index.js";
import { playPlan } from "../../src/runs/schedule.js";

const golf = getGame("golf");
const players = [random, greedy].map((strategy, entrant) => playerOf(strategy, golf, entrant));
const arena = new TurnArena(golf, (entrant) => players[entrant]);
const CHUNKS_PER_CELL = 41;

/** Plays 4,050 turns for each of two entrants, in chunks of 100. The executor says that they took `secondsOf` each. */
async function play(joinSeconds, secondsOf, change = (chunk) => chunk) {
  const at = (chunk) => {
    const [cell, index] = [Math.floor(chunk / CHUNKS_PER_CELL), chunk % CHUNKS_PER_CELL];
    const turns = Math.min(100, 4050 - 100 * index);
    return { cell, chunk: { kind: "turns", cell: { entrant: cell, hole: 11, against: 1 }, index, turns } };
  };
  const pieces = [[], []];
  const executor = {
    size: () => 1,
    async play(_, chunk) {
      const parts = arena.playParts("joined", change(chunk));
      pieces[chunk.cell.entrant].push(parts.length);
      parts[0].seconds = [secondsOf[chunk.cell.entrant] * parts.length];
      return parts;
    },
  };
  const state = { nextChunk: 0, tallies: [] };
  const plan = { chunks: 2 * CHUNKS_PER_CELL, at, joinSeconds, progress: () => ({}) };
  await playPlan(plan, state, { executor, names: ["random", "greedy"] });
  return { tallies: state.tallies, longest: pieces.map((sizes) => Math.max(...sizes)) };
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
  expect((await play(1, [0.001, 5])).longest).toEqual([16, 1]);
});

test("a worker that plays joined chunks as one long one stops the run", async () => {
  await expect(play(7, [1, 1], ({ partTurns: _, ...chunk }) => chunk)).rejects.toThrow("Install the same");
});
