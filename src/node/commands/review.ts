import { InputError, option, quote, within, words } from "../../base/errors.js";
import { HABIT_COLUMNS, readHabits } from "../../coach/habits/listing.js";
import { type Kind, kindsIn, reviewGames } from "../../coach/review.js";
import type { Review } from "../../coach/review-rows.js";
import { Judge } from "../../equity/judge.js";
import type { Game } from "../../games/game.js";
import type { RunInfo } from "../../report/rows.js";
import { mainPreparation } from "../pool/preparation.js";
import { type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";
import { checkRecordedGames, loadRecord } from "../store/load-record.js";

export interface ReviewOptions extends Omit<ReportOptions, "seed" | "timeout" | "startup"> {
  /** The path of a record or a saved game. */
  file: string;
  /** The path of a file from `caddie train`, to judge by. */
  weights?: string;
  /** How many habits to list for each player. The default is 5. */
  habits?: number | string;
}

export async function reviewFile({ file, ...options }: ReviewOptions): Promise<Reported<Review> & { kinds: Kind[] }> {
  if (typeof file !== "string")
    throw new InputError(words`${option("file")} must be the path of a record, not ${quote(file)}.`);
  const { onNote, weights } = options;
  const habits = readHabits(options.habits);
  const games = await loadRecord(file, options, (line) =>
    onNote?.(`${file} breaks off in line ${line}, and is reviewed up to there.`),
  );
  const kinds = within(file, () => kindsIn(games));
  const [{ game }] = kinds;
  await checkRecordedGames(
    file,
    kinds.map(({ game: own }) => own),
    options,
    "reviewed",
  );
  const cutShort = games.filter(({ ended }) => !ended).length;
  if (cutShort > 0)
    onNote?.(
      `${cutShort === 1 ? "A game is" : `${cutShort} games are`} not finished, so the result is the equity where the record stops.`,
    );
  const compute = async (run: Partial<RunInfo>): Promise<Review> => {
    const prepare = (own: Game): Promise<Judge> => Judge.prepare(mainPreparation(own, options), weights);
    const { caveats, ...review } = await reviewGames(games, prepare, { ...options, habits });
    run.caveats = caveats;
    return review;
  };
  // The record says what was played, and one of several kinds would refuse the flags of any one.
  const args = ["review", file];
  const job = {
    game,
    gameFlags: {},
    args,
    names: ["decisions", "players", "leaks", "habits"],
    columns: { habits: ["player", ...HABIT_COLUMNS, "kind"] },
    inputs: [file],
    compute,
  };
  return { ...(await reportOnce(options, job)), kinds };
}
