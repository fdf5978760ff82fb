// What `caddie guide` has a thread do. Each task plays its own sample, which is too large to be worth sending about.

import { type AnalysisChunk, type SampledGames, tipsIn, turnsInSampled } from "../../coach/analysis-games.js";
import { type DecidedTurn, situationOf } from "../../coach/decisions.js";
import { fitPar } from "../../coach/tips/par-fit.js";
import { sampleOf } from "../../coach/tips/sample.js";
import { improveSheet } from "../../coach/tips/sheet-search.js";
import type { Judge } from "../../equity/judge.js";
import type { Chunk } from "../../runner/job.js";
import { chunk as play } from "../../runner/thread/play-tasks.js";
import { playersOn } from "../../runner/thread/players.js";
import type { ThreadContext } from "../../runner/thread/thread.js";
import { readTipsAndPar, type TipsFile, tipsFileOf } from "../../tips/file.js";
import { usesPar } from "../../tips/par.js";
import { firstTip } from "../../tips/tip.js";
import { vocabularyOf } from "../../tips/vocabulary.js";

/** `chunk` samples games that are played by the sheet. */
export type SheetSample = { sheet: TipsFile; seed: string; chunk: Chunk };

async function turnsOf(sample: SheetSample, thread: ThreadContext): Promise<DecidedTurn[]> {
  const [{ tally }] = await play(sample, thread);
  const { seats } = (sample.chunk as AnalysisChunk).cell;
  return (tally as SampledGames).games.flatMap((numbers) => turnsInSampled(playersOn(thread).game, seats, numbers));
}

/** Revises a sheet's tips, and then its pars. */
export async function revise(given: SheetSample & { most: number }, thread: ThreadContext): Promise<TipsFile> {
  const turns = await turnsOf(given, thread);
  return playersOn(thread).playing([], ({ game, judge }) => {
    const { tips: start, par } = readTipsAndPar(given.sheet, game);
    // Emptying the list frees the turns for the rest of the search.
    const sample = sampleOf(game, judge as Judge, turns.splice(0), [], vocabularyOf(game, "sheets", par));
    const tips = improveSheet(sample, start, given.most);
    if (!game.hasCard || !usesPar(tips, game, par)) return tipsFileOf(game, tips);
    fitPar(sample, tips, game, par);
    return tipsFileOf(game, tips, par);
  });
}

/** The decisions that each tip makes in a game. */
export async function uses(given: SheetSample, thread: ThreadContext): Promise<number[]> {
  const [tips, { sets, cell }] = [tipsIn(given.sheet, playersOn(thread).game), given.chunk as AnalysisChunk];
  const firsts = (await turnsOf(given, thread)).flatMap(({ decisions }) =>
    decisions.map((one) => firstTip(tips, situationOf(one))),
  );
  return tips.map((_, at) => firsts.filter((first) => first === at).length / (sets * cell.seats));
}
