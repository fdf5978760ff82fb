// What `caddie guide` has a thread do, beside playing games.

import { type SampledGames, turnsInSampled } from "../../coach/analysis-games.js";
import { fitPar } from "../../coach/tips/par-fit.js";
import { sampleOf } from "../../coach/tips/sample.js";
import { improveSheet } from "../../coach/tips/sheet-search.js";
import type { Judge } from "../../equity/judge.js";
import { playersOn } from "../../runner/thread/players.js";
import type { ThreadContext } from "../../runner/thread/thread.js";
import { readTipsAndPar, type TipsFile, tipsFileOf } from "../../tips/file.js";
import { usesPar } from "../../tips/par.js";
import { vocabularyOf } from "../../tips/vocabulary.js";

type SheetSearch = { sheet: TipsFile; sample: SampledGames; seats: number; most: number };

/** Revises a sheet's tips, and then its pars, on games that were played by it. */
export function revise(
  { sheet, sample: { games }, seats, most }: SheetSearch,
  thread: ThreadContext,
): Promise<TipsFile> {
  return playersOn(thread).playing([], ({ game, judge }) => {
    const { tips: start, par } = readTipsAndPar(sheet, game);
    const turns = games.flatMap((numbers) => turnsInSampled(game, seats, numbers));
    const sample = sampleOf(game, judge as Judge, turns, [], vocabularyOf(game, "sheets", par));
    const tips = improveSheet(sample, start, most);
    if (!game.hasCard || !usesPar(tips, game, par)) return tipsFileOf(game, tips);
    fitPar(sample, tips, game, par);
    return tipsFileOf(game, tips, par);
  });
}
