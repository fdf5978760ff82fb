import { InputError, option, words } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { formatEntrant } from "../../bots/entrant.js";
import { objectiveOf } from "../../games/game.js";
import { checkRow, holeRows } from "../../report/game-reports.js";
import type { PageHeader } from "../../report/html-page.js";
import { PAGE } from "../../report/rows.js";
import { paint } from "../../terminal/paint.js";
import { countColumn, table, textColumn, withInterval, wrap } from "../../terminal/table.js";
import { isObject } from "../../text/json.js";
import { shellWord } from "../../text/shell.js";
import { defineCommand } from "../shared/command.js";
import { gameCount, luckSwitch, RUN_OPTIONS, TABLE_OPTIONS } from "../shared/common-options.js";
import { seatsForTwo } from "../shared/games.js";
import { adjustingPays } from "../shared/luck-rule.js";
import { resumableRun } from "../shared/resumable-run.js";
import type { RunContext, RunFindings, RunPlan } from "../shared/run-plan.js";
import { positional, text, textList } from "../shared/schema.js";
import { readRanges } from "./ranges.js";
import { chosenRow, TUNE_ENDS, type TuneReports, tuneSentence } from "./reports.js";
import { divideBudget, search } from "./search.js";

/** Ranges as `name=low..high` texts, or as an object such as `{ risk: "0..2" }`. */
function readRangeTexts(given: string | readonly string[] | Record<string, string>): string[] {
  return isObject(given) ? Object.entries(given).map((entry) => entry.join("=")) : [given].flat().map(String);
}

const OPTIONS = {
  strategies: { ...positional("[strategy]", textList, "the strategy to tune"), alias: "strategy" as const },
  option: {
    ...textList("<name=low..high[:step]>", "an option and its range"),
    read: readRangeTexts,
    alias: "options" as const,
  },
  against: text("<strategy>", "the opponent (default: the strategy at its starting values)"),
  games: gameCount("the whole budget, the final check included", 100_000),
  adjustLuck: luckSwitch("where it saves time"),
  ...TABLE_OPTIONS,
  players: { ...TABLE_OPTIONS.players, help: "with 1, tune for the card played alone (default: 2)" },
  ...RUN_OPTIONS,
};

function planTuning({
  game,
  options,
  strategies,
  parse,
}: RunContext<typeof OPTIONS>): RunPlan<RunFindings<TuneReports>> {
  const seats = seatsForTwo(game, options);
  if (strategies.length !== 1)
    throw new InputError(
      words`tune takes one strategy, not ${strategies.length}. Its opponent goes in ${option("against")}.`,
    );
  const [entrant] = strategies;
  const tuned = readRanges(options.option ?? [], entrant);
  const budget = divideBudget(options.games, tuned.length, seats);
  const startValues = Object.fromEntries(tuned.map(({ name, start }) => [name, start]));
  const start = {
    ...entrant,
    options: { ...entrant.options, ...startValues },
    text: formatEntrant(entrant, startValues),
  };
  const entrants = seats === 1 ? [start] : [start, options.against === undefined ? start : parse(options.against)];
  const adjustLuck = options.adjustLuck ?? adjustingPays(game, entrants);
  return {
    lineup: { entrants, judged: adjustLuck },
    names: ["best", "check", "steps", PAGE],
    chosen: { adjustLuck },
    async play(runner) {
      const { path, checks } = await search(runner, { entrants: range(seats), seats }, tuned, budget, options);
      const ends = [path[0].values, path[budget.rounds].values];
      const check = checks.map((tally, end) => checkRow(game, formatEntrant(entrant, ends[end]), tally));
      const chosen = ends[check.indexOf(chosenRow(check))];
      const reports = {
        best: tuned.map(({ name, start }) => ({ option: name, start, value: chosen[name] })),
        check,
        steps: path.flatMap(({ games, values }) =>
          tuned.map(({ name }) => ({ games, option: name, value: values[name] })),
        ),
      };
      const summary = tuneSentence(check);
      const holes = checks.flatMap((tally, end) => holeRows(game, TUNE_ENDS[end], entrants[1]?.text ?? null, tally));
      const page = async (head: PageHeader): Promise<string> =>
        (await import("./page.js")).tunePage(head, reports, tuned, holes, objectiveOf(game, seats).inPoints);
      return { reports, summary, page };
    },
  };
}

export default defineCommand({
  name: "tune",
  summary: "search for the best values of a strategy's numeric options",
  examples: ["tune my-bot.ts --option guess=5..30:1 --against hole-targeting"],
  options: OPTIONS,
  run: (call) => resumableRun(call, planTuning),
  print: ({ result: { best, check }, summary }) => [
    table(best, [
      textColumn("option"),
      { head: "start", cell: (row) => String(row.start) },
      { head: "best", cell: (row) => String(row.value) },
    ]),
    table(check, [textColumn("strategy", "on fresh dice"), countColumn("games"), ...withInterval("score", "score", 4)]),
    paint.bold(wrap(summary)),
  ],
  lastLine: ({ result }) => shellWord(chosenRow(result.check).strategy),
});
