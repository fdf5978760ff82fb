import type { Game } from "../games/game.js";
import { type Audience, featuresOf } from "./facts.js";
import { tipMovesOf, type Vocabulary } from "./moves.js";
import { parWords } from "./par.js";
import { sheetWords } from "./sheet-words.js";
import { usualPars } from "./yardsticks.js";

/** The words that a search may use for one audience or, with none, all that a file may. `par` has a number for each hole. */
export function vocabularyOf(game: Game, audience?: Audience, par?: readonly number[]): Vocabulary {
  const parts = [
    { features: featuresOf(game), moves: tipMovesOf(game) },
    ...(game.hasCard ? [parWords(game, par ?? usualPars(game))] : []),
    sheetWords(game),
  ];
  const serves = ({ only }: { only?: Audience }): boolean => !audience || !only || only === audience;
  return {
    features: parts.flatMap(({ features }) => features.filter(serves)),
    moves: parts.flatMap(({ moves }) => moves.filter(serves)),
  };
}
