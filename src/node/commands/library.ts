// The commands, as the library offers them. Each resolves to what its command prints with `--json`.

import { PROGRESS_OPTIONS } from "../../base/progress.js";
import type { Review } from "../../coach/review-rows.js";
import type { CardId } from "../../games/game.js";
import type { AnalysisReports } from "../../report/analysis-reports.js";
import type { GameReports } from "../../report/game-reports.js";
import type { LeagueReports } from "../../report/league-reports.js";
import type { Result } from "../../report/rows.js";
import type { SolveReports } from "../../report/solve-reports.js";
import type { TuneReports } from "../../report/tune-reports.js";
import type { TurnReports } from "../../report/turn-reports.js";
import { type AnalyzeOptions, analysis } from "../../runs/analyze.js";
import type { LeagueOptions } from "../../runs/league/options.js";
import { type MatchOptions, type MatchReports, sequentialMatch } from "../../runs/match.js";
import { type SimulateOptions, simulation } from "../../runs/simulate.js";
import { roundRobin, type TournamentOptions } from "../../runs/tournament.js";
import { type TrainOptions, type TrainReports, training } from "../../runs/train.js";
import { type TuneOptions, tuning } from "../../runs/tune.js";
import { checkOptionNames } from "../../text/names.js";
import { execute } from "../run/execute.js";
import { type CheckOptions, type CheckReports, checkEntrant } from "./check.js";
import { runLeague } from "./league.js";
import { type ReviewOptions, reviewFile } from "./review.js";
import { type SolveOptions, solveGame } from "./solve.js";

type Having<Name extends keyof TurnReports> = Required<Pick<TurnReports, Name>>;

/** Plays single turns, hole by hole, across the pool. */
export function simulate(
  options?: SimulateOptions & { game?: CardId; resume?: never },
): Promise<Result<Having<"holes" | "scores">>>;
export function simulate(
  options: SimulateOptions & { game: "poker-dice" },
): Promise<Result<Having<"hands" | "rounds">>>;
export function simulate(options?: SimulateOptions): Promise<Result<TurnReports>>;
export async function simulate(options: SimulateOptions = {}): Promise<Result<TurnReports>> {
  return (await execute(simulation, options)).result;
}

/** Plays whole games between strategies. */
export async function tournament(options: TournamentOptions): Promise<Result<GameReports>> {
  return (await execute(roundRobin, options)).result;
}

/** Plays the games that a league's folder lacks, and writes its reports there. */
export async function league(options: LeagueOptions): Promise<Result<LeagueReports>> {
  return (await runLeague(options)).result;
}

/** Plays until a sequential test on the first strategy decides. */
export async function match(options: MatchOptions): Promise<Result<MatchReports>> {
  return (await execute(sequentialMatch, options)).result;
}

/** Searches for the best values of a strategy's numeric options. */
export async function tune(options: TuneOptions): Promise<Result<TuneReports>> {
  return (await execute(tuning, options)).result;
}

/** Grades each strategy's decisions, and finds the habits that cost it most. */
export async function analyze(options: AnalyzeOptions): Promise<Result<AnalysisReports>> {
  return (await execute(analysis, options)).result;
}

/** Fits the champion's weights to a card. They are written only to `out`, so the result also has their bytes. */
export async function train(options: TrainOptions = {}): Promise<Result<TrainReports> & { weights: Uint8Array }> {
  const { result, weights } = await execute(training, options);
  // Not enumerable, so that the result is still what the command prints.
  return Object.defineProperty(result, "weights", { value: weights }) as never;
}

const REPORT_OPTIONS = ["game", "rules", "rule", "out", "force", "workers", ...PROGRESS_OPTIONS];

type Solved<Name extends keyof SolveReports> = Result<SolveReports & Required<Pick<SolveReports, Name>>>;

/** Solves a card for one player alone. */
export function solve(
  options: SolveOptions & { distribution: true; targets: true },
): Promise<Result<Required<SolveReports>>>;
export function solve(options: SolveOptions & { distribution: true }): Promise<Solved<"distribution" | "holes">>;
export function solve(options: SolveOptions & { targets: true }): Promise<Solved<"targets">>;
export function solve(options?: SolveOptions): Promise<Result<SolveReports>>;
export async function solve(options: SolveOptions = {}): Promise<Result<SolveReports>> {
  checkOptionNames(options, ["distribution", "targets", ...REPORT_OPTIONS]);
  return (await solveGame(options)).result;
}

/** Goes through a record: each decision's cost, and each throw's luck. */
export async function review(options: ReviewOptions): Promise<Result<Review>> {
  checkOptionNames(options, ["file", "weights", "habits", ...REPORT_OPTIONS]);
  return (await reviewFile(options)).result;
}

/** Tries a strategy for faults and for purity. If it finds one, it rejects with a `RunError` that has the position. */
export async function check(options: CheckOptions): Promise<Result<CheckReports>> {
  checkOptionNames(options, [
    "strategy",
    "python",
    "sandbox",
    "positions",
    "position",
    "seed",
    "timeout",
    "startup",
    ...REPORT_OPTIONS,
  ]);
  return (await checkEntrant(options)).result;
}
