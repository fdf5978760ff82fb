// The moves that a person might make in place of the best one.

import { range, sum, unique } from "../base/lists.js";
import { classify, describePattern } from "../dice/classifier.js";
import { keepsOf, rollNumber } from "../dice/keeps.js";
import { contains, countOf, FACES, join, NO_DICE, type Packed, packAlike, without } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import { type Game, perGame } from "../games/game.js";
import { holesIn } from "../games/scorecard/hole-masks.js";
import { type SolvedTurn, solveTurn } from "../solver/turn.js";

/** A keep or a hole. `regret` is what it costs, where a move picked blindly costs 1 on average. */
export type SecondChoice<Move> = { move: Move; regret: number };

/** A hole is rare if fewer than this share of single throws score in it. */
const RARE = 0.25;
/** A 5 or a king. */
const HIGH_FACE = 5;

/** For each hole or poker rank, the turn of someone who thinks of nothing else, and the chance of it in one throw. */
const singleGoalTurns = perGame((game: Game): { turn: SolvedTurn; chance: number }[] => {
  const { rolls, chances } = keepsOf(game.dice);
  const goals: ((roll: Packed) => number)[] =
    game.kind === "poker"
      ? game.ranks.slice(1).map((rank) => (roll) => Number(game.handAt(roll).rank === rank) * game.handAt(roll).level)
      : game.holes.map((_, hole) => (roll) => game.scoreAt(hole, roll));
  return goals.map((goal) => ({
    turn: solveTurn(game.dice, game.rules.rolls, goal),
    chance: sum(chances.filter((_, at) => goal(rolls[at]) > 0)),
  }));
});

/** The dice of a keep that are a hand already: three alike with any pair beside them, four in a row, or in poker dice any pair. */
function madePart({ game, open }: Board, keep: Packed): Packed {
  const { groups, run } = describePattern(classify(keep));
  const held = FACES.filter((face) => countOf(keep, face) > 0);
  const isMade = (face: number): boolean =>
    face === game.wild || ((groups[0] >= 3 || open === 0) && countOf(keep, face) >= 2);
  const inRun = (face: number): boolean =>
    range(run).some((back) => range(run).every((step) => held.includes(face - back + step)));
  const part = (face: number): number => (isMade(face) ? countOf(keep, face) : Number(run >= 4 && inRun(face)));
  return held.reduce<Packed>((made, face) => join(made, packAlike(face, part(face))), NO_DICE);
}

/** Whether a keep looks like a plan: high dice, a draw to a straight, or whole groups with at most one high die beside them. */
function isTidy(roll: Packed, keep: Packed, wild: number): boolean {
  const held = FACES.filter((face) => countOf(keep, face) > 0 && face !== wild);
  const odd = held.filter((face) => countOf(keep, face) === 1);
  if (odd.length === held.length)
    return keep !== NO_DICE && (odd.length >= 3 || odd.every((face) => face >= HIGH_FACE));
  const beside = odd.length === 0 || (odd.length === 1 && odd[0] >= HIGH_FACE && keep !== roll);
  return beside && held.every((face) => countOf(keep, face) === countOf(roll, face));
}

/** Leaves out a move that is as bad as the worst of `all`, as is any that gives up the last chance. */
function withRegrets<Move>(
  moves: readonly Move[],
  all: readonly Move[],
  best: Move,
  worthOf: (move: Move) => number,
): SecondChoice<Move>[] {
  const [most, worths] = [worthOf(best), all.map(worthOf)];
  const [least, blind] = [Math.min(...worths), most - sum(worths) / all.length];
  return moves
    .filter((move) => move !== best && worthOf(move) > least)
    .map((move) => ({ move, regret: Math.max(0, most - worthOf(move)) / blind }));
}

/**
 * The tidy keeps that are right for some other hole or rank, or that add a face to the best. None breaks up the hand that
 * the best keep holds, and none is worth less than standing. There are none where it is best to stand, and on a
 * card standing is never one, since the hand might then be written anywhere.
 */
export function secondKeeps(
  board: Board,
  roll: Packed,
  rollsLeft: number,
  best: Packed,
  worthOf: (keep: Packed) => number,
): SecondChoice<Packed>[] {
  if (best === roll) return [];
  const { game, open } = board;
  const keeps = keepsOf(game.dice);
  const goals = singleGoalTurns(game).filter((_, goal) => open === 0 || open & (1 << goal));
  const thrown = without(roll, best);
  const thought = [
    ...goals.map(({ turn }) => turn.bestKeep(roll, rollsLeft)),
    ...FACES.map((face) => join(best, packAlike(face, countOf(thrown, face)))),
  ];
  const [made, standing] = [madePart(board, best), worthOf(roll)];
  const sane = unique(thought).filter(
    (keep) =>
      (keep !== roll || open === 0) &&
      contains(keep, made) &&
      isTidy(roll, keep, game.wild) &&
      worthOf(keep) >= standing,
  );
  const all = keeps.choices(rollNumber(keeps, roll)).map((keep) => keeps.all[keep]);
  return withRegrets(sane, all, best, worthOf);
}

/**
 * The rarest hole that the dice make, if they make a rare one. Otherwise any in which they reach par, or come as near
 * to it as in the best. There are none if the best hole is a rare one that is made.
 */
export function secondHoles(
  board: Board,
  roll: Packed,
  unused: number,
  best: number,
  worthOf: (hole: number) => number,
): SecondChoice<number>[] {
  const goals = singleGoalTurns(board.game);
  const shareOfPar = (hole: number): number =>
    Math.min(1, (board.outcomeOf(roll, hole, unused).score ?? 0) / (goals[hole].turn.mean || 1));
  const chanceIfMade = (hole: number): number => (shareOfPar(hole) > 0 ? goals[hole].chance : 1);
  if (chanceIfMade(best) < RARE) return [];
  const all = holesIn(board.legalHoles(roll));
  const [rarest, least] = [Math.min(...all.map(chanceIfMade)), shareOfPar(best)];
  const sane = all.filter((hole) => (rarest < RARE ? chanceIfMade(hole) === rarest : shareOfPar(hole) >= least));
  return withRegrets(sane, all, best, worthOf);
}
