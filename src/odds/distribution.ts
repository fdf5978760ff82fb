import { unique } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import { type Packed, pack, unpack } from "../dice/packed.js";
import type { ExactPlay } from "../solver/fractions.js";
import { finalChances, followKeeps } from "../solver/turn.js";
import { formatCount } from "../text/numbers.js";
import type { OddsRequest, Question } from "./request.js";

export type DistributionRow = { score: number; chance: number; atLeast: number };

const MOST_VALUES = 10_000;

/** The chance of each way for a turn to end, and its place in a question's lists. */
function endsOf(
  { game, pool, start }: OddsRequest,
  { situation, scores = [] }: Question,
  { stages, keep }: ExactPlay,
): { chances: Float64Array; placeOf(end: number): number } {
  const count = pool.size - pool.firstRoll;
  const timed = scores.length > count;
  const pick = (roll: number, rollsLeft: number): number => stages[rollsLeft].picks[roll];
  if (!situation) return { chances: followKeeps(pool, start.throws, pick, keep, timed), placeOf: (end) => end };
  // A hole's chances are added up in the order of the game's own rolls, which fixes their last digits.
  const numberOf = (roll: Packed): number => pool.numberOf(unpack(roll));
  const packed = (set: number): Packed => pack(pool.facesOf(set));
  return {
    chances: finalChances(
      game.dice,
      start.throws,
      (roll, left) => packed(pick(numberOf(roll), left)),
      packed(keep),
      timed,
    ),
    placeOf: (end) => end - (end % count) + numberOf(keepsOf(game.dice).rolls[end % count]) - pool.firstRoll,
  };
}

/** The chance of each score, when a question is played for its mean. */
export function distributionOf(
  request: OddsRequest,
  question: Question,
  play: ExactPlay,
): DistributionRow[] | undefined {
  const { scores = [], unit = 1 } = question;
  const { chances, placeOf } = endsOf(request, question, play);
  const ends = [...chances.entries()].flatMap(([end, chance]) =>
    chance > 0 ? { chance, score: scores[placeOf(end)] } : [],
  );
  const values = unique(ends.map(({ score }) => score)).sort((a, b) => a - b);
  if (values.length > MOST_VALUES) {
    request.onNote?.(`The target has too many values for a distribution: the limit is ${formatCount(MOST_VALUES)}.`);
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
