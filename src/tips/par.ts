// The facts and moves that go by a table of pars. They read the table each time, so a search may change it in place.

import { sum } from "../base/lists.js";
import { objectiveOf } from "../games/game.js";
import { holesIn, lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { between, type Feature, forBots, forSheets, reaches, whether } from "./facts.js";
import { APPEAL, bestOf, type TipMove, type Vocabulary, write } from "./moves.js";
import type { Situation } from "./situation.js";
import type { Tip } from "./tip.js";
import { bonusCourse, countedFaces, parWeights } from "./yardsticks.js";

const BEST = "write where you do best against par";

/** The highest value of `by` over the holes in a mask. */
function highest(holes: number, by: (hole: number) => number): number {
  let most = Number.NEGATIVE_INFINITY;
  for (let left = holes; left !== 0; left &= left - 1) most = Math.max(most, by(lowestHole(left)));
  return most;
}

/** `words` has # in place of "par", "par plus 2" or "par minus 3". */
function nearPar(words: string, of: Feature["of"], levels = between(-8, 8)): Feature {
  const said = (level: number): string => (level ? `par ${level > 0 ? "plus" : "minus"} ${Math.abs(level)}` : "par");
  return { of, levels, words: (level) => words.replace("#", said(level)) };
}

function onTotals(card: Scorecard, par: readonly number[]): Vocabulary {
  const margin = ({ scoring, scores }: Situation, holes = scoring): number =>
    highest(scoring & holes, (hole) => scores[hole] - par[hole]);
  const lower = (at: Situation): number => margin(at, ~card.faceHoles[0]);
  const [course, faces] = [bonusCourse(card), countedFaces(card)];
  const best = (words: string, factor: number, { pace, points } = { pace: 0, points: 0 }): TipMove => {
    const choose = ({ board, legal, scores }: Situation): number => {
      const { bonusOpen, unfilled, gap } = board.sides[board.seat];
      const counting = bonusOpen ? card.bonusHoles & unfilled : 0;
      const left = points && sum(holesIn(counting).map((hole) => faces[hole]));
      const onCourse = (hole: number): number => (gap - scores[hole] <= pace * (left - faces[hole]) ? points : 0);
      return bestOf(legal, (hole) =>
        counting & (1 << hole) ? factor * (scores[hole] - par[hole]) + onCourse(hole) : scores[hole] - par[hole],
      );
    };
    return write(words, choose, APPEAL.odds);
  };
  const forBonus = [
    best(`${BEST}, doubling for the bonus`, 2),
    best(`${BEST}, tripling for the bonus`, 3),
    ...(course ? [best(`${BEST}, steering for the bonus`, 3, course)] : []),
  ];
  return {
    features: [
      nearPar("you can make #", margin, [0]),
      forBots(whether("you would score below par", (at) => !reaches(at, 1 << at.own, par), "hole")),
      forSheets(nearPar("you can make #", margin, between(-8, 8).filter(Boolean))),
      forSheets(
        nearPar(
          "you can make # in a lower hole",
          lower,
          between(-4, 10).map((half) => 2 * half),
        ),
      ),
    ],
    moves: [best(BEST, 1), ...(card.bonusHoles ? forBonus.map(forSheets) : [])],
  };
}

function onHoles(card: Scorecard, par: readonly number[]): Vocabulary {
  const weights = parWeights(card);
  const above =
    (scores: readonly number[]) =>
    (hole: number): number =>
      Math.round(scores[hole] * weights[hole]) - par[hole];
  const unlost = ({ legal, posted, halved }: Situation): number => legal & (~posted | halved);
  const margin = (at: Situation): number =>
    at.beaten ? Number.POSITIVE_INFINITY : highest(at.scoring & unlost(at), above(at.scores));
  const toMark = ({ scoring, scores, posted, posts }: Situation): number =>
    highest(scoring & ~card.faceHoles[0], (hole) => scores[hole] - (posted & (1 << hole) ? posts : par)[hole]);
  const nearMark = (level: number): string =>
    `you can ${level ? `come within ${-level} of` : "reach"} a lower hole's mark`;
  const features: Feature[] = [
    nearPar("you can make #", margin),
    { of: toMark, levels: between(-8, 0), words: nearMark },
    nearPar("you have a post of # to answer", ({ posted, posts }) => highest(posted, above(posts))),
    nearPar("you can post #", (at) => highest(at.legal & ~at.posted, above(at.scores))),
  ];
  const moves = [
    write(BEST, (at) => (at.beaten ? bestOf(at.beaten, above(at.posts)) : bestOf(unlost(at), above(at.scores)))),
    write("give up the post that is highest against par", (at) => bestOf(at.posted & ~at.beaten, above(at.posts))),
  ];
  return { features: features.map(forSheets), moves: moves.map(forSheets) };
}

const made = new WeakMap<readonly number[], Vocabulary>();

/** The same table always gives the same objects, since a search tells words apart by identity. */
export function parWords(card: Scorecard, par: readonly number[]): Vocabulary {
  if (!made.has(par)) made.set(par, (objectiveOf(card).byHole ? onHoles : onTotals)(card, par));
  return made.get(par) as Vocabulary;
}

export function usesPar(tips: readonly Tip[], card: Scorecard, par: readonly number[]): boolean {
  const { features, moves } = parWords(card, par);
  return tips.some(
    ({ when, unless, move }) =>
      moves.includes(move) || [...when, ...unless].some(({ feature }) => features.includes(feature)),
  );
}
