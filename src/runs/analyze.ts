import { InputError, option, words } from "../base/errors.js";
import { range, unique } from "../base/lists.js";
import { withRanks } from "../coach/export-lines.js";
import { type ChunkGrades, type GradedChunk, LEDGERS } from "../coach/grading.js";
import { addSet, choosingSets, habitOf, type Ledger, newLedger } from "../coach/habits/ledger.js";
import { readHabits } from "../coach/habits/listing.js";
import { type Game, gameOf, specOf, usualSeats } from "../games/game.js";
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
} from "../report/analysis-reports.js";
import { caseFiles, caseNames } from "../report/cases.js";
import type { RunInfo } from "../report/rows.js";
import { addTally } from "../stats/tally.js";
import { cellPlan, chunkSize, readSeats, readSets } from "./game-plan.js";
import type { Plan } from "./plan.js";
import { type RunOptions, type RunRequest, spell } from "./request.js";
import { commandLine, gameFlags } from "./run-info.js";
import type { LocalWork, RunKind } from "./run-kind.js";
import { playPlan } from "./schedule.js";

export interface AnalyzeOptions extends RunOptions {
  /** For each strategy. The default is 1,000. */
  games?: number | string;
  /** Who fills the other seats. The default is `expectimax`. */
  against?: string;
  /** Seats at a table: 2 to 10 in poker dice, or 1 to 6 on a card that is won on totals. The default is 2. */
  players?: number | string;
  /** How many habits, and how many changes, to list for each strategy. The default is 5. */
  habits?: number | string;
  /** An earlier version, to see which habits a change has mended and which it has brought. */
  baseline?: string;
  /** A file for a line of JSON about each decision. */
  export?: string;
  /** The path of a file from `caddie train`, to judge by. */
  weights?: string;
}

/** The entrants are the `graded` strategies, then the opponent and the baseline, where there are those. */
export type AnalysisSettings = {
  sets: number;
  seats: number;
  habits: number;
  graded: number;
  weights?: string;
  /** The path of the scorecard file, as it was typed. */
  card?: string;
} & Omit<GradedChunk["grading"], "choosing">;

/** The graded strategy's turns in a chunk. With more, what is made for them would outlive the young heap, and memory would swell. */
const CHUNK_TURNS = 128;

async function planOf({ settings, game: spec, record }: RunRequest<AnalysisSettings>, local: LocalWork): Promise<Plan> {
  const { sets, seats, graded, against, baseline } = settings;
  const game = gameOf(spec);
  const turns = seats * game.turnsPerSeat;
  const grading = { against, baseline, choosing: choosingSets(sets, turns) };
  const cells = range(graded).map((entrant) => ({
    entrants: unique([entrant, against ?? entrant, baseline ?? entrant]),
    seats,
  }));
  const size = await chunkSize(local, Math.ceil(CHUNK_TURNS / turns));
  const add = (total: Grades | null | undefined, more: ChunkGrades): Grades => {
    const ledger = (): Ledger => newLedger(grading.choosing);
    const { ledgers = { own: ledger(), mended: ledger(), brought: ledger() } } = total ?? {};
    for (const set of more.sets) for (const name of LEDGERS) addSet(ledgers[name], game, set[name]);
    return { counts: addTally(total?.counts, more.counts), ledgers };
  };
  return {
    ...cellPlan(cells, sets, size, { recorded: record ? sets * seats : 0, grading }),
    add: add as unknown as Plan["add"],
  };
}

/** The commands that open a case, given as JSON or as the path of its file. */
export function caseCommands(
  { settings, entrants }: RunRequest<AnalysisSettings>,
  run: RunInfo,
  row: HabitRow,
  position: string,
): string[] {
  const { card: game, weights, baseline } = settings;
  const entrant = row.cost < 0 ? baseline : run.entrants?.findIndex(({ strategy }) => strategy === row.strategy);
  const given = entrants[entrant ?? 0];
  // A `.py` file is spelled with the command that ran it.
  const strategy = given.script ? spell(given) : given.text;
  return [
    commandLine(["advise"], { game, position, strategy, weights }),
    commandLine(["check", strategy], { game, position }),
  ];
}

export const analysis: RunKind<AnalyzeOptions, AnalysisSettings, AnalysisReports> = {
  command: "analyze",
  optionNames: [
    "strategies",
    "redis",
    "maxTimeouts",
    "games",
    "against",
    "players",
    "habits",
    "baseline",
    "export",
    "weights",
  ],
  recordOption: "export",
  columns: ANALYSIS_COLUMNS,
  judged: true,
  reportNames: (_, { baseline }) => ["grades", "habits", "leaks", ...(baseline === undefined ? [] : ["changes"])],
  moreFiles: ({ graded, habits }) => caseNames(graded, habits),

  read(game: Game, options) {
    const { strategies: args = [], against, baseline, weights, players = usualSeats(game), games = 1000 } = options;
    if (args.length === 0) throw new InputError("Name a strategy to analyse, as in: caddie analyze my-bot.ts");
    const seats = readSeats(game, players, against);
    if (options.export === "-")
      throw new InputError(
        words`${option("export")} needs a file, since its lines are finished only when the run is. Name one.`,
      );
    const strategies = [...args];
    const enter = (strategy?: string): number | undefined =>
      strategy === undefined ? undefined : strategies.push(strategy) - 1;
    const others = { against: enter(seats > 1 ? (against ?? "expectimax") : undefined), baseline: enter(baseline) };
    const [sets, habits] = [readSets(games, seats, options), readHabits(options.habits)];
    const card = typeof specOf(game).source === "string" ? undefined : (gameFlags(game, options.game).game as string);
    const flags = {
      against,
      baseline,
      players: seats === 2 ? undefined : seats,
      games: sets * seats,
      habits: options.habits && habits,
      weights,
    };
    return {
      settings: { sets, seats, habits, graded: args.length, weights, card, ...others },
      strategies,
      args,
      flags,
    };
  },

  async start(request, state, local) {
    const { sets, seats, habits: most, graded, baseline } = request.settings;
    const { names } = local.lineup;
    const plan = await planOf(request, local);
    const game = gameOf(request.game);
    const found: Analysis = { game, seats, games: sets * seats, most, baseline: names[baseline ?? -1], strategies: [] };
    const analysed = async ({ counts, ledgers }: Grades, entrant: number): Promise<Analysed> => {
      const listing = { name: names[entrant], seats, most, exact: counts.inexact === 0 };
      const [own, mended, brought] = await Promise.all(
        LEDGERS.map((name) =>
          local.listHabits({ ...listing, ledger: ledgers[name], subject: name === "mended" ? "the baseline" : "it" }),
        ),
      );
      return { counts, ledgers, strategy: names[entrant], listed: { own, mended, brought } };
    };
    const rankOf = (entrant: number, facts: string): number | undefined => {
      const { ledgers, listed } = found.strategies[entrant];
      const index = habitOf(ledgers.own.habits, facts);
      return listed.own.habits.find(({ indices }) => indices.includes(index))?.row.rank;
    };
    return {
      plan,
      async play(playing) {
        await playPlan(plan, state, playing);
        found.strategies = await Promise.all((state.tallies as unknown as Grades[]).map(analysed));
      },
      finish() {
        const reports = analysisReports(found);
        const [summary, caveats] = [analysisSummary(found, reports), caveatsOf(found, reports)];
        return {
          reports,
          summary,
          rates: { gamesPerSecond: Math.round((graded * sets * seats) / state.seconds), caveats },
          files: caseFiles(reports),
          finishLines: (lines) => withRanks(lines, rankOf),
          page: (pages, run) =>
            pages.analysisPage({ title: game.name, summary, run }, reports, {
              game,
              seats,
              commandsFor: (row) => caseCommands(request, run, row, row.position),
            }),
        };
      },
    };
  },
};
