import { InputError, option, placed, quote, within, words } from "../../base/errors.js";
import { type ProgressOptions, pacer } from "../../base/progress.js";
import { type Kind, kindsIn, reviewGames } from "../../coach/review.js";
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

export async function reviewFile({ file, ...options }: ReviewOptions): Promise<Reported<Review> & { kinds: Kind[] }> {
  if (typeof file !== "string")
    throw new InputError(words`${option("file")} must be the path of a record, not ${quote(file)}.`);
  const { onNote, weights } = options;
  const games = await loadRecord(file, options, (line) =>
    onNote?.(`${file} breaks off in line ${line}, and is reviewed up to there.`),
  );
  const kinds = within(file, () => kindsIn(games));
  const [{ game }] = kinds;
  const asked = options.game === undefined ? undefined : await loadGame(options.game);
  const rules = readRules(eitherOf(options, "rules", "rule"));
  const other = kinds.find(({ game: own }) => own.id !== (asked ?? own).id || !sameGame(withRules(own, rules), own));
  if (other)
    throw new InputError(
      words`${file} has ${titleOf(other.game)}, and is reviewed as that. Leave out ${option("game")} and ${option("rule")}.`,
    );
  const cutShort = games.filter(({ ended }) => !ended).length;
  if (cutShort > 0)
    onNote?.(
      `${cutShort === 1 ? "A game is" : `${cutShort} games are`} not finished, so the result is the equity where the record stops.`,
    );
  const compute = (): Promise<Review> =>
    reviewGames(games, (own) => Judge.prepare(mainPreparation(own, options), weights), options);
  // The record says what was played, and one of several kinds would refuse the flags of any one.
  const args = ["review", file];
  const job = { game, gameFlags: {}, args, names: ["decisions", "players", "leaks"], inputs: [file], compute };
  return { ...(await reportOnce(options, job)), kinds };
}
