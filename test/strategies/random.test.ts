import { expect, test } from "vitest";
import { random } from "../../src/index.js";

test("random keeps the dice whose toss is below a half, given only dice and random, and leaves the dice as they were", () => {
  const tosses = [0.1, 0.9, 0.5, 0.49, 0];
  const turn = { dice: [1, 2, 3, 4, 6], random: () => tosses.shift() };
  expect(random.poker.keep(turn)).toEqual([1, 4, 6]);
  expect(turn.dice).toEqual([1, 2, 3, 4, 6]);
});
