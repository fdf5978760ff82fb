import { describe, expect, test } from "vitest";
import { bestHole, inBulk } from "../../src/contract/endings.js";
import { getGame } from "../../src/games/game.js";
import { expectimax, greedy } from "../../src/index.js";
import { golf, play } from "../support/engine.js";

describe("the contract", () => {
  const recordOf = async (scorecard, game = golf) =>
    (await play(game, [{ name: "a", scorecard }, "greedy"], 10, { recorded: 20 })).record;

  test.each(["golf", "yahtzee"])("a plain value plays %s exactly as its bulk form does", async (id) => {
    const { value } = expectimax.scorecard;
    expect(await recordOf({ value: (...ending) => value(...ending) }, getGame(id))).toBe(
      await recordOf({ value }, getGame(id)),
    );
  });

  test("bestHole takes a plain value too", async () => {
    const { keep } = greedy.scorecard;
    expect(await recordOf({ keep, hole: (turn) => bestHole(turn, (_, __, score) => score) })).toBe(
      await recordOf({ keep }),
    );
  });

  test("nothing that a strategy does to its arguments alters the game", async () => {
    const keep = (turn) => {
      const answer = greedy.scorecard.keep(turn);
      turn.dice.fill(6);
      turn.open.length = 0;
      Object.assign(turn.me, { chance: 36 });
      Object.assign(turn.opponent, { chance: 0 });
      Object.assign(turn, { rollsLeft: 9, counts: 0, openMask: 0 });
      for (const [object, key] of [
        [turn.rules, "rolls"],
        [turn.card.endings[9], "score"],
        [turn.card.holes, 0],
        [turn.card, "dice"],
      ])
        Reflect.set(object, key, 1);
      return answer;
    };
    expect(await recordOf({ keep })).toBe(await recordOf(greedy.scorecard));
  });

  test("the friendly fields agree with the packed ones, and survive destructuring", async () => {
    const keep = (turn) => {
      const { card, me, opponent, open, dice, score } = turn;
      expect(
        card.holes.map((id) => [me[id] ?? -1, opponent[id] ?? -1, open.includes(id), score(id), score(id, dice)]),
      ).toEqual(
        card.holes.map((_, hole) => [
          turn.meAt(hole),
          turn.opponentAt(hole),
          Boolean(turn.openMask & (1 << hole)),
          turn.scoreAt(hole),
          turn.scoreAt(hole),
        ]),
      );
      return [];
    };
    expect((await play(golf, [{ name: "a", scorecard: { keep } }, "greedy"], 1)).faults).toEqual([]);
  });

  test.each([
    [{ keep: () => [6, 6, 6, 6, 6, 6] }, /kept \[6,6,6,6,6,6\], which is not among the dice/],
    [{ keep: () => ["6"] }, /faces are the numbers 1 to 6/],
    [{ keep: () => undefined }, /returned undefined from keep/],
    [{ keep: () => [], hole: () => "ones" }, /chose the hole "ones", which is not open/],
    [{ keep: () => [], hole: () => 3 }, /not on the card/],
    [{ value: () => Number.NaN }, /valued 0 in ones at NaN/],
    [{ value: () => "1" }, /at "1", which is not a finite number/],
    [{ value: async () => 1 }, /returned a promise from value/],
    [{ value: inBulk((_, worth) => worth.fill(1, 1)) }, /valued 0 in ones at NaN/],
    [{ value: inBulk((_, worth) => worth.fill(Number.POSITIVE_INFINITY)) }, /at Infinity/],
  ])("a fault forfeits the game (%#)", async (scorecard, cause) => {
    const { tally, faults } = await play(golf, [{ name: "a", scorecard }, "greedy"], 2);
    expect(faults[0].cause).toMatch(cause);
    expect(tally).toMatchObject([
      { faults: 4, losses: 4 },
      { faults: 0, wins: 4 },
    ]);
  });

  test("a fault in one lane leaves the games beside it as they were", async () => {
    const { value } = expectimax.scorecard;
    const flawed = (position, ...ending) => (position.opponent.sixes === 24 ? Number.NaN : value(position, ...ending));
    const games = async (scorecard) => (await recordOf(scorecard)).split(/(?={"type":"game")/);
    const [clean, mixed] = [await games({ value }), await games({ value: flawed })];
    const forfeits = mixed.filter((game) => game.includes("forfeit")).length;
    expect(forfeits).toBeGreaterThan(0);
    expect(mixed.filter((game, i) => game === clean[i]).length).toBe(20 - forfeits);
  });
});
