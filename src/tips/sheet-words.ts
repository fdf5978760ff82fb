// The further facts and moves that a sheet needs, since a person at a table cannot chase a hole or a hand by its odds.

import { lazily } from "../base/lists.js";
import { keepNumber } from "../dice/keeps.js";
import { countOf, FACES, join, type Packed, pack, packAlike, without } from "../dice/packed.js";
import { type Game, perGame } from "../games/game.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import { countHoles } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { pluralize } from "../text/numbers.js";
import { bestLevel, between, type Feature, forSheets, whether } from "./facts.js";
import { keep, NO_MOVE, type TipMove, type Vocabulary } from "./moves.js";
import { type DiceShape, type Situation, shapesOf } from "./situation.js";
import { hardness } from "./yardsticks.js";

/** Keeps one die of each face from `low` to `high`, and up to `most` dice of each face above those. */
function oneEach(card: Scorecard, low: number, high: number, most = 0): TipMove {
  const tops = FACES.slice(high).map((face) => `${most === 2 ? "two" : "all"} ${face}s`);
  const ones = low === high ? `one ${low}` : `one each of ${low} ${high - low > 1 ? "to" : "and"} ${high}`;
  const allowed = (face: number): number => (face > high ? most : Number(face >= low));
  const table = lazily(() =>
    shapesOf(card).map(({ faces }) => pack(faces.filter((face, at) => at - faces.indexOf(face) < allowed(face)))),
  );
  return keep(`keep ${ones}${most ? ` plus ${tops.join(" and ")}` : ""}`, ({ roll }) => table()[keepNumber(roll)]);
}

/** The dice of the face that most show, the highest among equals, from `least` up. */
function groupFrom(dice: Packed, least: number): Packed {
  const face = FACES.slice(least - 1).reduce((best, next) =>
    countOf(dice, next) >= countOf(dice, best) ? next : best,
  );
  return packAlike(face, countOf(dice, face));
}

function cardWords(card: Scorecard): Vocabulary {
  const { easy } = hardness(card);
  const easyLeft: Feature = {
    of: ({ board }) => countHoles(board.sides[board.seat].unfilled & easy),
    levels: between(1, countHoles(easy)),
    words: (least) => `you have at least ${pluralize(least, "easy hole")} left`,
  };
  const runs = [5, 6].flatMap((high) => [1, 2, 3].map((low) => oneEach(card, low, high)));
  const groups = [3, 4, 5].map((least) =>
    keep(`keep only your largest group of ${least}s or higher`, ({ roll }) => groupFrom(roll, least) || NO_MOVE),
  );
  const highs = [6, 2].flatMap((most) => [
    ...[2, 3, 4].map((low) => oneEach(card, low, 5, most)),
    ...[3, 4].map((low) => oneEach(card, low, 4, most)),
  ]);
  return { features: [easyLeft], moves: [...runs, ...highs, ...groups] };
}

function pokerWords(game: PokerDice): Vocabulary {
  // Of the hands at one level, the one with the fewest wild dice shows the faces that they all stand for.
  const shapes: DiceShape[] = [];
  for (const { level, counts } of game.hands) {
    const shape = shapesOf(game)[keepNumber(counts)];
    if (shape.faces.length > (shapes[level]?.faces.length ?? -1)) shapes[level] = shape;
  }
  const theirs = (at: Situation): DiceShape | undefined => shapes[bestLevel(game, at)];
  const above = (at: Situation): number => at.shape.face - (theirs(at)?.face ?? 7);
  const keepAbove = (at: Situation): number => {
    const [{ dice }, face] = [at.shape, theirs(at)?.face ?? 6];
    const group = face < 6 && groupFrom(dice, face + 1);
    return group ? join(group, without(at.roll, dice)) : NO_MOVE;
  };
  return {
    features: [
      whether("your largest group is above their face", (at) => above(at) > 0),
      whether("your largest group is below their face", (at) => theirs(at) && above(at) < 0),
    ],
    moves: [keep("keep only the largest group that is above their face", keepAbove)],
  };
}

export const sheetWords = perGame((game: Game): Vocabulary => {
  const { features, moves } = game.hasCard ? cardWords(game) : pokerWords(game);
  return { features: features.map(forSheets), moves: moves.map(forSheets) };
});
