import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { getGame } from "../../src/games/game.js";
import { readDecision } from "../../src/games/position-data.js";
import { ROOT } from "../support/caddie.js";
import { cardOf, example, STEPS, shortened, solved } from "../support/engine.js";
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

const changed = (name, change) => cardOf(JSON.parse(change(readFileSync(`${ROOT}examples/${name}.json`, "utf8"))));

// Kniffel's is published as 245.87, by Felix Holderied. The others are from a separate solver.
test.each([
  ["Generala", 151.8989552, 6, () => example("generala")],
  [
    "Generala with nothing for a first throw",
    149.8375451,
    6,
    () => changed("generala", (text) => text.replaceAll("5 * ", "0 * ")),
  ],
  ["Balut", 433.3471237, 6, () => example("balut")],
  ["one row of Balut", 98.5221372, 6, () => changed("balut", (text) => text.replaceAll('"times": 4,', ""))],
  ["a card with a stepped bonus", 167.8714681, 6, () => STEPS],
  ["Kniffel, whose jokers are Yahtzee's", 254.5877287, 6, () => example("kniffel")],
])("the best mean total of %s is %f", (_, total, digits, make) =>
  expect(solved(make()).expectedTotal).toBeCloseTo(total, digits),
);

test.each([
  ["yahtzee", {}],
  ["golf", { order: "course", winner: "total" }],
])("a short %s card agrees with a plain search", (id, rules) => {
  const card = shortened(getGame(id, rules));
  const { board } = readDecision(card, { players: 1, dice: "123456".slice(0, card.dice) });
  expect(solved(card).expectedTotal).toBeCloseTo(searchPlainly(board), 9);
});
