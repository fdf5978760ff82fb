import { withContext } from "../../base/errors.js";
import { HABIT_COLUMNS } from "../../coach/habits/listing.js";
import { type GameGroup, groupGames, reviewGames } from "../../coach/review.js";
import type { Review } from "../../coach/review-rows.js";
import { Judge } from "../../equity/judge.js";
import { checkRecordedGames, loadRecord } from "../../files/load-record.js";
import type { Game } from "../../games/game.js";
import type { Result } from "../../report/rows.js";
import { mainPreparation } from "../../runner/pool/preparation.js";
import { caveatText, shownHabits } from "../../terminal/habit-text.js";
import { commandLine } from "../../text/shell.js";
import { type Call, defineCommand } from "../shared/command.js";
import { HABITS_OPTION, REPORT_OPTIONS, WEIGHTS_OPTION, WORKERS_OPTION } from "../shared/common-options.js";
import type { Findings } from "../shared/report-folder.js";
import { reportOnce } from "../shared/report-once.js";
import { positional, text } from "../shared/schema.js";
import { reviewText } from "./print.js";

const OPTIONS = {
  file: positional("<file>", text, "a record or a saved game"),
  ...HABITS_OPTION,
  ...WEIGHTS_OPTION,
  ...REPORT_OPTIONS,
  ...WORKERS_OPTION,
};

async function reviewFile(call: Call<typeof OPTIONS>): Promise<{ result: Result<Review>; kinds: GameGroup[] }> {
  const { options } = call;
  const { file, onNote, weights } = options;
  const games = await loadRecord(file, options, (line) =>
    onNote?.(`${file} breaks off in line ${line}, and is reviewed up to there.`),
  );
  const kinds = withContext(file, () => groupGames(games));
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
  const compute = async (): Promise<Findings<Review>> => {
    const prepare = (own: Game): Promise<Judge> => Judge.prepare(mainPreparation(own, options), weights);
    const { caveats, ...reports } = await reviewGames(games, prepare, options);
    return { reports, facts: { caveats }, columns: { habits: ["player", ...HABIT_COLUMNS, "kind"] } };
  };
  const names = ["decisions", "players", "leaks", "habits"];
  return { ...(await reportOnce(call, { game, fromRecord: true, names, inputs: [file, weights], compute })), kinds };
}

export default defineCommand({
  name: "review",
  summary: "go through a record: each decision's cost, each throw's luck, and each player's habits",
  examples: ["review game.jsonl"],
  options: OPTIONS,
  run: reviewFile,
  print: ({ result, kinds }, options) => [
    ...reviewText(result, kinds, shownHabits(options)),
    caveatText(result.run),
    `To open a decision: ${commandLine(["advise"], { record: options.file, at: "GAME:TURN:STEP", weights: options.weights })}`,
  ],
});
