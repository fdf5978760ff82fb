// Fields of bots for measuring a league's intervals. Near copies of one bot are the hard case: most of their pairs are level.

import { range } from "../../src/base/lists.js";
import type { Strategy } from "../../src/contract/strategy.js";
import { expectimax, greedy, holeTargeting, inBulk, random } from "../../src/index.js";

type Turn = { dice: readonly number[]; random(): number };

/** A bot that keeps the faces from `least` up, but for a slip now and then. */
export function keeper(least: number, slips: number): Strategy {
  const keep = (turn: Turn): number[] => turn.dice.filter((face) => face >= least && turn.random() >= slips);
  return { name: "keeper", scorecard: { keep }, poker: { keep } };
}

/** `expectimax`, with a taste for the first six holes. */
export function eager(taste: number): Strategy {
  const value = inBulk((position, worth) => {
    expectimax.scorecard.value.bulk?.(position, worth);
    for (let ending = 0; ending < position.card.firstEnding(6); ending++) worth[ending] += taste;
  });
  return { name: "eager", scorecard: { value } };
}

export const even = (size: number): Strategy[] => range(size).map((at) => keeper(5, 0.05 + at / 200));
/** Two families of near copies, which beat each other in different games. */
export const families = (size: number): Strategy[] => range(size).map((at) => keeper(4 + (at % 2), at / 500));
export const lopsided: Strategy[] = [expectimax, holeTargeting, greedy, random, ...even(4)];
/** One that hardly ever drops a point, and drops it to all the others at once. */
export const giant: Strategy[] = [expectimax, ...range(6).map(() => greedy)];
