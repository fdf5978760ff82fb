// A tips file as a sheet that a person can follow. Where no tip applies it has them play as `greedy` does.

import type { MoveFormatter } from "../games/board.js";
import type { Game } from "../games/game.js";
import { readTips, type TipsFile } from "./file.js";
import type { Step } from "./situation.js";
import { termsIn } from "./terms.js";
import { spell, templateOf } from "./tip.js";
import { parWeights } from "./yardsticks.js";

/** `rank` is a tip's place in the file, from 1. */
export type SheetPart = { title: string; tips: { rank: number; step: Step; text: string }[]; otherwise: string };
/** It has a part for each step at which the game offers a choice. */
export type Sheet = { parts: SheetPart[]; pars: [hole: string, par: number][]; parNote: string; terms: string[] };

export const NO_CHOICES = "This game offers no choices, so there is nothing to learn.";

export function sheetOf(game: Game, file: TipsFile, words: MoveFormatter): Sheet {
  const read = readTips(file, game);
  const tips = read.map((tip, at) => ({
    rank: at + 1,
    step: tip.move.step,
    text: spell(templateOf(tip), game, words),
  }));
  const part = (step: Step, title: string, move: string): SheetPart => {
    const own = tips.filter((tip) => tip.step === step);
    return { title, tips: own, otherwise: `${own.length > 0 ? "If no tip applies," : "Always"} ${move}.` };
  };
  const keeps = `${game.hasCard ? "" : `stand on ${game.rules.straights === "off" ? "" : "a straight or "}a full house, and otherwise `}keep only your largest group`;
  const picksHoles = game.hasCard && game.holes.length > 1 && game.definition.order === "free";
  const parts = [
    ...(game.rules.rolls > 1 ? [part("keep", "While you have throws left", keeps)] : []),
    ...(picksHoles
      ? [
          part(
            "hole",
            game.rules.rolls > 1 ? "When you stand, or have no throws left" : "After your throw",
            "write your highest score",
          ),
        ]
      : []),
  ];
  // The names of holes are left out, so that none is taken for a term.
  const said = [
    ...read.map((tip) => templateOf(tip).replace(/\{.+?\}/g, "it")),
    ...parts.map(({ otherwise }) => otherwise),
  ];
  const pars = Object.entries(file.par ?? {}).map(([id, par]): [string, number] => [words.hole(id, game), par]);
  const stands = game.rules.rolls > 1 ? ["To keep all the dice is to stand, which ends your throws."] : [];
  const asSixes = game.hasCard ? game.holes.filter((_, hole) => parWeights(game)[hole] > 1) : [];
  const names = asSixes.map((id) => words.hole(id, game)).join(", ");
  const parNote = names && `Against par, count the dice as 6s in ${names}. So three of the face is 18, in a post too.`;
  return { parts, pars, parNote, terms: [...termsIn(game, said, words, false), ...stands] };
}
