import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createPlayer } from "../../src/arena/library-players.js";
import { sum } from "../../src/base/lists.js";
import { getGame } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { champion, maxPoints } from "../../src/index.js";
import { Folder, ROOT } from "../support/caddie.js";

describe("champion", () => {
  test.each([
    ["", 0.6245],
    [" --rule rolls=2", 0.67],
    [" --rule full-house=strict", 0.62],
  ])("beats expectimax with no training%s", async (rule, score) => {
    const [row] = (
      await new Folder().json(`tournament champion expectimax --games 300 --seed test --adjust-luck${rule}`)
    ).pairings;
    expect(Math.abs(row.adjusted - score)).toBeLessThan(row.adjustedHigh - row.adjustedLow);
  });

  test("ships small weights", () => {
    expect(
      sum(["champion", "general"].map((name) => statSync(`${ROOT}/strategies/${name}.weights`).size)),
    ).toBeLessThan(1.5e6);
  });

  test("on totals it gambles when behind, where max-points does not", async () => {
    const done = {
      ones: 3,
      twos: 6,
      threes: 9,
      fours: 12,
      fives: 15,
      sixes: 18,
      "full-house": 0,
      "four-of-a-kind": 0,
      "little-straight": 0,
      "big-straight": 0,
    };
    const yacht = getGame("yacht");
    const players = await Promise.all([champion, maxPoints].map((strategy) => createPlayer(strategy, yacht)));
    const keeps = (dice) => {
      const state = stateAt({ game: "yacht", me: done, opponent: { ...done, yacht: 50 }, dice, rollsLeft: 2 });
      return players.map((player) => player.decide(state).keep.join(""));
    };
    // Fifty points down, only five alike can catch up. For points alone, the high dice are better.
    expect(keeps("11166")).toEqual(["111", "66"]);
  });
});
