import { type GameGroup, groupGames } from "../../coach/game-groups.js";
import { type ReviewWork, reviewGames } from "../../coach/review.js";
import type { Review } from "../../coach/review-rows.js";
import { HABIT_COLUMNS } from "../../coach/tips/listing.js";
import { Judge } from "../../equity/judge.js";
import { absolute } from "../../files/files.js";
import { checkRecordedGames, openRecord } from "../../files/load-record.js";
import type { Game } from "../../games/game.js";
import type { Result } from "../../report/rows.js";
import { mainPreparation, withLineup } from "../../runner/pool/preparation.js";
import { caveatText, shownTips } from "../../terminal/tip-text.js";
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

/** The headers of the reports that can be empty. */
const COLUMNS = {
  decisions: "game turn player stage step dice choice best equity cost luck exact hole drift kind position".split(" "),
  leaks: ["player", "hole", "stage", "step", "decisions", "cost", "kind"],
  habits: ["player", ...HABIT_COLUMNS.toSpliced(-1, 0, "kind")],
};

async function reviewFile(call: Call<typeof OPTIONS>): Promise<{ result: Result<Review>; kinds: GameGroup[] }> {
  const { options } = call;
  const { file, onNote, weights } = options;
  const texts = openRecord(file);
  const kinds = groupGames(texts());
  const [{ game }] = kinds;
  await checkRecordedGames(
    file,
    kinds.map(({ game: own }) => own),
    options,
    "reviewed",
  );
  const withThreads: ReviewWork["withThreads"] = (own, work) => {
    const lineup = { game: own, entrants: [], judged: true, weights: weights && absolute(weights) };
    // The judge has been prepared here already, and has said all that it has to.
    return withLineup({ ...options, onNote: undefined }, lineup, (pool) =>
      work({
        together: 2 * pool.work.workers,
        review: (batch) => pool.run("play.review", batch),
        findTips: (player) => pool.run("play.playerTips", player),
      }),
    );
  };
  const compute = async (): Promise<Findings<Review>> => {
    const prepare = (own: Game): Promise<Judge> => Judge.prepare(mainPreparation(own, options), weights);
    const { caveats, unfinished, cutAt, ...reports } = await reviewGames(texts, kinds, prepare, {
      ...options,
      withThreads,
    });
    if (cutAt) onNote?.(`${file} breaks off in line ${cutAt}, and is reviewed up to there.`);
    if (unfinished > 0)
      onNote?.(
        `${unfinished === 1 ? "A game is" : `${unfinished} games are`} not finished, so the result is the equity where the record stops.`,
      );
    return { reports, facts: { caveats }, columns: COLUMNS };
  };
  const names = ["decisions", "players", "leaks", "habits"];
  return { ...(await reportOnce(call, { game, chosen: {}, names, inputs: [file, weights], compute })), kinds };
}

export default defineCommand({
  name: "review",
  summary: "go through a record: each decision's cost, each throw's luck, and tips for each player",
  examples: ["review game.jsonl"],
  options: OPTIONS,
  run: reviewFile,
  print: ({ result, kinds }, options) => [
    ...reviewText(result, kinds, shownTips(options)),
    caveatText(result.run),
    `To open a decision: ${commandLine(["advise"], { record: options.file, at: "GAME:TURN:STEP", weights: options.weights })}`,
  ],
});
