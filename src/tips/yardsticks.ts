// Scores that tips go by. They follow from the card alone, and are printed beside any tip that speaks of them.

import { firstWhere, sum } from "../base/lists.js";
import { perGame } from "../games/game.js";
import { holesIn } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { holdAt, par, turnOn } from "../solver/hold.js";

/** The least hold of a good score and of a great one. */
const HOLDS = { good: 0.6, great: 0.8 };

/** A hole is hard if a whole turn spent on it scores less often than this. */
const HARD_BELOW = 1 / 3;

/** For each hole, the chance that a whole turn scores in it; the holes in that order, with equals in card order; and the mask of the hard ones. */
export const hardness = perGame((card: Scorecard): { chances: number[]; order: number[]; hard: number } => {
  const chances = card.holes.map((_, hole) => Number(turnOn(card, hole, Math.sign).mean.toFixed(9)));
  const order = holesIn(card.allHoles).sort((a, b) => chances[a] - chances[b]);
  return { chances, order, hard: sum(order.map((hole) => (chances[hole] < HARD_BELOW ? 1 << hole : 0))) };
});

/** For each hole, the lowest good score and the lowest great one; infinite where there is none. */
export const strongScores = perGame((card: Scorecard): Record<keyof typeof HOLDS, number[]> => {
  const lowest = (least: number): number[] =>
    card.holes.map((_, hole) => {
      const scores = card.possibleScores(hole);
      return (
        scores[firstWhere(0, scores.length, (at) => holdAt(card, hole, scores[at]) >= least)] ??
        Number.POSITIVE_INFINITY
      );
    });
  return { good: lowest(HOLDS.good), great: lowest(HOLDS.great) };
});

/** On a card that is won on totals, each hole's par to the nearest point. */
export const roundedPars = perGame((card: Scorecard): number[] => card.holes.map((id) => Math.round(par(card, id))));
