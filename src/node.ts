// `dice-caddie/node`: the parts that need threads and files. Whatever is exported here is a promise to keep it.
// Each function resolves to what its command prints as JSON.

import analyzeCommand from "./commands/analyze/command.js";
import checkCommand from "./commands/check/command.js";
import guideCommand from "./commands/guide/command.js";
import leagueCommand from "./commands/league/command.js";
import matchCommand from "./commands/match/command.js";
import reviewCommand from "./commands/review/command.js";
import { asFunction } from "./commands/shared/command.js";
import type { InputOf } from "./commands/shared/schema.js";
import simulateCommand from "./commands/simulate/command.js";
import type { TurnReports } from "./commands/simulate/reports.js";
import solveCommand from "./commands/solve/command.js";
import type { SolveReports } from "./commands/solve/reports.js";
import tournamentCommand from "./commands/tournament/command.js";
import trainCommand from "./commands/train/command.js";
import tuneCommand from "./commands/tune/command.js";
import type { CardId } from "./games/game.js";
import type { Result } from "./report/rows.js";

export type { Progress } from "./base/progress.js";
export type { DecisionRow, LeakRow, PlayerHabitRow, PlayerRow, Review } from "./coach/review-rows.js";
export type { AnalysisReports, GradeRow, HabitRow } from "./commands/analyze/reports.js";
export type { CheckReports } from "./commands/check/command.js";
export type { GuideReports } from "./commands/guide/reports.js";
export type {
  EntrantRow,
  FaultRow,
  LeagueReports,
  LeagueStandingRow,
  LeagueTotalRow,
} from "./commands/league/reports.js";
export type { MatchReports } from "./commands/match/command.js";
export type { HandRow, HoleRateRow, RoundRow, ScoreRow, TurnReports } from "./commands/simulate/reports.js";
export type { HoleMeanRow, SolutionRow, SolveReports, TotalChanceRow } from "./commands/solve/reports.js";
export type { WeightsRow } from "./commands/train/check.js";
export type { TrainingRow, TrainReports } from "./commands/train/command.js";
export type { BestRow, StepRow, TuneReports } from "./commands/tune/reports.js";
export { loadGame } from "./files/load-game.js";
export type {
  CheckRow,
  GameReports,
  HoleResultRow,
  PairingRow,
  SeatRow,
  StandingRow,
  TestRow,
  TotalRow,
} from "./report/game-reports.js";
export type { Result, RunInfo } from "./report/rows.js";

export type AnalyzeOptions = InputOf<typeof analyzeCommand.options>;
export type CheckOptions = InputOf<typeof checkCommand.options> & { strategy: string };
export type GuideOptions = InputOf<typeof guideCommand.options>;
export type LeagueOptions = InputOf<typeof leagueCommand.options> & { out: string };
export type MatchOptions = InputOf<typeof matchCommand.options>;
export type ReviewOptions = InputOf<typeof reviewCommand.options> & { file: string };
export type SimulateOptions = InputOf<typeof simulateCommand.options>;
export type SolveOptions = InputOf<typeof solveCommand.options>;
export type TournamentOptions = InputOf<typeof tournamentCommand.options>;
export type TrainOptions = InputOf<typeof trainCommand.options>;
export type TuneOptions = InputOf<typeof tuneCommand.options>;

/** Plays whole games between strategies. */
export const tournament = asFunction(tournamentCommand);
/** Plays the games that a league's folder lacks, and writes its reports there. */
export const league = asFunction(leagueCommand);
/** Plays until a sequential test on the first strategy decides. */
export const match = asFunction(matchCommand);
/** Searches for the best values of a strategy's numeric options. */
export const tune = asFunction(tuneCommand);
/** Grades each strategy's decisions, and finds tips that it gains by playing. */
export const analyze = asFunction(analyzeCommand);
/** Finds a sheet of tips that a person can play by, and says what the game is like. */
export const guide = asFunction(guideCommand);
/** Fits the champion's weights to a card. They are written only to `out`, so the result also has their bytes. */
export const train = asFunction(trainCommand);
/** Goes through a record: each decision's cost, and each throw's luck. */
export const review = asFunction(reviewCommand);
/** Tries a strategy for faults and for purity. If it finds one, it rejects with a `RunError` that has the position. */
export const check = asFunction(checkCommand);

/** A result in which some reports that may be missing are sure to be there. */
type Having<Reports, Name extends keyof Reports> = Promise<Result<Reports & Required<Pick<Reports, Name>>>>;

/** Plays single turns, hole by hole, across the pool. */
export const simulate = asFunction(simulateCommand) as {
  (options?: SimulateOptions & { game?: CardId; resume?: never }): Having<TurnReports, "holes" | "scores">;
  (options: SimulateOptions & { game: "poker-dice" }): Having<TurnReports, "hands" | "rounds">;
  (options?: SimulateOptions): Promise<Result<TurnReports>>;
};

/** Solves a card for one player alone. */
export const solve = asFunction(solveCommand) as {
  (options: SolveOptions & { distribution: true; targets: true }): Having<SolveReports, keyof SolveReports>;
  (options: SolveOptions & { distribution: true }): Having<SolveReports, "distribution" | "holes">;
  (options: SolveOptions & { targets: true }): Having<SolveReports, "targets">;
  (options?: SolveOptions): Promise<Result<SolveReports>>;
};
