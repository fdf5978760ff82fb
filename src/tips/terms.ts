// What the words of tips mean, for a reader who is to follow them with no other help.

import { type MoveFormatter, TERMINAL_FORMAT } from "../games/board.js";
import { type Game, objectiveOf } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { hardness, roundedPars, strongScores } from "./yardsticks.js";

/** A pattern to look for in the sentences, and the explanation to print if it is there. */
type Term = [used: RegExp, meaning: string];

const DICE_TERMS: Term[] = [
  [/\. ./, "The first tip that applies decides, and one whose move cannot be made is passed over."],
  [/ would /, '"You would" is the move that is made without these tips.'],
  [/ can /, '"You can" is with the dice as they lie, in a hole that is open.'],
  [/ (?:alike|groups|in a row|(?:two|three|four|five) \w\w?s)\b/, "A count of dice means that many or more."],
  [/group/, "A group is two or more alike. Among several, take the largest, and then the highest."],
  [/longest run/, "A run is one die each of some faces in a row."],
  [/again too/, '"Too" means as well as the dice that would be thrown anyway.'],
  [/chase the/i, "To chase a post or a hand is to keep the dice with the best odds against it."],
];

function cardTerms(card: Scorecard, words: MoveFormatter): Term[] {
  const nameOf = (hole: number): string => words.hole(card.holes[hole], card);
  const each = (scores: readonly number[]): string =>
    scores.flatMap((score, hole) => (Number.isFinite(score) ? `${nameOf(hole)} ${score}` : [])).join(", ");
  const { order, hard } = hardness(card);
  const hardOnes = order.filter((hole) => hard & (1 << hole));
  const tables: Term[] = objectiveOf(card).byHole
    ? [
        [/good score/, `A good score is at least: ${each(strongScores(card).good)}.`],
        [/great score/, `A great score is at least: ${each(strongScores(card).great)}.`],
      ]
    : [[/ par\b/, `Par is: ${each(roundedPars(card))}.`]];
  return [
    [
      /chase (?!the )/i,
      "To chase a hole is to keep the dice that score most there on average, or best answer its post.",
    ],
    [/strongest/, "The strongest is the post, or the score above 0, that a turn is least likely to beat."],
    [/give up/i, "To give up a post is to write in its hole without beating it."],
    [/hardest/, `From the hardest, the holes are ${order.map(nameOf).join(", ")}; take the first that fits.`],
    [/a hard hole/, `The hard holes, in the order to use them, are ${hardOnes.map(nameOf).join(", ")}.`],
    ...tables,
  ];
}

/** Explains the words in some tips' sentences, each in a sentence of its own. */
export function termsIn(game: Game, sentences: readonly string[], words: MoveFormatter = TERMINAL_FORMAT): string[] {
  if (sentences.length === 0) return [];
  const wild: Term[] = game.wild > 0 ? [[/./, "Wild dice are always kept, and are no part of a group or a run."]] : [];
  const terms = [...DICE_TERMS, ...wild, ...(game.hasCard ? cardTerms(game, words) : [])];
  return terms.flatMap(([used, meaning]) => (used.test(sentences.join(" ")) ? meaning : []));
}
