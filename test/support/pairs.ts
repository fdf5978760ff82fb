import { expect } from "vitest";
import { range } from "../../src/base/lists.js";
import { observe } from "../../src/stats/tally.js";
import { seeded } from "./engine.js";

const source = seeded("statistics");

/** A pair's outcome, 0 to 4. Games are sometimes drawn, and a third of pairs share their luck, as real ones do. */
export function pair(score) {
  const drawn = 0.2 * Math.min(score, 1 - score);
  const game = (luck) => (luck < score - drawn / 2 ? 2 : luck < score + drawn / 2 ? 1 : 0);
  const luck = source.fraction();
  return game(luck) + game(source.fraction() < 1 / 3 ? 1 - luck : source.fraction());
}

export function pairs(score, count) {
  const moments = [0, 0, 0];
  for (let i = 0; i < count; i++) observe(moments, pair(score) / 4);
  return moments;
}

export function expectShare(trials, share, happens, slack = 0.005) {
  const seen = range(trials).filter(happens).length / trials;
  expect(Math.abs(seen - share)).toBeLessThan(3.5 * Math.sqrt((share * (1 - share)) / trials) + slack);
}
