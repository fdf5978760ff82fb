// What the words of tips mean, for a reader who is to follow them with no other help.

import { type MoveFormatter, TERMINAL_FORMAT } from "../games/board.js";
import { type Game, objectiveOf } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { hardness, parWeights, strongScores, usualPars } from "./yardsticks.js";

/** A pattern to look for in the sentences, and the explanation to print if it is there. */
type Term = [used: RegExp, meaning: string];

const DICE_TERMS: Term[] = [
  [/\. ./, "The first tip that applies decides, and one whose move cannot be made is passed over."],
  [/ would /, '"You would" is the move that is made without these tips.'],
  [/ can /, '"You can" is with the dice as they lie, in a hole that is open.'],
  [/ (?:alike|groups|in a row|(?:two|three|four|five) \w\w?s)\b/, "A count of dice means that many or more."],
  [/every group|groups/, "A group is two or more alike."],
  [
    /largest group|that group/,
    "The largest group is the face that most dice show, the higher on a tie. It may be one die.",
  ],
  [/longest run/, "A run is one die each of some faces in a row. Of two as long, take the higher."],
  [
    /keep (?:one |only \d|only [JQKA]s|every)/i,
    "Keep as many of the named dice as you have, even if that is none, and throw the rest.",
  ],
  [/(?:hand to beat) is|their face/, "The hand to beat is the best earlier one. The first player has none."],
  [/their face/, "Their face is that of the largest group in the hand to beat."],
  [/again too/, '"Too" means as well as the dice that would be thrown anyway.'],
  [/chase the/i, "To chase a post or a hand is to keep the dice with the best odds against it."],
];

function cardTerms(card: Scorecard, words: MoveFormatter, listsPar: boolean): Term[] {
  const nameOf = (hole: number): string => words.hole(card.holes[hole], card);
  const each = (scores: readonly number[]): string =>
    scores.flatMap((score, hole) => (Number.isFinite(score) ? `${nameOf(hole)} ${score}` : [])).join(", ");
  const { order, hard, easy } = hardness(card);
  const named = (holes: number): string =>
    order.flatMap((hole) => (holes & (1 << hole) ? nameOf(hole) : [])).join(", ");
  const asSixes = card.holes.flatMap((_, hole) => (parWeights(card)[hole] > 1 ? nameOf(hole) : []));
  const tables: Term[] = objectiveOf(card).byHole
    ? [
        [/good score/, `A good score is at least: ${each(strongScores(card).good)}.`],
        [/great score/, `A great score is at least: ${each(strongScores(card).great)}.`],
        [
          /post|halve| mark/,
          "A post is the opponent's score in a hole that you have open. Equal scores halve the hole.",
        ],
        [
          asSixes.length > 0 ? / par\b/ : /^$/,
          `Against par, count each scoring die as a 6 in ${asSixes.join(", ")}, in a post too.`,
        ],
        [
          /make par/,
          '"Make par plus 2" is to beat any post, or else to score above 0, and that much or more, in a hole that you would not lose.',
        ],
        [/post par/, '"Post par" is to score that much or more, even if it is 0, in a hole with no post.'],
        [/post of par/, '"A post of par" is one of that much or more.'],
        [
          / mark/,
          "A hole's mark is its post or, if it has none, its par. You must score above 0 there, and more than the mark will do.",
        ],
        [
          /best against par/,
          "To do best against par, beat a post if you can: the one that is highest against its par. If not, take the hole where your score less par is highest, leaving out any that you would lose.",
        ],
      ]
    : [
        [
          /make par/,
          "To make par is to score above 0, and par or more, in some open hole, or in a lower one if the tip says so.",
        ],
        [
          /best against par/,
          "The best hole against par is the one where your score less its par is highest, even if you score 0.",
        ],
        [
          /for the bonus/,
          "For the bonus: while it is still open, multiply that difference in each hole that counts toward it.",
        ],
      ];
  return [
    [
      /chase (?!the )/i,
      "To chase a hole is to keep the dice that score most there on average, or best answer its post.",
    ],
    [/strongest/, "The strongest is the post, or the score above 0, that a turn is least likely to beat."],
    [/give up/i, "To give up a post is to write in its hole without beating it."],
    [/hardest/, `From the hardest, the holes are ${named(card.allHoles)}; take the first that fits.`],
    [/a hard hole/, `The hard holes, in the order to use them, are ${named(hard)}.`],
    [/easy hole/, `The easy holes are ${named(easy)}.`],
    [/(?:upper|lower) hole/, "An upper hole counts one face. Any other is a lower hole."],
    [/holes? left/, "Holes left are your own, this turn's among them."],
    [
      /you (?:lead|trail)| (?:lead|trail)[ ,.]/,
      `A lead is in ${objectiveOf(card).byHole ? "holes won" : "points, over the best of the others"}.`,
    ],
    [/bonus/, "The bonus is open until you have earned all of it, or filled all its holes."],
    [/write|give up/i, "Of holes that are equally good, take the first on the card."],
    ...tables,
    [listsPar ? / par\b/ : /^$/, `Par is: ${each(usualPars(card))}.`],
  ];
}

/** Explains the words in some tips' sentences, each in a sentence of its own. Tips with pars of their own leave out `listsPar`. */
export function termsIn(
  game: Game,
  sentences: readonly string[],
  words: MoveFormatter = TERMINAL_FORMAT,
  listsPar = true,
): string[] {
  if (sentences.length === 0) return [];
  const wild: Term[] = game.wild > 0 ? [[/./, "Wild dice are always kept, and are no part of a group or a run."]] : [];
  const terms = [...DICE_TERMS, ...wild, ...(game.hasCard ? cardTerms(game, words, listsPar) : [])];
  return terms.flatMap(([used, meaning]) => (used.test(sentences.join(" ")) ? meaning : []));
}
