// A score that is written down without its dice.

import { InputError, quote } from "../base/errors.js";
import { range, unique } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import { readNumber } from "../text/numbers.js";
import type { Board } from "./board.js";
import { requireCard } from "./game.js";
import type { Scored } from "./turn.js";

/** A score that a hole may get now, and an end of the turn that can stand in for the unknown one. */
export type PossibleScore = Scored & { bonus: number; standIn: { roll: Packed; unused: number } };

/** Low to high. A score is there twice if a joker can earn a bonus with it. There are none for a hole that is not open. */
export function scoresFor(board: Board, hole: number): PossibleScore[] {
  const found = new Map<string, PossibleScore>();
  for (const unused of range(board.game.endingRows))
    for (const roll of keepsOf(board.game.dice).rolls.filter((dice) => board.legalHoles(dice) & (1 << hole))) {
      const { score = 0, bonus = 0 } = board.outcomeOf(roll, hole, unused);
      found.set(`${score} ${bonus}`, { scored: hole, score, joker: false, bonus, standIn: { roll, unused } });
    }
  const sorted = [...found.values()].sort((a, b) => a.score - b.score || a.bonus - b.bonus);
  return sorted.map((one, at) => ({ ...one, joker: sorted[at - 1]?.score === one.score }));
}

/** A list of scores, low to high, in words. */
export function scoresInWords(scores: readonly number[]): string {
  const ends = scores.filter((score, at) => scores[at - 1] !== score - 1 || scores[at + 1] !== score + 1);
  const joint = (at: number): string => (scores.includes(ends[at] - 1) && ends[at] - ends[at - 1] > 1 ? " to " : ", ");
  return ends.map((score, at) => `${at > 0 ? joint(at) : ""}${score}`).join("");
}

/** The way to get a score, or why there is none. `bonus` is all that it earns, or just the joker's part of that. */
export function findScore(
  board: Board,
  hole: number,
  given: { score: unknown; bonus?: unknown; joker?: boolean },
): PossibleScore {
  const card = requireCard(board.game, ", so enter the dice.");
  const [all, name] = [scoresFor(board, hole), card.nameOf(card.holes[hole])];
  if (all.length === 0) throw new InputError(board.illegalHoleReason(keepsOf(card.dice).rolls[0], hole) ?? "");
  const wanted = readNumber(given.score);
  const ways = all.filter(({ score }) => score === wanted);
  if (ways.length === 0) {
    const scores = scoresInWords(unique(all.map(({ score }) => score)));
    const typed = Number.isNaN(wanted) ? quote(given.score) : wanted;
    const why = card.possibleScores(hole).includes(wanted) ? ", since a joker has to go elsewhere" : "";
    throw new InputError(`${name} cannot hold ${typed}${why}. Its scores are ${scores}.`);
  }
  if (given.bonus === undefined) return ways.find(({ joker }) => joker === given.joker) ?? ways[0];
  const extra = readNumber(given.bonus);
  const way = ways.find(({ bonus }) => bonus === extra) ?? ways.find(({ bonus }) => bonus - ways[0].bonus === extra);
  if (way) return way;
  const bonuses = ways.map(({ bonus }) => bonus).join(" or ");
  throw new InputError(`${ways[0].score} in ${name} earns ${bonuses} extra here, not ${quote(given.bonus)}.`);
}
