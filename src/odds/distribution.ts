import type { ExactPlay } from "../solver/fractions.js";
import { followKeeps } from "../solver/turn.js";
import { formatCount } from "../text/numbers.js";
import type { OddsRequest, Question } from "./request.js";

export type DistributionRow = { score: number; chance: number; atLeast: number };

const MAX_VALUES = 10_000;

/** The chance of each score, when a question is played for its mean. */
export function distributionOf(
  { pool, start, onNote }: OddsRequest,
  { scores = [], unit = 1 }: Question,
  { stages, keep }: ExactPlay,
): DistributionRow[] | undefined {
  const pick = (roll: number, rollsLeft: number): number => stages[rollsLeft].picks[roll];
  const chances = followKeeps(pool, start.throws, pick, keep, scores.length > pool.size - pool.firstRoll);
  const byScore = new Map<number, number>();
  for (const [end, chance] of chances.entries())
    if (chance > 0) byScore.set(scores[end], (byScore.get(scores[end]) ?? 0) + chance);
  if (byScore.size > MAX_VALUES) {
    onNote?.(`The target has too many values for a distribution: the limit is ${formatCount(MAX_VALUES)}.`);
    return undefined;
  }
  const rows: DistributionRow[] = [];
  for (const [score, chance] of [...byScore].sort(([a], [b]) => b - a)) {
    const atLeast = Math.min(1, chance + (rows.at(-1)?.atLeast ?? 0));
    rows.push({ score: score / unit, chance: Math.min(1, chance), atLeast });
  }
  return rows.reverse();
}
