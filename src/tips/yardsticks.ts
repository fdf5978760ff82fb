// Scores that tips go by. They follow from the card alone, and are printed beside any tip that speaks of them.

import { firstWhere, sum } from "../base/lists.js";
import { FACES } from "../dice/packed.js";
import { objectiveOf, perGame } from "../games/game.js";
import { holesIn } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { holdAt, par, turnOn } from "../solver/hold.js";

/** The least hold of a fair score, a good one and a great one. */
const HOLDS = { fair: 0.3, good: 0.6, great: 0.8 };

/** A hole is hard if a whole turn spent on it scores less often than this. */
const HARD_BELOW = 1 / 3;

/** For each hole, the chance that a whole turn scores in it; the holes in that order, with equals in card order; and the masks of the hard ones and of the other lower ones. */
export const hardness = perGame(
  (card: Scorecard): { chances: number[]; order: number[]; hard: number; easy: number } => {
    const chances = card.holes.map((_, hole) => Number(turnOn(card, hole, Math.sign).mean.toFixed(9)));
    const order = holesIn(card.allHoles).sort((a, b) => chances[a] - chances[b]);
    const hard = sum(order.map((hole) => (chances[hole] < HARD_BELOW ? 1 << hole : 0)));
    return { chances, order, hard, easy: card.allHoles & ~card.faceHoles[0] & ~hard };
  },
);

/** For each hole, the lowest score with at least some hold; infinite where there is none. */
function lowestHolding(card: Scorecard, least: number): number[] {
  return card.holes.map((_, hole) => {
    const scores = card.possibleScores(hole);
    return (
      scores[firstWhere(0, scores.length, (at) => holdAt(card, hole, scores[at]) >= least)] ?? Number.POSITIVE_INFINITY
    );
  });
}

export const strongScores = perGame(
  (card: Scorecard): Record<"good" | "great", number[]> => ({
    good: lowestHolding(card, HOLDS.good),
    great: lowestHolding(card, HOLDS.great),
  }),
);

/** For each hole that scores the dice of one face, that face; for any other, 0. */
export const countedFaces = perGame((card: Scorecard): number[] =>
  card.holes.map((_, hole) => {
    const face = FACES.find((one) => card.faceHoles[one] & (1 << hole)) ?? 0;
    return card.possibleScores(hole).every((score, dice) => score === dice * face) ? face : 0;
  }),
);

/** About how many of each face earn the bonus, and the points that a sheet allows for staying on course for that. */
export function bonusCourse(card: Scorecard): { pace: number; points: number } | undefined {
  const faces = holesIn(card.bonusHoles).map((hole) => countedFaces(card)[hole]);
  if (faces.length === 0 || faces.includes(0)) return undefined;
  return { pace: Math.round(card.bonusThreshold / sum(faces)), points: Math.ceil(card.bonusAt(0) / 10) };
}

/**
 * What each hole's score is multiplied by, to be compared with par. Where every hole counts the same, so must a die of any
 * face, so in an upper hole each counts as a 6.
 */
export const parWeights = perGame((card: Scorecard): number[] =>
  countedFaces(card).map((face) => (face && objectiveOf(card).byHole ? 6 / face : 1)),
);

/**
 * The pars of tips that have none of their own. On totals, each is the mean score of a whole turn spent on the hole. On holes it
 * lies between the lowest fair post and the score below it, or is 0 in a hard hole, which is where a failed turn belongs.
 */
export const usualPars = perGame((card: Scorecard): readonly number[] => {
  if (!objectiveOf(card).byHole) return card.holes.map((id) => Math.round(par(card, id)));
  return lowestHolding(card, HOLDS.fair).map((fair, hole) => {
    const below = card.possibleScores(hole).findLast((score) => score < fair) ?? fair;
    const halfway = Math.floor((parWeights(card)[hole] * (below + Math.min(fair, 2 * below))) / 2);
    return hardness(card).hard & (1 << hole) ? 0 : halfway;
  });
});
