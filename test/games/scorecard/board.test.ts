import { describe, expect, test } from "vitest";
import { getGame } from "../../../src/games/game.js";
import { readDecision } from "../../../src/games/position-data.js";

describe("Yahtzee's jokers and bonuses", () => {
  const offers = (joker, me) => {
    const { board, roll } = readDecision(getGame("yahtzee", { joker }), { me, dice: "44444", rollsLeft: 0 });
    const { game, mover } = board;
    const endings = game.idsOf(mover.legalFor(roll)).map((id) => [id, game.endingAt(game.holeIndex(id), roll)]);
    return Object.fromEntries(endings.map(([id, ending]) => [id, [mover.scoreOf(ending), mover.bonusOf(ending)]]));
  };
  const lower = {
    "three-of-a-kind": 0,
    "four-of-a-kind": 0,
    "full-house": 0,
    "small-straight": 0,
    "large-straight": 0,
    chance: 9,
  };

  test("forced: its own box, then a lower box in full, then an upper box for 0", () => {
    expect(offers("forced", { yahtzee: 50 })).toEqual({ fours: [20, 100] });
    expect(offers("forced", { yahtzee: 0, fours: 4 })).toMatchObject({
      "full-house": [25, 0],
      "large-straight": [40, 0],
    });
    expect(offers("forced", { yahtzee: 0, fours: 4 })).not.toHaveProperty("ones");
    expect(offers("forced", { yahtzee: 50, fours: 4, ...lower }).ones).toEqual([0, 100]);
  });

  test("free pays in full only once its own box is filled, and none never does", () => {
    expect(offers("free", { yahtzee: 50 })).toMatchObject({ ones: [0, 100], "full-house": [0, 100] });
    expect(offers("free", { yahtzee: 50, fours: 4 })["full-house"]).toEqual([25, 100]);
    expect(offers("none", { yahtzee: 50, fours: 4 })["full-house"]).toEqual([0, 100]);
  });

  test("the upper bonus comes with the box that reaches 63", () => {
    expect(offers("forced", { sixes: 18, fives: 25 })).toMatchObject({
      fours: [20, 35],
      ones: [0, 0],
      yahtzee: [50, 0],
    });
  });
});
