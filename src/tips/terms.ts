// What the words of tips mean, for a reader who is to follow them with no other help.

import { type MoveFormatter, TERMINAL_FORMAT } from "../games/board.js";
import { type Game, objectiveOf } from "../games/game.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import { holesIn } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { bonusCourse, hardness, strongScores, usualPars } from "./yardsticks.js";

/** By a regular expression to look for in the sentences, the explanation to print if it is there. An empty one is left out. */
type Terms = Record<string, string>;

const DICE_TERMS: Terms = {
  // This one is printed when there is more than one sentence.
  "\\. .": "The first tip that applies decides, and one whose move cannot be made is passed over.",
  " would ": '"You would" is the move that is made without these tips.',
  " can ": '"You can" is with the dice as they lie, in a hole that is open.',
  " (alike|groups|in a row|(two|three|four|five) \\w\\w?s)\\b": "A count of dice means that many or more.",
  "(largest|that) group":
    "Your largest group is the face that most dice show, the higher on a tie, even if it is a single die.",
  "group (whose|of|that is)|that group":
    "The largest group among certain faces is chosen in the same way, but if you have none of them, pass that tip over.",
  "every group|groups": '"Every group" and "two groups" count only faces that you have at least twice.',
  "longest run": "A run is one die each of some faces in a row. Of two as long, take the higher.",
  "keep (one |only \\w\\w?s|every)":
    "Where a tip names the dice, keep as many of them as you have, even none, and throw the rest.",
  "again too": '"Too" means as well as the dice that would be thrown anyway.',
  "chase the": "To chase a post or a hand is to keep the dice with the best odds against it.",
};

const HOLE_TERMS: Terms = {
  "post|halve| mark": "A post is the opponent's score in a hole that you have open. Equal scores halve the hole.",
  "make par":
    "To make par is to reach it, with a score above 0, in a hole that you would not lose. Beating a post counts as making par plus any number.",
  "post par": "To post par is to reach it, even with 0, in a hole where the opponent has not written.",
  "post of par": '"A post of par" is one of that much or more.',
  " mark":
    "A hole's mark is its post or, if it has none, its par. To be within 3 of it, score above 0, and at least the mark less 3.",
  "best against par":
    "To do best against par, beat a post if you can: the one that is highest against its par. If not, take the hole where your score less par is highest, leaving out any that you would lose.",
};

const TOTAL_TERMS: Terms = {
  "make par": "To make par is to reach it, with a score above 0, in some open hole.",
  "best against par":
    "The best hole against par is the one where your score less its par is highest, even if you score 0.",
  "(doubling|tripling) for the bonus":
    "To double or triple for the bonus while it is open, multiply that difference, above or below par, in the holes that count toward it.",
};

function pokerTerms(game: PokerDice, words: MoveFormatter): Terms {
  return {
    "hand to beat|their face|earlier hand":
      "The hand to beat is the best earlier one. The first player has none, so nothing that a tip says of earlier hands is true for them.",
    "their face": "Their face is that of the largest group in the hand to beat.",
    "at least \\D": `From the lowest, the hands are ${game.ranks.map((id) => words.hole(id, game)).join(", ")}.`,
    ".": game.wild > 0 ? "Wild dice are always kept, and are no part of a group or a run." : "",
  };
}

function cardTerms(card: Scorecard, words: MoveFormatter, listsPar: boolean): Terms {
  const nameOf = (hole: number): string => words.hole(card.holes[hole], card);
  const each = (scores: readonly number[]): string =>
    scores.flatMap((score, hole) => (Number.isFinite(score) ? `${nameOf(hole)} ${score}` : [])).join(", ");
  const [{ order, hard, easy }, { byHole }] = [hardness(card), objectiveOf(card)];
  const course = bonusCourse(card);
  const named = (holes: number, all = holesIn(holes)): string =>
    all.flatMap((hole) => (holes & (1 << hole) ? nameOf(hole) : [])).join(", ");
  return {
    "chase (?!the )": "To chase a hole is to keep the dice that score most there on average, or best answer its post.",
    strongest: "The strongest is the post, or the score above 0, that a turn is least likely to beat.",
    "give up": "To give up a post is to write in its hole without beating it.",
    hardest: `From the hardest, the holes are ${named(card.allHoles, order)}; take the first that fits.`,
    "a hard hole": `The hard holes, in the order to use them, are ${named(hard, order)}.`,
    "easy hole": `The easy holes are ${named(easy)}.`,
    "(upper|lower) hole": "A hole is a box on the card. An upper hole counts one face, and any other is a lower hole.",
    "holes? left": "Holes left are your own, this turn's among them.",
    " (lead|trail)[ ,.]": `A lead is in ${byHole ? "holes won" : "points, over the best of the others"}.`,
    bonus: `The bonus is open until ${named(card.bonusHoles)} add up to ${card.bonusThreshold}, or are all filled.`,
    "write|give up": "Of holes that are equally good, take the first on the card.",
    "good score": byHole ? `A good score is at least: ${each(strongScores(card).good)}.` : "",
    "great score": byHole ? `A great score is at least: ${each(strongScores(card).great)}.` : "",
    "par (plus|minus)": "Par plus 2 is a hole's par with 2 added, and more than that will do.",
    ...(byHole ? HOLE_TERMS : TOTAL_TERMS),
    steering: `To steer for the bonus while it is open, triple that difference, above or below par, in the holes that count toward it. Add ${course?.points} in any of those that leaves you on course, which is when ${course?.pace} of the face in each of the rest would earn the bonus.`,
    "\\bpar\\b": listsPar ? `Par is: ${each(usualPars(card))}.` : "",
  };
}

/** Explains the words in some tips' sentences, each in a sentence of its own. Tips with pars of their own leave out `listsPar`. */
export function termsIn(game: Game, sentences: readonly string[], words = TERMINAL_FORMAT, listsPar = true): string[] {
  const terms = { ...DICE_TERMS, ...(game.hasCard ? cardTerms(game, words, listsPar) : pokerTerms(game, words)) };
  return Object.entries(terms).flatMap(
    ([used, meaning]) => (new RegExp(used, "i").test(sentences.join(" ")) && meaning) || [],
  );
}
