import { classify, describePattern, type PatternFacts } from "../../dice/classifier.js";
import { type Packed, withoutWild } from "../../dice/packed.js";
import type { Board } from "../../games/board.js";
import { holesIn } from "../../games/scorecard/hole-masks.js";
import type { GameState } from "../../games/state.js";

/** What the mover can see before choosing. */
export interface DecisionContext extends Omit<PatternFacts, "sum"> {
  board: Board;
  roll: Packed;
  /** The roll less its wild dice. Groups and runs are those of these. */
  natural: Packed;
  rollsLeft: number;
  unused: number;
  /** The size of the largest group of dice alike. */
  alike: number;
  /** On a card against others, how far the mover is ahead of the best of them. Otherwise NaN. */
  lead: number;
  /** Whether there is a post or an earlier hand to answer, and whether the dice already beat one. */
  answering: boolean;
  beating: boolean;
}

export interface Situation {
  /** Clauses that begin with "with" are joined. */
  words: string;
  /** A habit has one fact of each topic at most. */
  topic: string;
  holds(scene: DecisionContext): boolean;
}

export function sceneOf(state: GameState): DecisionContext {
  const { board, roll, rollsLeft, unused } = state;
  const natural = withoutWild(roll, board.game.wild);
  const { groups, run } = describePattern(classify(natural));
  const marks = board.rankingScores();
  const leads = holesIn(board.open || 1).map((hole) => board.compareWithPost(roll, hole, unused)?.lead ?? Number.NaN);
  const rivalled = board.open !== 0 && board.players > 1;
  return {
    board,
    roll,
    natural,
    rollsLeft,
    unused,
    groups,
    run,
    alike: groups[0] ?? 1,
    lead: rivalled ? marks[board.seat] - Math.max(...marks.toSpliced(board.seat, 1)) : Number.NaN,
    answering: !leads.every(Number.isNaN),
    beating: leads.some((lead) => lead > 0),
  };
}

function about(topic: string, facts: Record<string, Situation["holds"]>): Situation[] {
  return Object.entries(facts).map(([words, holds]) => ({ words, topic, holds }));
}

export const onCard = ({ board }: DecisionContext): boolean => board.open !== 0;
const bonusIsOpen = ({ board }: DecisionContext): boolean => board.sides[board.seat].bonusOpen;
const isLastSeat = ({ board }: DecisionContext): boolean => board.seat === board.players - 1;

/** In the order in which a sentence gives them. Of two that say the same in some game, the first is used. */
export const SITUATIONS: readonly Situation[] = [
  ...about("stage", {
    "in the opening": ({ board }) => board.stage === "opening",
    "in the middle of the game": ({ board }) => board.stage === "middle",
    "in the endgame": ({ board }) => board.stage === "endgame",
    "after the opening": (scene) => onCard(scene) && scene.board.stage !== "opening",
    "before the endgame": (scene) => onCard(scene) && scene.board.stage !== "endgame",
    "on the last turn": ({ board }) =>
      board.open !== 0 && board.turnsPlayed >= board.players * (board.game.turnsPerSeat - 1),
  }),
  ...about("seat", {
    "with a hand to beat": (scene) => !onCard(scene) && scene.answering,
    "in the first seat": ({ board }) => board.seat === 0,
    "in the last seat": isLastSeat,
    "before the last seat": (scene) => !isLastSeat(scene),
  }),
  ...about("lead", {
    "when ahead": ({ lead }) => lead > 0,
    "when behind": ({ lead }) => lead < 0,
    "when level": ({ lead }) => lead === 0,
  }),
  ...about("bonus", {
    "while the upper bonus is open": (scene) => onCard(scene) && bonusIsOpen(scene),
    "once the upper bonus is settled": (scene) => onCard(scene) && !bonusIsOpen(scene),
  }),
  ...about("throw", {
    "after the first throw": ({ board, rollsLeft }) => rollsLeft > 1 && rollsLeft === board.throwsAllowed - 1,
    "with one throw left": ({ rollsLeft }) => rollsLeft === 1,
    "with two or more throws left": ({ rollsLeft }) => rollsLeft > 1,
  }),
  ...about("post", {
    "with a post to answer": (scene) => onCard(scene) && scene.answering,
    "with no post to answer": (scene) => onCard(scene) && !scene.answering,
    "with dice that beat a post": (scene) => onCard(scene) && scene.beating,
    "with dice that beat no post": (scene) => onCard(scene) && !scene.beating,
    "with dice that beat the best hand so far": (scene) => !onCard(scene) && scene.beating,
    "with dice that do not beat the best hand so far": (scene) => !onCard(scene) && scene.answering && !scene.beating,
  }),
  ...about("groups", {
    "with no two dice alike": ({ alike }) => alike === 1,
    "with just one pair": ({ alike, groups }) => alike === 2 && groups.length === 1,
    "with two pairs": ({ alike, groups }) => alike === 2 && groups.length > 1,
    "with just three alike": ({ alike, groups }) => alike === 3 && groups.length === 1,
    "with a full house": ({ alike, groups }) => alike > 2 && groups.length > 1,
    "with four alike": ({ alike }) => alike === 4,
    "with five or more alike": ({ alike }) => alike > 4,
    "with no three dice alike": ({ alike }) => alike < 3,
    "with three or more alike": ({ alike }) => alike > 2,
    "with four or more alike": ({ alike }) => alike > 3,
  }),
  ...about("wild", {
    "with a wild die": ({ roll, natural }) => roll !== natural,
    "with no wild die": ({ board, roll, natural }) => board.game.wild > 0 && roll === natural,
  }),
  ...about("run", {
    "with a straight of five or more": ({ run }) => run > 4,
    "with just four in a row": ({ run }) => run === 4,
    "with four or more in a row": ({ run }) => run > 3,
  }),
];
