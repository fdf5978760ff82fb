// The ways in which a tip may choose a move. The words of each are its name in a tips file, so they never change.

import { lazily, memoize } from "../base/lists.js";
import { keepNumber, keepsOf } from "../dice/keeps.js";
import { countOf, FACES, join, type Packed, pack, packAlike, without } from "../dice/packed.js";
import { type Game, objectiveOf, perGame } from "../games/game.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import { holesIn, lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { holdAt, turnOn } from "../solver/hold.js";
import { argmaxHole } from "../solver/planner.js";
import { EPSILON, type SolvedTurn, solveTurn } from "../solver/turn.js";
import { type Audience, bestLevel, type Feature, forBots } from "./facts.js";
import { type DiceShape, facesInWords, type Situation, type Step, shapesOf } from "./situation.js";
import { hardness } from "./yardsticks.js";

export interface TipMove {
  step: Step;
  /** An instruction, such as "keep every group". The id of a hole is in braces. */
  words: string;
  /** A packed keep or the index of a hole. It is legal, or else `NO_MOVE`. */
  choose(situation: Situation): number;
  /** How readily the search offers it, up to 1. */
  appeal: number;
  only?: Audience;
}

export type Vocabulary = { features: Feature[]; moves: TipMove[] };

export const NO_MOVE = -1;
/** A sentence calls it "that group" if a fact has named it already. */
export const UPPER_GROUP = "the largest group whose upper hole is open";
/** Solved turns are some tens of kilobytes each. */
const MAX_TURNS_KEPT = 1000;

/** A move appeals less if it takes odds or a table to follow, serves only once in a game, or chases a hole that is seldom made. */
export const APPEAL = { odds: 0.85, once: 0.85, longShot: 0.6 };
const SELDOM = 0.2;

export const keep = (words: string, choose: TipMove["choose"], appeal = 1): TipMove => ({
  step: "keep",
  words,
  choose,
  appeal,
});
export const write = (...move: Parameters<typeof keep>): TipMove => ({ ...keep(...move), step: "hole" });

/** The hole in a mask that comes out highest, the earliest among equals. */
export const bestOf = (holes: number, by: (hole: number) => number): number =>
  holes ? argmaxHole(holes, by) : NO_MOVE;

/** Keeps that go by the dice alone, or by those that the strategy would keep. They all keep any wild dice too. */
function diceKeeps(game: Game): TipMove[] {
  type Test = (face: number, shape: DiceShape) => boolean;
  const tableOf = (pick: (shape: DiceShape) => Packed): (() => Packed[]) =>
    lazily(() => shapesOf(game).map((shape, at) => join(pick(shape), without(keepsOf(game.dice).all[at], shape.dice))));
  const those = (test: Test) => (shape: DiceShape) => pack(shape.faces.filter((face) => test(face, shape)));
  const ofRoll = (words: string, test: Test, table = tableOf(those(test))): TipMove =>
    keep(words, ({ roll }) => table()[keepNumber(roll)]);
  const ofOwn = (words: string, test: Test, table = tableOf(those(test))): TipMove =>
    forBots(
      keep(words, ({ own }) =>
        table()[keepNumber(own as Packed)] === own ? NO_MOVE : table()[keepNumber(own as Packed)],
      ),
    );
  const isLargest: Test = (face, shape) => face === shape.face;
  const isGrouped: Test = (face, { dice }) => countOf(dice, face) > 1;
  const [faces, runs] = [FACES.filter((face) => face !== game.wild), tableOf(({ run }) => run)];
  const from = (least: number): string => `${facesInWords(game, least)}${least < 6 ? " and higher" : ""}`;
  return [
    keep("stand", ({ roll }) => roll),
    ofRoll("throw everything again", () => false),
    ofRoll("keep only your largest group", isLargest),
    ofRoll("keep every group", isGrouped),
    keep("keep only your longest run", ({ roll }) => runs()[keepNumber(roll)]),
    ...faces.map((only) => ofRoll(`keep only ${facesInWords(game, only)}`, (face) => face === only)),
    ...[3, 4, 5].map((least) => ofRoll(`keep only ${from(least)}`, (face) => face >= least)),
    ...[4, 5, 6].flatMap((least) => [
      ofRoll(`keep your largest group plus any ${from(least)}`, (face, all) => face >= least || isLargest(face, all)),
      ofRoll(`keep every group plus any ${from(least)}`, (face, all) => face >= least || isGrouped(face, all)),
    ]),
    ofOwn("throw your odd dice again too", isGrouped),
    ...faces.map((thrown) => ofOwn(`throw your ${facesInWords(game, thrown)} again too`, (face) => face !== thrown)),
  ];
}

/** The best keep in a turn that is played for a win, at 1, over a loss, at −1. There is none if it is sure to be lost. */
function chaseIn(turn: SolvedTurn, { roll, rollsLeft }: Situation): number {
  const best = turn.bestKeep(roll, rollsLeft);
  return turn.worth(best, rollsLeft) > EPSILON - 1 ? best : NO_MOVE;
}

function cardKeeps(card: Scorecard): TipMove[] {
  const turns = new Map<number, SolvedTurn>();
  /** A turn spent on beating a hole's post or, where it has none, on its score. */
  const turnFor = ({ posted, posts }: Situation, hole: number): SolvedTurn => {
    const post = posted & (1 << hole) ? posts[hole] : -1;
    const solve = (): SolvedTurn => turnOn(card, hole, (score) => (post < 0 ? score : Math.sign(score - post)));
    return turns.get(32 * post + hole) ?? memoize(turns, 32 * post + hole, solve, MAX_TURNS_KEPT);
  };
  const chaseLikeliest = (at: Situation): number => {
    const prospect = (turn: SolvedTurn): number => turn.worth(turn.bestKeep(at.roll, at.rollsLeft), at.rollsLeft);
    const hole = bestOf(at.posted, (posted) => prospect(turnFor(at, posted)));
    return hole === NO_MOVE ? hole : chaseIn(turnFor(at, hole), at);
  };
  const chaseHole = (hole: number): TipMove =>
    keep(
      `chase {${card.holes[hole]}}`,
      (at) => (at.board.open & (1 << hole) ? chaseIn(turnFor(at, hole), at) : NO_MOVE),
      hardness(card).chances[hole] < SELDOM ? APPEAL.longShot : APPEAL.odds,
    );
  return [
    keep(`keep only ${UPPER_GROUP}`, ({ roll, upperFace: face }) =>
      face ? packAlike(face, countOf(roll, face)) : NO_MOVE,
    ),
    ...holesIn(card.allHoles & ~card.faceHoles[0])
      .map(chaseHole)
      .map(forBots),
    ...(objectiveOf(card).byHole
      ? [forBots(keep("chase the post that you are likeliest to beat", chaseLikeliest, APPEAL.odds))]
      : []),
  ];
}

function cardWrites(card: Scorecard): TipMove[] {
  const [upper] = card.faceHoles;
  const hardest = (holes: number): number => hardness(card).order.find((hole) => holes & (1 << hole)) ?? NO_MOVE;
  const first = (holes: number): number => (holes ? lowestHole(holes) : NO_MOVE);
  const strongest = (holes: number, scores: readonly number[]): number =>
    bestOf(holes, (hole) => holdAt(card, hole, scores[hole]));
  const postWrites = [
    write("beat a post, in the hardest hole", ({ beaten }) => hardest(beaten)),
    write("beat the strongest post that you can", (at) => strongest(at.beaten, at.posts), APPEAL.odds),
    write("give up the strongest post", (at) => strongest(at.posted & ~at.beaten, at.posts), APPEAL.odds),
    write("post your strongest score", (at) => strongest(at.scoring & ~at.posted, at.scores), APPEAL.odds),
  ];
  return [
    ...card.holes.map((id, hole) => write(`write in {${id}}`, ({ legal }) => first(legal & (1 << hole)), APPEAL.once)),
    write("write your highest score", ({ legal, scores }) => bestOf(legal, (hole) => scores[hole])),
    write("write 0 in a hard hole", ({ legal, scoring }) => hardest(legal & ~scoring & hardness(card).hard)),
    forBots(write("write 0 in the hardest hole", ({ legal, scoring }) => hardest(legal & ~scoring))),
    forBots(write("score in the hardest hole that you can", ({ scoring }) => hardest(scoring))),
    write("write in the first open upper hole", ({ legal }) => first(legal & upper)),
    write(`write ${UPPER_GROUP} in that hole`, ({ legal, upperFace }) =>
      first(upperFace && legal & card.faceHoles[upperFace]),
    ),
    ...(objectiveOf(card).byHole ? postWrites.map(forBots) : []),
  ];
}

function chaseBestHand(game: PokerDice): TipMove {
  const turns: SolvedTurn[] = [];
  const choose = (situation: Situation): number => {
    const best = bestLevel(game, situation);
    if (best < 0) return NO_MOVE;
    turns[best] ??= solveTurn(game.dice, game.rules.rolls, (roll) => Math.sign(game.handAt(roll).level - best));
    return chaseIn(turns[best], situation);
  };
  return keep("chase the hand to beat", choose, APPEAL.odds);
}

/** Of two that gain the same, the search takes the earlier. */
export const tipMovesOf = perGame((game: Game): TipMove[] => [
  ...diceKeeps(game),
  ...(game.hasCard ? [...cardKeeps(game), ...cardWrites(game)] : [forBots(chaseBestHand(game))]),
]);
