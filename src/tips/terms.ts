// What the words of tips mean, for a reader who is to follow them with no other help.

import { type MoveFormatter, TERMINAL_FORMAT } from "../games/board.js";
import type { Game } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { hardness, roundedPars, strongScores } from "./yardsticks.js";

/** The words that call for an explanation, and that. */
type Term = [used: RegExp, meaning: () => string];

const DICE_TERMS: Term[] = [
  [/\. ./, () => "The first tip that applies decides."],
  [/ (?:alike|groups|in a row|(?:two|three|four|five) \w\w?s)\b/, () => "A count of dice means that many or more."],
  [/group|longest run/, () => "A group is dice alike, and of equal groups or runs the higher counts."],
  [/again too/, () => '"Too" means as well as the dice that would be thrown anyway.'],
  [
    /chase/i,
    () =>
      "To chase is to keep the dice with the best odds against that post or hand or, with none, for the best mean score.",
  ],
];

function cardTerms(card: Scorecard, words: MoveFormatter): Term[] {
  const nameOf = (hole: number): string => words.hole(card.holes[hole], card);
  const each = (scores: readonly number[]): string =>
    scores.flatMap((score, hole) => (Number.isFinite(score) ? `${nameOf(hole)} ${score}` : [])).join(", ");
  return [
    [
      /strongest/,
      () => "The strongest is the least likely to be beaten in one turn, and to give a post up is to write there.",
    ],
    [
      /hardest/,
      () => `From the hardest, the holes are ${hardness(card).order.map(nameOf).join(", ")}; take the first that fits.`,
    ],
    [
      /a hard hole/,
      () =>
        `The hard holes, in the order to use them, are ${hardness(card)
          .order.filter((hole) => hardness(card).hard & (1 << hole))
          .map(nameOf)
          .join(", ")}.`,
    ],
    [/good score/, () => `A good score is at least: ${each(strongScores(card).good)}.`],
    [/great score/, () => `A great score is at least: ${each(strongScores(card).great)}.`],
    [/ par\b/, () => `Par is: ${each(roundedPars(card))}.`],
  ];
}

/** Explains the words in some tips' sentences. */
export function termsIn(game: Game, sentences: readonly string[], words: MoveFormatter = TERMINAL_FORMAT): string {
  const wild: Term[] =
    game.wild > 0 ? [[/./, () => "Wild dice are always kept, and are no part of a group or a run."]] : [];
  const terms = [...DICE_TERMS, ...wild, ...(game.hasCard ? cardTerms(game, words) : [])];
  return terms.flatMap(([used, meaning]) => (used.test(sentences.join(" ")) ? meaning() : [])).join(" ");
}
