import { expect, test } from "vitest";
import { getGame } from "../../src/games/game.js";
import { readDecision } from "../../src/games/position-data.js";
import { shortened, solved } from "../support/engine.js";
import { searchPlainly } from "../support/search.js";

test.each([
  ["golf", {}, 322.3189515],
  ["yahtzee", { joker: "forced" }, 254.5877287],
  ["yahtzee", { joker: "free" }, 254.5896095],
  ["yahtzee", { joker: "none" }, 253.9702412],
  ["yatzy", {}, 248.4399894],
  ["yacht", {}, 166.9550677],
])("the best mean total of %s %j is %f", (id, rules, total) => {
  expect(Math.abs(solved(getGame(id, rules)).expectedTotal - total)).toBeLessThan(1e-6);
});

test.each([
  ["yahtzee", {}],
  ["golf", { order: "course", winner: "total" }],
])("a short %s card agrees with a plain search", (id, rules) => {
  const card = shortened(getGame(id, rules));
  const { board } = readDecision(card, { players: 1, dice: "123456".slice(0, card.dice) });
  expect(solved(card).expectedTotal).toBeCloseTo(searchPlainly(board), 9);
});
