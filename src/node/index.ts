// `dice-caddie/node`: the parts that need threads and files. Whatever is exported here is a promise to keep it.

export type { Progress } from "../base/progress.js";
export type { DecisionRow, LeakRow, PlayerHabitRow, PlayerRow, Review } from "../coach/review-rows.js";
export type { AnalysisReports, GradeRow, HabitRow } from "../report/analysis-reports.js";
export type {
  GameReports,
  HoleResultRow,
  PairingRow,
  SeatRow,
  StandingRow,
  TestRow,
  TotalRow,
} from "../report/game-reports.js";
export type {
  EntrantRow,
  FaultRow,
  LeagueReports,
  LeagueStandingRow,
  LeagueTotalRow,
} from "../report/league-reports.js";
export type { Result, RunInfo } from "../report/rows.js";
export type { HoleMeanRow, SolutionRow, SolveReports, TotalChanceRow } from "../report/solve-reports.js";
export type { BestRow, CheckRow, StepRow, TuneReports } from "../report/tune-reports.js";
export type { HandRow, HoleRateRow, RoundRow, ScoreRow, TurnReports } from "../report/turn-reports.js";
export type { AnalyzeOptions } from "../runs/analyze.js";
export type { LeagueOptions } from "../runs/league/options.js";
export type { MatchOptions, MatchReports } from "../runs/match.js";
export type { SimulateOptions } from "../runs/simulate.js";
export type { TournamentOptions } from "../runs/tournament.js";
export type { TrainingRow, TrainOptions, TrainReports, WeightsRow } from "../runs/train.js";
export type { TuneOptions } from "../runs/tune.js";
export type { CheckOptions, CheckReports } from "./commands/check.js";
export { analyze, check, league, match, review, simulate, solve, tournament, train, tune } from "./commands/library.js";
export type { ReviewOptions } from "./commands/review.js";
export type { SolveOptions } from "./commands/solve.js";
export { loadGame } from "./store/load-game.js";
