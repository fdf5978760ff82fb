import { InputError, option, placed, quote, words } from "../../base/errors.js";
import { type ProgressOptions, pacer } from "../../base/progress.js";
import { reviewGames } from "../../coach/review.js";
import type { Review } from "../../coach/review-rows.js";
import { Judge } from "../../equity/judge.js";
import { sameGame, titleOf, withRules } from "../../games/game.js";
import { gamesIn, type RecordedGame } from "../../games/read-record.js";
import { decodeText } from "../../text/json.js";
import { eitherOf } from "../../text/names.js";
import { mainPreparation } from "../pool/preparation.js";
import { type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";
import { MOST_FILE_MEGABYTES, readInput } from "../store/files.js";
import { loadGame, readRules } from "../store/load-game.js";

export interface ReviewOptions extends Omit<ReportOptions, "seed" | "timeout" | "startup"> {
  /** The path of a record or a saved game. */
  file: string;
  /** The path of a file from `caddie train`, to judge by. */
  weights?: string;
}

/** The games in a record file. Every line is checked before any is returned. */
export async function loadRecord(
  path: string,
  work: ProgressOptions,
  onCut: (line: number) => void,
): Promise<RecordedGame[]> {
  const text = decodeText(readInput("record", path, MOST_FILE_MEGABYTES));
  const games: RecordedGame[] = [];
  const pause = pacer(work);
  try {
    for (const game of gamesIn(text, onCut)) {
      games.push(game);
      await pause();
    }
  } catch (error) {
    throw placed(path, error);
  }
  return games;
}

export async function reviewFile({
  file,
  ...options
}: ReviewOptions): Promise<Reported<Review> & { games: RecordedGame[] }> {
  if (typeof file !== "string")
    throw new InputError(words`${option("file")} must be the path of a record, not ${quote(file)}.`);
  const { onNote, weights } = options;
  const games = await loadRecord(file, options, (line) =>
    onNote?.(`${file} breaks off in line ${line}, and is reviewed up to there.`),
  );
  const [{ game }] = games;
  const asked = options.game === undefined ? game : await loadGame(options.game);
  if (asked.id !== game.id || !sameGame(withRules(game, readRules(eitherOf(options, "rules", "rule"))), game))
    throw new InputError(
      words`${file} is of ${titleOf(game)}, and is reviewed as that. Leave out ${option("game")} and ${option("rule")}.`,
    );
  const cutShort = games.filter(({ ended }) => !ended).length;
  if (cutShort > 0)
    onNote?.(
      `${cutShort === 1 ? "A game is" : `${cutShort} games are`} not finished, so the result is the equity where the record stops.`,
    );
  const compute = (): Promise<Review> =>
    reviewGames(games, (own) => Judge.prepare(mainPreparation(own, options), weights), options);
  return {
    ...(await reportOnce(options, { game, args: ["review", file], names: ["decisions", "players", "leaks"], compute })),
    games,
  };
}
