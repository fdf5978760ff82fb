import { expect, test } from "vitest";
import { classify } from "../../src/dice/classifier.js";
import { pack } from "../../src/dice/packed.js";
import { formatDice, getGame, parseDice } from "../../src/games/game.js";
import { everyThrow } from "../support/naive.js";

test("a forgotten step is an error, not a wrong answer", () => {
  expect(formatDice([6, 1, 3], "poker-dice")).toBe("9JA");
  expect(() => formatDice([6, 1, 3], { kind: "poker" })).toThrow("getGame(");
  expect(() => classify([4, 4, 5, 6, 3, 1])).toThrow("pack(");
  expect(() => pack("445631")).toThrow("parseDice");
});

test.each(["445631", "4 4 5 6 3 1", "44 5631", "[4,4,5,6,3,1]", "4-4-5-6-3-1", " (4, 4, 5; 6/3|1) ", 445631])(
  "dice as %j",
  (text) => {
    expect(formatDice(parseDice(text))).toBe("134456");
  },
);

test.each(["10 J Q K A", "akqjt", "10JQKA", "23456"])("poker dice as %j", (text) => {
  const poker = getGame("poker-dice");
  expect(formatDice(parseDice(text, poker), poker)).toBe("TJQKA");
});

test("a roll of plain faces scores as it does when it is spaced out, and a near miss is still refused", () => {
  const golf = getGame("golf");
  for (const roll of everyThrow(6).filter((_, at) => at % 97 === 0))
    for (const dice of [roll, roll.join(""), Number(roll.join("")), roll.map(String)])
      expect(golf.score("two-pairs", dice)).toBe(golf.score("two-pairs", roll.join(" ")));
  for (const dice of ["445630", "445637", [4, 4, 5, 6, 3, 0], [4, 4, 5, 6, 3], "4456312", 44.563])
    expect(() => golf.score("chance", dice)).toThrow(/no face|is played with 6 dice/);
});
