// What a tip may ask about a decision. The words of a fact are its name in a tips file, so they never change.

import { range, unique } from "../base/lists.js";
import { countOf, FACES, sizeOf } from "../dice/packed.js";
import { type Game, objectiveOf, perGame } from "../games/game.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import { countHoles, holesIn, lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { NUMBER_WORDS } from "../text/names.js";
import { pluralize } from "../text/numbers.js";
import { facesInWords, type Situation, type Step } from "./situation.js";
import { strongScores } from "./yardsticks.js";

/** Something that can be counted at the table. Each of its `levels` makes a fact: that the count is at least that. */
export interface Feature {
  of(situation: Situation): number;
  /** Low to high. */
  levels: readonly number[];
  /** A clause. The id of a hole or a rank is in braces. */
  words(level: number): string;
  /** Set if a fact is that the count is exactly its level. */
  exact?: true;
  /** If a file may give any whole number, and not just one of the levels: the clause, with # in its place. */
  anyNumber?: string;
  /** Set if it is for one step alone, as any fact about the strategy's own move is. */
  step?: Step;
  only?: Audience;
}

/** Some words are for bots only, since a person cannot follow them. Others are for sheets only, since they would slow an analysis. */
export type Audience = "bots" | "sheets";

export const forBots = <Word extends object>(word: Word): Word => ({ ...word, only: "bots" });
export const forSheets = <Word extends object>(word: Word): Word => ({ ...word, only: "sheets" });

export type Fact = { feature: Feature; level: number };

export function holds({ feature, level }: Fact, situation: Situation): boolean {
  return feature.exact ? feature.of(situation) === level : feature.of(situation) >= level;
}

/** The search tries about this many thresholds at most for one feature. */
const MAX_LEVELS = 32;

export const between = (low: number, high: number): number[] => range(high - low + 1).map((at) => low + at);

export function whether(words: string, test: (situation: Situation) => unknown, step?: Step): Feature {
  return { of: (situation) => (test(situation) ? 1 : 0), levels: [1], words: () => words, step };
}

/** A count in figures. `words` has # in its place, and `lowest` are the words for the levels 0 and 1 where those differ. */
function count(levels: number[], words: string, of: Feature["of"], lowest: (string | undefined)[] = []): Feature {
  const tried = levels.filter((_, at) => at < 2 || at % Math.ceil(levels.length / MAX_LEVELS) === 0);
  return { of, levels: tried, words: (level) => lowest[level] ?? words.replace("#", String(level)), anyNumber: words };
}

/** A count of dice, which is spelled out. */
function dice(least: number, most: number, words: string, of: Feature["of"]): Feature {
  return {
    of,
    levels: between(least, most),
    words: (level) => words.replace("#", level > 1 ? NUMBER_WORDS[level] : "any"),
  };
}

/** Sorts decisions into kinds, each with its clause. */
function kinds(step: Step, clauses: readonly string[], of: Feature["of"]): Feature {
  return { of, levels: range(clauses.length), words: (level) => clauses[level], exact: true, step };
}

/** A move is of the first kind whose test it passes. */
function ownKinds(step: Step, tests: Record<string, (situation: Situation) => unknown>): Feature {
  const [clauses, list] = [Object.keys(tests).map((words) => `you would ${words}`), Object.values(tests)];
  return kinds(step, clauses, (situation) => list.findIndex((test) => test(situation)));
}

/** The kinds of move that a strategy makes. They serve as facts, and to say what it does without a tip. */
export const OWN_MOVES: Record<Step, Feature> = {
  keep: ownKinds("keep", {
    stand: ({ own, roll }) => own === roll,
    "throw everything again": ({ kept }) => kept.faces.length === 0,
    "keep one die": ({ kept }) => kept.faces.length === 1,
    "keep dice that all differ": ({ kept }) => kept.groups === 0,
    "keep a largest group": ({ kept, shape }) => kept.faces.length === kept.alike && kept.alike === shape.alike,
    "keep a smaller group": ({ kept }) => kept.faces.length === kept.alike,
    "keep several groups": ({ kept }) => kept.groups > 1,
    "keep odd dice beside a group": () => true,
  }),
  hole: ownKinds("hole", {
    "beat a post": ({ own, beaten }) => beaten & (1 << own),
    "halve a hole": ({ own, halved }) => halved & (1 << own),
    "lose a hole": ({ own, posted }) => posted & (1 << own),
    "write 0": ({ own, scores }) => scores[own] === 0,
    "score in an upper hole": ({ own, board }) => board.sides[0].card.faceHoles[0] & (1 << own),
    "score in a lower hole": () => true,
  }),
};

function diceFeatures(game: Game): Feature[] {
  const faces = FACES.filter((face) => face !== game.wild);
  const named = (face: number): string => facesInWords(game, face);
  const throwsLeft = between(1, 5).map(
    (left) => `you have ${NUMBER_WORDS[left]} ${left > 1 ? "throws" : "throw"} left`,
  );
  const largestIs = (face: number): string => `your largest group is ${named(face)}${face < 6 ? " or higher" : ""}`;
  const keepsLow = (level: number): string => `you would keep any ${named(-level)} or lower`;
  const ownKeeps: Feature[] = [
    OWN_MOVES.keep,
    { of: ({ kept }) => -(kept.faces[0] ?? 7), levels: between(-5, -2), words: keepsLow, step: "keep" },
    ...faces.map((face) =>
      whether(`you would keep any ${named(face)}`, ({ kept }) => countOf(kept.dice, face), "keep"),
    ),
  ];
  return [
    dice(2, game.dice, "you have # alike", ({ shape }) => shape.alike),
    dice(2, 3, "you have # groups", ({ shape }) => shape.groups),
    dice(3, game.dice, "you have # in a row", ({ shape }) => sizeOf(shape.run)),
    { of: ({ shape }) => shape.face, levels: between(2, 6), words: largestIs },
    ...faces.map((face) => dice(1, game.dice - 1, `you have # ${named(face)}`, ({ roll }) => countOf(roll, face))),
    kinds("keep", throwsLeft, ({ rollsLeft }) => rollsLeft - 1),
    ...ownKeeps.map(forBots),
  ];
}

/** How far the mover is ahead of the best of the others; 0 alone. */
function leadOf({ board }: Situation): number {
  const marks = board.rankingScores();
  return marks.length === 1 ? 0 : marks.splice(board.seat, 1)[0] - Math.max(...marks);
}

/** Whether a hole is open, and what the dice score there. For an upper hole, the count of a face says that. */
function holeFeature(card: Scorecard, hole: number): Feature {
  const [id, bit] = [`{${card.holes[hole]}}`, 1 << hole];
  const levels = card.faceHoles[0] & bit ? [0] : [0, 1, ...card.possibleScores(hole).filter(Boolean).slice(1)];
  const of: Feature["of"] = ({ board, legal, scores }) => (legal & bit ? scores[hole] : board.open & bit ? 0 : -1);
  return count(levels, `you can score at least # in ${id}`, of, [`${id} is open`, `you can score in ${id}`]);
}

/** Whether the dice reach a hole's number in any of some holes. */
export function reaches({ scores }: Situation, holes: number, least: readonly number[]): boolean {
  for (let left = holes; left !== 0; left &= left - 1)
    if (scores[lowestHole(left)] >= least[lowestHole(left)]) return true;
  return false;
}

function postFeatures(card: Scorecard): Feature[] {
  const isShort = (at: Situation): number => at.scoring & at.posted & ~(at.beaten | at.halved | card.faceHoles[0]);
  const postsLess = (at: Situation): boolean =>
    !(at.posted & (1 << at.own)) && !reaches(at, 1 << at.own, strongScores(card).good);
  const canPost = (kind: "good" | "great"): Feature =>
    whether(`you can post a ${kind} score`, (at) => reaches(at, at.legal & ~at.posted, strongScores(card)[kind]));
  return [
    whether("you have a post to answer", ({ posted }) => posted),
    whether("you can beat a post", ({ beaten }) => beaten),
    whether("you can halve a hole", ({ halved }) => halved),
    whether("you can make a lower hole but lose it", isShort),
    ...[canPost("good"), canPost("great"), whether("you would post less than a good score", postsLess, "hole")].map(
      forBots,
    ),
  ];
}

function cardFeatures(card: Scorecard): Feature[] {
  const { byHole } = objectiveOf(card);
  const points = unique(card.endings.flatMap(({ score }) => score || [])).sort((a, b) => a - b);
  const leads = byHole ? [1, 2, 3, 4] : [1, 10, 20, 30, 50];
  const upperAlike = ({ roll, upperFace }: Situation): number => upperFace && countOf(roll, upperFace);
  const holesLeft = ({ board }: Situation): number => countHoles(board.sides[board.seat].unfilled);
  const left = (end: string, holes: number): string => `you have at ${end} ${pluralize(holes, "hole")} left`;
  const ownHoles = card.holes.map((id) => `you would write in {${id}}`);
  const ownScore = count(points, "you would score at least #", ({ own, scores }) => scores[own], [
    undefined,
    "you would score above 0",
  ]);
  return [
    dice(2, card.dice, "you have # alike whose upper hole is open", upperAlike),
    count(between(2 * card.dice, 6 * card.dice), "your dice total at least #", ({ shape }) => shape.total),
    { of: holesLeft, levels: between(2, card.holes.length), words: (least) => left("least", least) },
    { of: (at) => -holesLeft(at), levels: between(1 - card.holes.length, -1), words: (level) => left("most", -level) },
    count(leads, "you lead by at least #", leadOf, [undefined, "you lead"]),
    count(leads, "you trail by at least #", (at) => -leadOf(at), [undefined, "you trail"]),
    ...(card.bonusHoles ? [whether("the bonus is still open", ({ board }) => board.sides[board.seat].bonusOpen)] : []),
    ...(byHole ? postFeatures(card) : []),
    ...holesIn(card.allHoles).map((hole) => holeFeature(card, hole)),
    ...[OWN_MOVES.hole, { ...ownScore, step: "hole" as const }, kinds("hole", ownHoles, ({ own }) => own)].map(forBots),
  ];
}

/** The level of the best earlier hand, or −1. */
export function bestLevel(game: PokerDice, { board, roll }: Situation): number {
  const answer = board.compareWithPost(roll, 0, 0);
  return answer ? game.handAt(roll).level - answer.lead : -1;
}

function pokerFeatures(game: PokerDice): Feature[] {
  const hands = game.hands.toSorted((a, b) => a.level - b.level);
  const lowest = game.ranks.slice(1).flatMap((id) => hands.find(({ rank }) => rank === id) ?? []);
  const ranked = (subject: string, of: Feature["of"]): Feature => ({
    of,
    levels: lowest.map(({ level }) => level),
    words: (least) => `${subject} at least {${lowest.find(({ level }) => level === least)?.rank}}`,
  });
  const toCome = ({ board }: Situation): number => board.players - board.seat - 1;
  return [
    ranked("you have", ({ roll }) => game.handAt(roll).level),
    ranked("the hand to beat is", (at) => bestLevel(game, at)),
    whether("you have a hand to beat", ({ board }) => board.seat > 0),
    whether("you beat every earlier hand", ({ board, roll }) => Number(board.compareWithPost(roll, 0, 0)?.lead) > 0),
    count(between(1, 9), "at least # players come after you", toCome, [undefined, "a player comes after you"]),
    ...(game.wild ? [whether("you have a wild die", ({ roll, shape }) => roll !== shape.dice)] : []),
  ];
}

/** Of two that tell the same decisions apart, the search takes the earlier. */
export const featuresOf = perGame((game: Game): Feature[] => [
  ...diceFeatures(game),
  ...(game.hasCard ? cardFeatures(game) : pokerFeatures(game)),
]);
