// The runs, as the library offers them. Each resolves to what its command prints with `--json`.

import type { CardId } from "../../games/game.js";
import type { GameReports } from "../../report/game-reports.js";
import type { Result } from "../../report/rows.js";
import type { TuneReports } from "../../report/tune-reports.js";
import type { TurnReports } from "../../report/turn-reports.js";
import { type MatchOptions, type MatchReports, sequentialMatch } from "../../runs/match.js";
import { type SimulateOptions, simulation } from "../../runs/simulate.js";
import { roundRobin, type TournamentOptions } from "../../runs/tournament.js";
import { type TuneOptions, tuning } from "../../runs/tune.js";
import { execute } from "../run/execute.js";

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

/** Plays until a sequential test on the first strategy decides. */
export async function match(options: MatchOptions): Promise<Result<MatchReports>> {
  return (await execute(sequentialMatch, options)).result;
}

/** Searches for the best values of a strategy's numeric options. */
export async function tune(options: TuneOptions): Promise<Result<TuneReports>> {
  return (await execute(tuning, options)).result;
}
