// A move as a player would see it: what it keeps or writes, what that goes for, and how good a score that is.

import { classify, describePattern } from "../../dice/classifier.js";
import { type Packed, sizeOf, withoutWild } from "../../dice/packed.js";
import type { Judgement } from "../../equity/judge.js";
import { type MoveFormatter, TERMINAL_FORMAT } from "../../games/board.js";
import { type Game, objectiveOf, perGame, requireCard } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { Choice } from "../../games/turn.js";
import { holdAt, par, turnOn } from "../../solver/hold.js";
import { goingFor } from "./going-for.js";
import type { DecisionContext } from "./situations.js";

/** A move and, if it is a stand on a card, the hole that it is known to be for. */
export type PlayedMove = Choice & { standsFor?: number };

/** Ending the turn on the dice as they lie. In poker dice that has only a `lead`. */
export interface Written {
  hole: number;
  score?: number;
  /** Against the post or the best earlier hand, if there is one. */
  lead?: number;
  /** For a score above 0 that answers no post. */
  level?: "weak" | "fair" | "strong";
  bonus: boolean;
}

/** The dice that a keep sets aside, less the `wild` ones. */
export type Kept = { dice: Packed; wild: number; size: number; groups: number[]; alike: number; run: number };

export type Step = "keep" | "hole";

/** A keep that throws again has `kept`. A stand, and the choice of a hole, have `written`. `aim` is the hole that a keep goes for. */
export type MoveDetails = { scene: DecisionContext; kept?: Kept; written?: Written; aim?: number };

/** A hole is hard if a whole turn spent on it scores less often than this. */
const HARD_BELOW = 1 / 3;
/** A score with this hold wins its hole about three times in four. */
const STRONG_HOLD = 0.5;

const holeTraits = perGame((card: Scorecard) =>
  card.holes.map((id, hole) => ({
    upper: (card.faceHoles[0] & (1 << hole)) !== 0,
    hard: turnOn(card, hole, (score) => Number(score > 0)).mean < HARD_BELOW,
    par: par(card, id),
  })),
);

export const traitsOf = ({ board }: DecisionContext, hole: number): { upper: boolean; hard: boolean } =>
  holeTraits(board.sides[0].card)[hole];

/** What those of the words in some habits mean that a player may not know, each in a sentence. */
export function termsIn(
  game: Game,
  habits: readonly { habit: string }[],
  words: MoveFormatter = TERMINAL_FORMAT,
): string[] {
  const uses = (term: RegExp): boolean => habits.some(({ habit }) => term.test(habit));
  const hard = (): string[] =>
    game.holeIds.filter((_, hole) => holeTraits(requireCard(game))[hole].hard).map((id) => words.hole(id, game));
  return [
    ...(game.wild > 0 && habits.length > 0 ? ["Wild dice are no part of the groups and runs that are named."] : []),
    ...(uses(/ (?:hard|easy) hole/) ? [`The hard holes are ${hard().join(", ") || "none"}.`] : []),
    ...(uses(/ (?:weak|modest|strong) score/)
      ? [
          "A strong score is one that a turn spent on its hole seldom beats. Any other above 0 is modest, or weak if it is below par.",
        ]
      : []),
  ];
}

/** A weak score is worth less than a turn spent on its hole, and a strong one would seldom be beaten by such a turn. */
function levelOf(card: Scorecard, hole: number, score: number): Written["level"] {
  const hold = holdAt(card, hole, score);
  if (hold > STRONG_HOLD || score === card.possibleScores(hole).at(-1)) return "strong";
  return (objectiveOf(card).byHole ? hold : score) < holeTraits(card)[hole].par - 1e-9 ? "weak" : "fair";
}

function writtenIn({ board, roll, unused }: DecisionContext, hole: number): Written {
  const { score, bonus } = board.outcomeOf(roll, hole, unused);
  const lead = board.compareWithPost(roll, hole, unused)?.lead;
  const level = score && lead === undefined ? levelOf(board.sides[0].card, hole, score) : undefined;
  return { hole, score, lead, level, bonus: Boolean(bonus) };
}

function keptAs(keep: Packed, wild: number): Kept {
  const dice = withoutWild(keep, wild);
  const { groups, run } = describePattern(classify(dice));
  const size = sizeOf(dice);
  return { dice, wild: sizeOf(keep) - size, size, groups, alike: groups[0] ?? Math.min(1, size), run };
}

export function moveIn({ plan, worths }: Judgement, scene: DecisionContext, move: PlayedMove): MoveDetails {
  const { board, roll, rollsLeft } = scene;
  if ("hole" in move || move.keep === roll) {
    const written = writtenIn(scene, "hole" in move ? move.hole : (move.standsFor ?? plan.bestHole(roll, rollsLeft)));
    return { scene, kept: undefined, written, aim: written.score ? written.hole : undefined };
  }
  const aim = board.open === 0 ? undefined : goingFor(board.sides[0].card, board.open, worths[0], move.keep, rollsLeft);
  return { scene, kept: keptAs(move.keep, board.game.wild), written: undefined, aim };
}
