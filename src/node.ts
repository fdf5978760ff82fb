// `dice-caddie/node`: the parts that need threads and files. Whatever is exported here is a promise to keep it.
export type {
  GameReports,
  HoleResultRow,
  PairingRow,
  SeatRow,
  StandingRow,
  TestRow,
  TotalRow,
} from "./report/game-reports.js";
export type { Result, RunInfo } from "./report/rows.js";
export type { HandRow, HoleRateRow, RoundRow, ScoreRow, TurnReports } from "./report/turn-reports.js";
export { loadGame } from "./runner/load-game.js";
export { type SimulateOptions, simulate } from "./runner/simulate.js";
export {
  type MatchOptions,
  type MatchReports,
  match,
  type TournamentOptions,
  tournament,
} from "./runner/tournament.js";
export type { Progress } from "./runner/work.js";
