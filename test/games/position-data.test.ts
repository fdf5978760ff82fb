import { describe, expect, test } from "vitest";
import { getGame } from "../../src/games/game.js";
import { readDecision } from "../../src/games/position-data.js";

describe("impossible positions are refused with the reason", () => {
  const full = Object.fromEntries(getGame("yacht").holes.map((id) => [id, id === "choice" ? 9 : 0]));
  test.each([
    ["golf", { me: { sixes: 23 }, opponent: { ones: 1 } }, /me: sixes cannot hold 23/],
    ["golf", { me: { sixes: 6, "6": 12 } }, /sixes is named twice/],
    ["golf", { me: { ones: 1 } }, /out of step: me has 1 holes? filled and opponent 0/],
    ["golf", { opponent: { ones: 1, twos: 2 } }, /out of step/],
    ["golf", { rollsLeft: 3 }, /rollsLeft must be a whole number from 0 to 2/],
    ["golf", { earlier: ["KK"] }, /earlier has no meaning in Golf Poker/],
    ["yacht", { me: full }, /The game is finished/],
    ["yahtzee", { me: { ones: 1 }, extra: { me: 100 } }, /cannot have earned 100 extra/],
    ["poker-dice", { players: 2, earlier: ["KK", "QQ"] }, /The round is finished/],
  ])("%s %j", (id, fields, message) => {
    const game = getGame(id);
    expect(() => readDecision(game, { dice: "123456".slice(0, game.dice), ...fields })).toThrow(message);
  });

  test("a hole out of order", () => {
    const position = { me: { twos: 2 }, opponent: { ones: 1 }, dice: "123456" };
    expect(() => readDecision(getGame("golf", { order: "course" }), position)).toThrow(/ones was skipped/);
  });
});
