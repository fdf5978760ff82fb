// What `caddie analyze` has a thread do, beside playing games.

import type { SampledGames } from "../../coach/analysis-games.js";
import type { Ledger } from "../../coach/tips/ledger.js";
import type { TipList } from "../../coach/tips/listing.js";
import type { Judge } from "../../equity/judge.js";
import { TERMINAL_FORMAT } from "../../games/board.js";
import { objectiveOf } from "../../games/game.js";
import { newBoard } from "../../games/state.js";
import { playersOn } from "../../runner/thread/players.js";
import type { ThreadContext } from "../../runner/thread/thread.js";
import { readTips, readTipsAndPar, type TipsFile, tipsFileOf } from "../../tips/file.js";
import { vocabularyOf } from "../../tips/vocabulary.js";

/** The first of the `samples` was played without tips. */
type TipSearch = { samples: SampledGames[]; seats: number; most: number; start: TipsFile };
type MeasuredTips = { tips: TipsFile; ledger: Ledger; name: string; subject: string; seats: number };

/** The best tips for some sampled games, starting from those of an earlier search. */
export async function search({ samples, seats, most, start }: TipSearch, thread: ThreadContext): Promise<TipsFile> {
  const { turnsInSampled } = await import("../../coach/analysis-games.js");
  const { sampleOf } = await import("../../coach/tips/sample.js");
  const { findTips } = await import("../../coach/tips/search.js");
  return playersOn(thread).playing([], ({ game, judge }) => {
    const [plain, ...tipped] = samples.map(({ games }) =>
      games.flatMap((numbers) => turnsInSampled(game, seats, numbers)),
    );
    const { tips, par } = readTipsAndPar(start, game);
    const sample = sampleOf(game, judge as Judge, plain, tipped.flat(), vocabularyOf(game, "bots", par));
    return tipsFileOf(game, findTips(sample, objectiveOf(game, seats), most, tips));
  });
}

export async function list(
  { tips, ledger, name, subject, seats }: MeasuredTips,
  thread: ThreadContext,
): Promise<TipList> {
  const { listTips, tipCaveats } = await import("../../coach/tips/listing.js");
  return playersOn(thread).playing([], ({ game, judge }) => ({
    tips: listTips(readTips(tips, game), ledger, { game, judge: judge as Judge, subject, words: TERMINAL_FORMAT }),
    caveats: tipCaveats(name, ledger, newBoard(game, seats), judge as Judge, ledger.costs[0]),
  }));
}
