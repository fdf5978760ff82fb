import { placed } from "../../base/errors.js";
import { pacer } from "../../base/progress.js";
import { MOST_DECISIONS, type Review, Reviewer } from "../../coach/review.js";
import { Judge } from "../../equity/judge.js";
import type { Game } from "../../games/game.js";
import { type RecordedGame, readRecord } from "../../games/read-record.js";
import type { WorkOptions } from "../../runs/request.js";
import { decodeText } from "../../text/json.js";
import { formatCount } from "../../text/numbers.js";
import { mainPreparation } from "../pool/preparation.js";
import { readInput } from "../store/files.js";

const MOST_MEGABYTES = 256;

/** The games in a record file. Every line is checked before any is returned. */
export async function loadRecord(
  path: string,
  work: WorkOptions,
  onCut: (line: number) => void,
): Promise<RecordedGame[]> {
  const text = decodeText(readInput("record", path, MOST_MEGABYTES));
  const games: RecordedGame[] = [];
  const pause = pacer(work);
  try {
    for await (const game of readRecord(text, onCut)) {
      games.push(game);
      await pause();
    }
  } catch (error) {
    throw placed(path, error);
  }
  return games;
}

export async function reviewGames(
  games: readonly RecordedGame[],
  work: WorkOptions,
  weights?: string,
): Promise<Review> {
  const judges = new Map<Game, Judge>();
  const reviewer = new Reviewer();
  const pause = pacer(work);
  for (const recorded of games) {
    const judge = judges.get(recorded.game) ?? (await Judge.prepare(mainPreparation(recorded.game, work), weights));
    judges.set(recorded.game, judge);
    reviewer.add(recorded, judge);
    work.onProgress?.({ unit: "games", done: reviewer.games, total: games.length });
    await pause();
  }
  if (reviewer.rows > MOST_DECISIONS) {
    work.onNote?.(
      `decisions lists the ${formatCount(MOST_DECISIONS)} costliest of ${formatCount(reviewer.rows)}. The sums count them all.`,
    );
  }
  return reviewer.review();
}
