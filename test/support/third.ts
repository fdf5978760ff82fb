// The card of samples/scorecard-v3.json, written out plainly and searched in full, sharing no code with the product.
import { readFileSync } from "node:fs";
import { sample } from "./caddie.js";
import { cardOf } from "./engine.js";
import { everyThrow } from "./naive.js";

export const THIRD = JSON.parse(readFileSync(sample("scorecard-v3.json"), "utf8"));
export const third = (rules = {}) => cardOf(THIRD, rules);

const sixes = (dice) => 6 * dice.filter((face) => face === 6).length;
const run = ([a, b, c], throws) => (b === a + 1 && c === b + 1 ? b + c + 4 * (3 - throws) : 0);
const totalOf = ([a, b, c]) => a + b + c + (a + b >= 24 ? 20 : a + b >= 12 ? 5 : 0);
const THROWS = [0, 1, 2, 3].map(everyThrow);

/** The best mean of `worth` of the final total, from a card on which `null` is an unfilled hole. */
export function bestOnThird(worth, from = [null, null, null]) {
  const memo = new Map();
  const remember = (key, compute) => memo.get(key) ?? memo.set(key, compute()).get(key);
  const ofCard = (card) => (card.includes(null) ? ofKeep(card, [], 0) : worth(totalOf(card)));
  const ofKeep = (card, kept, throws) =>
    remember(`keep ${card} ${kept} ${throws}`, () => {
      const all = THROWS[3 - kept.length];
      return all.reduce((sum, more) => sum + ofRoll(card, [...kept, ...more].sort(), throws + 1), 0) / all.length;
    });
  const ofRoll = (card, dice, throws) =>
    remember(`roll ${card} ${dice} ${throws}`, () => {
      const scores = [sixes(dice), sixes(dice), run(dice, throws)];
      const stands = scores.flatMap((score, hole) => (card[hole] === null ? ofCard(card.with(hole, score)) : []));
      const keeps = (throws < 3 ? [0, 1, 2, 3, 4, 5, 6] : []).map((mask) => dice.filter((_, die) => mask & (1 << die)));
      return Math.max(...stands, ...keeps.map((kept) => ofKeep(card, kept, throws)));
    });
  return ofCard(from);
}
