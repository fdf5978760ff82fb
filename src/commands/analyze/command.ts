import { InputError, option, words } from "../../base/errors.js";
import { range, unique } from "../../base/lists.js";
import { withRanks } from "../../coach/export-lines.js";
import { type ChunkGrades, type GradedChunk, LEDGERS } from "../../coach/grading.js";
import { addSet, discoverySetCount, habitOf, newLedger } from "../../coach/habits/ledger.js";
import { USUAL_HABITS } from "../../coach/habits/listing.js";
import { pathFrom } from "../../files/files.js";
import { gameOf, seatsFor, specOf } from "../../games/game.js";
import { PAGE } from "../../report/rows.js";
import type { Job } from "../../runner/job.js";
import type { Runner } from "../../runner/runner.js";
import { addTally } from "../../stats/tally.js";
import { shownHabits } from "../../terminal/habit-text.js";
import { commandLine } from "../../text/shell.js";
import { defineCommand } from "../shared/command.js";
import {
  gameCount,
  HABITS_OPTION,
  RUN_OPTIONS,
  STRATEGY_LIST,
  TABLE_OPTIONS,
  WEIGHTS_OPTION,
} from "../shared/common-options.js";
import { gameJob, setsFor } from "../shared/games.js";
import { resumableRun } from "../shared/resumable-run.js";
import type { RunContext, RunFindings, RunPlan } from "../shared/run-plan.js";
import { text } from "../shared/schema.js";
import { type AnalysisView, caseFiles, caseNames } from "./cases.js";
import { analysisText } from "./print.js";
import {
  ANALYSIS_COLUMNS,
  type Analysed,
  type Analysis,
  type AnalysisReports,
  analysisReports,
  analysisSummary,
  caveatsOf,
  type Grades,
  type HabitRow,
} from "./reports.js";

const OPTIONS = {
  ...STRATEGY_LIST,
  games: gameCount("for each strategy", 1000),
  against: text("<strategy>", "who fills the other seats (default: expectimax)"),
  ...HABITS_OPTION,
  baseline: text("<strategy>", "an earlier version: also say which habits the change mended, and which it brought"),
  export: {
    ...text("<file>", "write each decision, with every option's equity, as JSON lines"),
    role: "output" as const,
  },
  ...WEIGHTS_OPTION,
  ...TABLE_OPTIONS,
  ...RUN_OPTIONS,
};

/** The graded strategy's turns in a chunk. With more, what is made for them would outlive the young heap, and memory would swell. */
const CHUNK_TURNS = 128;

/** Plays each graded entrant's games, and enters its decisions in ledgers. The habits are chosen part of the way through. */
async function grade(
  runner: Runner,
  graded: number,
  games: Omit<GradedChunk, "kind" | "cell">,
  seats: number,
): Promise<Grades[]> {
  const game = gameOf(runner.lineup.game);
  const { against, baseline, choosing } = games.grading;
  const add = (total: Grades | undefined, more: ChunkGrades): Grades => {
    const { ledgers = { own: newLedger(choosing), mended: newLedger(choosing), brought: newLedger(choosing) } } =
      total ?? {};
    for (const set of more.sets) for (const name of LEDGERS) addSet(ledgers[name], game, set[name]);
    return { counts: addTally(total?.counts, more.counts), ledgers };
  };
  const jobs = range(graded).map((entrant): Job<Grades> => {
    const cell = { entrants: unique([entrant, against ?? entrant, baseline ?? entrant]), seats };
    const { whole, step, joinSeconds } = gameJob(
      runner.lineup,
      { cell, ...games },
      Math.ceil(CHUNK_TURNS / (seats * game.turnsPerSeat)),
    );
    return { whole, step, joinSeconds, add };
  });
  return (await runner.play(jobs)).map(({ tally }) => tally);
}

function planAnalysis({
  game,
  options,
  strategies,
  parse,
  folder,
}: RunContext<typeof OPTIONS>): RunPlan<RunFindings<AnalysisReports> & { view: AnalysisView }> {
  const { weights, habits: most = USUAL_HABITS } = options;
  if (strategies.length === 0) throw new InputError("Name a strategy to analyse, as in: caddie analyze my-bot.ts");
  if (options.export === "-")
    throw new InputError(
      words`${option("export")} needs a file, since its lines are finished only when the run is. Name one.`,
    );
  if (weights !== undefined && options.redis !== undefined)
    throw new InputError(
      words`Workers on a queue judge by the shipped weights. Leave out ${option("weights")} or ${option("redis")}.`,
    );
  const seats = seatsFor(game, options);
  const sets = setsFor(options, seats);
  const entrants = [...strategies];
  const enter = (strategy?: string): number | undefined =>
    strategy === undefined ? undefined : entrants.push(parse(strategy)) - 1;
  const [against, baseline] = [
    enter(seats > 1 ? (options.against ?? "expectimax") : undefined),
    enter(options.baseline),
  ];
  const grading = { against, baseline, choosing: discoverySetCount(sets, seats * game.turnsPerSeat) };
  const games = { firstSet: 0, sets, recorded: options.export === undefined ? 0 : sets * seats, grading };
  return {
    lineup: { entrants, judged: true, weights: weights && pathFrom(folder, weights) },
    names: [
      "grades",
      "habits",
      "leaks",
      ...(baseline === undefined ? [] : ["changes"]),
      PAGE,
      ...caseNames(strategies.length, most),
    ],
    recordOption: "export",
    async play(runner) {
      const { names } = runner.lineup;
      const withHabits = async ({ counts, ledgers }: Grades, entrant: number): Promise<Analysed> => {
        const listing = { name: names[entrant], seats, most, exact: counts.inexact === 0 };
        const [own, mended, brought] = await Promise.all(
          LEDGERS.map((name) =>
            runner.pool.run("play.habits", {
              ...listing,
              ledger: ledgers[name],
              subject: name === "mended" ? "the baseline" : "it",
            }),
          ),
        );
        return { counts, ledgers, strategy: names[entrant], listed: { own, mended, brought } };
      };
      const analysed = await Promise.all((await grade(runner, strategies.length, games, seats)).map(withHabits));
      const found: Analysis = {
        game,
        seats,
        games: sets * seats,
        most,
        baseline: names[baseline ?? -1],
        strategies: analysed,
      };
      const rankOf = (entrant: number, facts: string): number | undefined => {
        const { ledgers, listed } = analysed[entrant];
        const index = habitOf(ledgers.own.habits, facts);
        return listed.own.habits.find(({ indices }) => indices.includes(index))?.row.rank;
      };
      const commandsFor = (row: HabitRow, position: string): string[] => {
        const { text, script, access } = entrants[(row.cost < 0 ? baseline : undefined) ?? names.indexOf(row.strategy)];
        const card = typeof specOf(game).source === "string" ? undefined : (options.game as string);
        const flags = { game: card, position, ...(script && { python: options.python, sandbox: options.sandbox }) };
        // A file that is named runs with the user's rights, so no command names a stranger's.
        if (access === "confined") return [commandLine(["advise"], { game: card, position, weights })];
        return [commandLine(["advise"], { ...flags, strategy: text, weights }), commandLine(["check", text], flags)];
      };
      const view = { game, seats, folder, commandsFor };
      const reports = analysisReports(found);
      const summary = analysisSummary(found, reports);
      return {
        reports,
        summary,
        view,
        columns: ANALYSIS_COLUMNS,
        facts: { caveats: caveatsOf(found, reports) },
        files: caseFiles(reports),
        finishLines: (lines) => withRanks(lines, rankOf),
        page: async (head) => (await import("./page.js")).analysisPage(head, reports, view),
      };
    },
  };
}

export default defineCommand({
  name: "analyze",
  summary: "say why a bot loses: its grade, and the habits that cost it most",
  examples: [
    "analyze ./my-bot.ts",
    "analyze ./new.ts --baseline ./old.ts",
    "analyze greedy --game yahtzee --players 1",
  ],
  options: OPTIONS,
  run: (call) => resumableRun(call, planAnalysis),
  print: ({ result, view, summary }, options) => analysisText(result, view, summary, shownHabits(options)),
});
