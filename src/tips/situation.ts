// A decision as a tip sees it: the dice, the card or the earlier hands, and the move that the strategy would make.

import { sum } from "../base/lists.js";
import { keepNumber, keepsOf } from "../dice/keeps.js";
import { countOf, FACES, type Packed, pack, unpack, withoutWild } from "../dice/packed.js";
import { type Board, showDice } from "../games/board.js";
import { formatDice, type Game, perGame } from "../games/game.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import { EMPTY } from "../games/scorecard/side.js";

export type Step = "keep" | "hole";

/** What a player sees in some dice. Wild dice are left out of it all. */
export interface DiceShape {
  dice: Packed;
  faces: number[];
  total: number;
  /** The face that most dice show, the highest among equals, and how many show it. */
  face: number;
  alike: number;
  /** How many faces are shown by two dice or more. */
  groups: number;
  /** One die of each face in the longest run, the highest among equals. */
  run: Packed;
}

function shapeOf(dice: Packed): DiceShape {
  const faces = unpack(dice);
  const face = FACES.reduce((best, next) => (countOf(dice, next) >= countOf(dice, best) ? next : best));
  const runTo = (top: number): number[] => (faces.includes(top) ? [...runTo(top - 1), top] : []);
  const run = pack(FACES.map(runTo).reduce((best, next) => (next.length >= best.length ? next : best)));
  const groups = FACES.filter((one) => countOf(dice, one) > 1).length;
  return { dice, faces, total: sum(faces), face, alike: countOf(dice, face), groups, run };
}

/** The shape of every set of a game's dice, by its number as a keep. */
export const shapesOf = perGame((game: Game): DiceShape[] =>
  keepsOf(game.dice).all.map((dice) => shapeOf(withoutWild(dice, game.wild))),
);

/** A face in the plural, as the dice show it: "6s", or in poker dice "As". */
export const facesInWords = (game: Game, face: number): string => `${showDice(formatDice([face], game))}s`;

const NO_SCORES: readonly number[] = [];

/** Sets of holes are masks. */
export class Situation {
  readonly board: Board;
  readonly roll: Packed;
  readonly rollsLeft: number;
  /** The strategy's own move: a packed keep or, with no throws left, the index of a hole. */
  readonly own: number;
  readonly shape: DiceShape;
  /** The holes where the dice may be written now, and what they would score in each hole. */
  readonly legal: number;
  readonly scores: readonly number[];
  /** On a card that is won on holes, the opponent's score in each. */
  readonly posts: readonly number[];
  /** Of the legal holes: those where the dice score, those with a post, and those whose post the dice beat or equal. */
  readonly scoring: number = 0;
  readonly posted: number = 0;
  readonly beaten: number = 0;
  readonly halved: number = 0;

  constructor(board: Board, roll: Packed, rollsLeft: number, unused: number, own: number) {
    const { game, sides, seat, objective } = board;
    this.board = board;
    this.roll = roll;
    this.rollsLeft = rollsLeft;
    this.own = own;
    this.shape = shapesOf(game)[keepNumber(roll)];
    this.legal = board.legalHoles(roll);
    this.scores = game.hasCard ? sides[seat].scoresOf(roll, unused) : NO_SCORES;
    this.posts = objective.byHole ? sides[1 - seat].scores : NO_SCORES;
    for (let left = this.legal; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      if (this.scores[hole] > 0) this.scoring |= 1 << hole;
      if (!objective.byHole || this.posts[hole] === EMPTY) continue;
      this.posted |= 1 << hole;
      if (this.scores[hole] > this.posts[hole]) this.beaten |= 1 << hole;
      if (this.scores[hole] === this.posts[hole]) this.halved |= 1 << hole;
    }
  }

  get step(): Step {
    return this.rollsLeft > 0 ? "keep" : "hole";
  }

  /** The shape of the dice that the strategy would keep. */
  get kept(): DiceShape {
    return shapesOf(this.board.game)[keepNumber(this.own as Packed)];
  }

  /** The face that most dice show among those whose upper hole is open, the highest among equals; 0 if there is none. */
  get upperFace(): number {
    const { card, open } = this.board.sides[this.board.seat];
    let best = 0;
    for (let face = 1; face <= 6; face++)
      if (open & card.faceHoles[face]) best = Math.max(best, 8 * countOf(this.roll, face) + face);
    return best < 8 ? 0 : best % 8;
  }
}
