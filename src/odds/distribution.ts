import { unique } from "../base/lists.js";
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
  const throwDependent = scores.length > pool.size - pool.firstRoll;
  const chances = followKeeps(
    pool,
    start.throws,
    (roll, rollsLeft) => stages[rollsLeft].picks[roll],
    keep,
    throwDependent,
  );
  const ends = [...chances.entries()].flatMap(([end, chance]) => (chance > 0 ? { chance, score: scores[end] } : []));
  const values = unique(ends.map(({ score }) => score)).sort((a, b) => a - b);
  if (values.length > MAX_VALUES) {
    onNote?.(`The target has too many values for a distribution: the limit is ${formatCount(MAX_VALUES)}.`);
    return undefined;
  }
  const places = new Map(values.map((value, place) => [value, place]));
  const [exactly, atLeast] = [new Float64Array(values.length), new Float64Array(values.length)];
  for (const { chance, score } of ends) {
    const place = places.get(score) as number;
    exactly[place] += chance;
    for (let below = 0; below <= place; below++) atLeast[below] += chance;
  }
  return values.map((value, place) => ({
    score: value / unit,
    chance: Math.min(1, exactly[place]),
    atLeast: Math.min(1, atLeast[place]),
  }));
}
