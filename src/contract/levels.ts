// Opponents of every strength: the champion, who now and then makes a second choice.

import { sum } from "../base/lists.js";
import type { SecondChoice } from "./second-choices.js";

/**
 * For each level from 1: how often it slips where a second choice is nearly as good as the best, and the regret at which a
 * slip is e times less likely than that. They are set so that the steps in Golf Poker are equal.
 */
const LEVELS: readonly { slips: number; tolerance: number }[] = [
  { slips: 0.97, tolerance: 4 },
  { slips: 0.9, tolerance: 2.6 },
  { slips: 0.82, tolerance: 1.8 },
  { slips: 0.74, tolerance: 1.26 },
  { slips: 0.66, tolerance: 0.9 },
  { slips: 0.58, tolerance: 0.65 },
  { slips: 0.5, tolerance: 0.45 },
  { slips: 0, tolerance: 0 },
];
/** No level makes a choice whose regret is more than this many times its tolerance. */
const FURTHEST = 2;

export const TOP_LEVEL: number = LEVELS.length;

/** How often a level makes each of these second choices. Otherwise it makes the best. */
export function chancesAt(level: number, seconds: readonly SecondChoice<unknown>[]): number[] {
  const { slips, tolerance } = LEVELS[level - 1];
  const weights = seconds.map(({ regret }) => (regret < FURTHEST * tolerance ? Math.exp(-regret / tolerance) : 0));
  const share = (slips * Math.max(...weights)) / sum(weights);
  return weights.map((weight) => weight && weight * share);
}

/** A level's move, given a number from 0 up to 1. */
export function moveAt<Move>(level: number, best: Move, seconds: readonly SecondChoice<Move>[], drawn: number): Move {
  let left = drawn;
  for (const [at, chance] of chancesAt(level, seconds).entries()) {
    left -= chance;
    if (left < 0) return seconds[at].move;
  }
  return best;
}

/** The strategy that plays at a level. */
export function strategyAt(level: number): string {
  return level === TOP_LEVEL ? "champion" : `champion@level=${level}`;
}

/** The level of a strategy that is the champion with no other option. */
export function levelOf(strategy: string | null): number | undefined {
  const level = strategy === "champion" ? TOP_LEVEL : Number(/^champion@level=(\d)$/.exec(strategy ?? "")?.[1]);
  return LEVELS[level - 1] && level;
}
