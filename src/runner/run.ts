import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Tally } from "../arena/tally.js";
import { parseSeed } from "../dice/generator.js";
import { type Game, gameOf, specOf } from "../games/game.js";
import { InputError, Interrupted, RunError } from "../input/errors.js";
import { checkOptionNames } from "../input/names.js";
import type { AnyReports, Result, RunInfo } from "../report/rows.js";
import { openVenue } from "./crews.js";
import { enlist } from "./enlist.js";
import { parseEntrants } from "./entrants.js";
import { absolute, writeWhole } from "./files.js";
import { loadGame, type RuleOption } from "./load-game.js";
import { type Plan, playPlan } from "./play-plan.js";
import { type Pool, withPool } from "./pool.js";
import { reportFiles, writeReports } from "./report-folder.js";
import { type FolderOptions, RunFolder } from "./run-folder.js";
import { commandLine, gameFlags, runInfo } from "./run-info.js";
import { checkSources, loadRun, type Request, type SavedRun } from "./saved-run.js";
import { timeoutOf, type WorkOptions, workerCount } from "./work.js";
import type { Field } from "./worker/roster.js";

/** The options that `simulate`, `tournament` and `match` share. */
export interface RunOptions extends WorkOptions, FolderOptions {
  /** Built-ins' names, paths of files, or `exec:` commands, with their options. */
  strategies?: readonly string[];
  /** A built-in game's id, or the path of a scorecard file. */
  game?: string;
  rules?: RuleOption;
  /** The same as `rules`, named as the flag is. */
  rule?: RuleOption;
  seed?: string | number;
  /** The URL of a Redis server, to have `caddie worker` processes play the chunks. */
  redis?: string;
}

/** What sets one kind of run apart. Data flows one way: options → settings → a plan → tallies → reports. */
export interface RunKind<Options extends RunOptions, Settings, Reports extends AnyReports> {
  command: Request<Settings>["command"];
  optionNames: readonly string[];
  singleHole: boolean;
  /** Checks the options. `strategies` are all the entrants; `words` and `flags` repeat the command. */
  read(
    game: Game,
    options: Options,
  ): {
    settings: Settings;
    strategies: readonly string[];
    words: readonly string[];
    flags: Parameters<typeof commandLine>[1];
  };
  reportNames(game: Game, settings: Settings): string[];
  /** The headers of reports that may be empty. */
  columns?: Record<string, string[]>;
  plan(pool: Pool, field: Field, request: Request<Settings>): Promise<PlannedRun<Reports>>;
}

export interface PlannedRun<Reports> extends Plan {
  reports(tallies: readonly Tally[]): Reports;
  rate(tallies: readonly Tally[], seconds: number): Partial<RunInfo>;
  page(run: RunInfo, reports: Reports, tallies: readonly Tally[]): Promise<string>;
}

const HOW_TO_WORK = [
  "workers",
  "timeout",
  "signal",
  "onProgress",
  "onNote",
  "force",
  "resume",
  "out",
  "outUnder",
  "redis",
];
const WHAT_TO_RUN = ["strategies", "game", "rules", "rule", "seed"];
const PAGE = "report.html";
const SAVE_EVERY_MS = 250;

function givenOptions(options: RunOptions): Record<string, unknown> {
  const given = ([name, value]: [string, unknown]): boolean =>
    !HOW_TO_WORK.includes(name) && value !== undefined && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(options).filter(given));
}

async function begin<O extends RunOptions, S>(
  kind: RunKind<O, S, AnyReports>,
  options: O & { record?: string },
): Promise<SavedRun<S>> {
  const game = await loadGame(options.game, options.rules ?? options.rule);
  const seed = parseSeed(options.seed);
  const { settings, strategies, words, flags } = kind.read(game, options);
  const request: Request<S> = {
    command: kind.command,
    game: specOf(game),
    seed,
    entrants: parseEntrants(strategies),
    settings,
    record: options.record === undefined ? undefined : absolute(options.record),
    commandLine: commandLine([kind.command, ...words], { ...gameFlags(game, options.game), ...flags, seed }),
  };
  const state = {
    id: randomUUID(),
    nextChunk: 0,
    tallies: [],
    faultsShown: strategies.map(() => 0),
    recordBytes: 0,
    seconds: 0,
  };
  return { request, given: givenOptions(options), sources: [], state };
}

function resume<S>(command: string, folder: string, options: RunOptions): SavedRun<S> {
  const run = loadRun<S>(absolute(folder));
  if (run.request.command !== command) {
    throw new InputError(
      `That is a ${run.request.command} run. Finish it with: ${commandLine([run.request.command], { resume: folder })}`,
    );
  }
  const differs = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(run.given[name]);
  const changed = Object.entries(givenOptions(options)).find(differs)?.[0];
  if (changed || absolute(options.out ?? folder) !== absolute(folder)) {
    throw new InputError(
      `A resumed run keeps its ${changed ?? "folder"}. Give only --resume and, if you like, --workers, --timeout, --redis or --json.`,
    );
  }
  checkSources(run.sources);
  return run;
}

/** Runs, or finishes, a run of any kind. */
export async function execute<O extends RunOptions, S, R extends AnyReports>(
  kind: RunKind<O, S, R>,
  options: O,
): Promise<Result<R>> {
  const started = performance.now();
  checkOptionNames(options, [...WHAT_TO_RUN, ...kind.optionNames, ...HOW_TO_WORK]);
  if (options.strategies !== undefined && !Array.isArray(options.strategies)) {
    throw new InputError('strategies must be a list, such as ["greedy", "./bot.ts"].');
  }
  const workers = workerCount(options);
  timeoutOf(options);
  const run =
    options.resume === undefined ? await begin(kind, options) : resume<S>(kind.command, options.resume, options);
  const { request, state } = run;
  const game = gameOf(request.game);
  const folder = new RunFolder(run, [...reportFiles(kind.reportNames(game, request.settings)), PAGE], options);
  const secondsBefore = state.seconds;
  const clock = (): number => {
    state.seconds = secondsBefore + (performance.now() - started) / 1000;
    return state.seconds;
  };
  try {
    const venue = await openVenue(options.redis, options);
    const plan = await withPool(options, async (pool) => {
      const enlisted = await enlist(pool, game, request.entrants, kind.singleHole, options);
      const plan = await kind.plan(pool, enlisted.field, request);
      run.sources = enlisted.sources.flat();
      folder.begin();
      const crew = venue.hire(pool, enlisted, request.seed, state.id);
      const saving = setInterval(() => {
        try {
          clock();
          folder.save();
        } catch (error) {
          pool.fail(error as Error);
        }
      }, SAVE_EVERY_MS);
      await playPlan(plan, crew, state, { ...options, names: enlisted.field.names, record: folder.record }).finally(
        () => clearInterval(saving),
      );
      return plan;
    }).finally(venue.leave);
    const tallies = state.tallies as Tally[];
    const reports = plan.reports(tallies);
    const info = {
      ...runInfo(game, request.commandLine, clock(), request.seed, workers),
      ...plan.rate(tallies, state.seconds),
    };
    if (folder.path) {
      writeWhole(join(folder.path, PAGE), await plan.page(info, reports, tallies));
      writeReports(folder.path, reports, info, kind.columns);
    }
    folder.record?.publish();
    folder.tidy();
    return { ...reports, run: { ...info, ...(folder.path && { out: folder.path }) } };
  } catch (error) {
    clock();
    if (folder.abandon(error instanceof Interrupted) && (error instanceof Interrupted || error instanceof RunError)) {
      const flags = {
        resume: folder.path,
        force: options.force && request.record !== undefined,
        redis: options.redis && "URL",
      };
      error.message += `\nFinish the run with: ${commandLine([kind.command], flags)}`;
    }
    throw error;
  }
}
