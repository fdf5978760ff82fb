// What every run of whole games shares: its cells, its chunks and its findings.

import { type EntrantTally, LUCK_REVISION } from "../arena/game-tally.js";
import type { GameCell, GameChunk } from "../arena/games.js";
import { InputError, option, words } from "../base/errors.js";
import { firstWhere, range, sum } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import { checkSeats, type Game, gameOf, objectiveOf } from "../games/game.js";
import { MAX_PLAYERS } from "../games/objective.js";
import { type GameReports, gameReports, type Tournament, totalSpreads } from "../report/game-reports.js";
import type { AnyReports, RunInfo } from "../report/rows.js";
import { edgeSentence, leaderSentence, luckSentence } from "../report/sentences.js";
import { formatCount, parseCount } from "../text/numbers.js";
import type { Plan } from "./plan.js";
import type { RunOptions, RunRequest, RunState } from "./request.js";
import type { Findings, LocalWork } from "./run-kind.js";

export interface GameSettings {
  /** For each cell. */
  sets: number;
  seats: number;
  /** Whether the last entrant meets all the others, who do not meet each other. */
  gauntlet: boolean;
  adjustLuck?: boolean;
  /** How many games of each cell are recorded, if there is a record. */
  recordGames?: number;
}

/** The options of `tournament` and `match` alike. */
export interface GameOptions extends RunOptions {
  /** Also report scores with the luck of the dice taken out, and rank by them. */
  adjustLuck?: boolean;
  /** A file for the first games of each pairing. */
  record?: string;
  /** How many those are. The default is 1,000. */
  recordGames?: number | string;
}

export const CONTEST_OPTIONS = ["strategies", "redis", "maxTimeouts", "games", "adjustLuck"];
export const GAME_OPTIONS = [...CONTEST_OPTIONS, "record", "recordGames"];

export function readRecordGames({ record, recordGames }: GameOptions): number | undefined {
  if (recordGames === undefined) return undefined;
  if (record === undefined)
    throw new InputError(words`${option("recordGames")} needs a file to record in. Add ${option("record")}.`);
  return parseCount(option("recordGames"), recordGames, 1, MAX_GAMES);
}

export const GAME_REPORT_NAMES = ["standings", "pairings", "holes", "seats"];
export const MAX_GAMES = 1e9;
const RECORDED_GAMES = 1000;
export type ChunkSize = { sets: number } & Pick<Plan, "joinSeconds">;
/** When a program plays, chunks are small, so that a slow one still shows progress. */
const PROGRAM_CHUNK: ChunkSize = { sets: 4, joinSeconds: 0.5 };
/** Quick bots play a chunk in hardly more time than it takes to hand it out. */
const JOIN_SECONDS = 0.03;

/** The reports of a round robin at tables of this size. */
export function roundRobinReports(game: Game, seats: number): string[] {
  return objectiveOf(game, seats).inPoints ? [...GAME_REPORT_NAMES, "totals"] : GAME_REPORT_NAMES;
}

/** The size of the table. `against` is the opponent that was named, if one was. */
export function readSeats(game: Game, players: unknown, against: string | undefined): number {
  const seats = parseCount(option("players"), players, 1, MAX_PLAYERS);
  checkSeats(game, seats);
  if (seats === 1 && against !== undefined)
    throw new InputError(words`A card played alone has no opponent. Leave out ${option("against")}.`);
  return seats;
}

export function readSets(games: unknown, seats: number, { onNote }: ProgressOptions): number {
  const asked = parseCount(option("games"), games, 1, MAX_GAMES);
  const sets = Math.ceil(asked / seats);
  if (sets * seats > asked) {
    onNote?.(
      `Games come in ${seats === 2 ? "pairs" : `sets of ${seats}`}, so ${formatCount(asked)} is rounded up to ${formatCount(sets * seats)}.`,
    );
  }
  return sets;
}

function cellsOf(entrants: number, { seats, gauntlet }: GameSettings): GameCell[] {
  const all = range(entrants);
  const last = entrants - 1;
  if (seats === 1) return all.map((entrant) => ({ entrants: [entrant], seats }));
  if (seats > 2) return [{ entrants: all, seats, anchor: gauntlet ? last : undefined }];
  return all.flatMap((a) =>
    all.filter((b) => b > a && (!gauntlet || b === last)).map((b) => ({ entrants: [a, b], seats })),
  );
}

/**
 * `usualSets` to a chunk, unless a program plays. Each program is put one question, so that one that cannot start is
 * found before any game is played.
 */
export async function chunkSize({ lineup, probe }: LocalWork, usualSets: number): Promise<ChunkSize> {
  const programs = range(lineup.entrants.length).filter((entrant) => lineup.entrants[entrant].kind === "exec");
  await Promise.all(programs.map(probe));
  return programs.length > 0 ? PROGRAM_CHUNK : { sets: usualSets };
}

/** What is to be played in a cell: its sets `from` that one on, `size` to a chunk. */
export type Stretch = { cell: GameCell; from: number; size: number };

/** Plays each cell up to so many sets, one cell after another. Each chunk also has what is in `more`. */
export function stretchPlan<More extends Pick<GameChunk, "recorded">>(
  stretches: readonly Stretch[],
  sets: number,
  more: More,
): Plan {
  /** The chunks and the sets that come before each cell, and in all. */
  const before = [{ chunks: 0, sets: 0 }];
  for (const [cell, { from, size }] of stretches.entries())
    before.push({
      chunks: before[cell].chunks + Math.ceil((sets - from) / size),
      sets: before[cell].sets + sets - from,
    });
  const [all, { seats }] = [before[stretches.length], stretches[0].cell];
  const cellAt = (index: number): number => firstWhere(0, stretches.length, (cell) => before[cell + 1].chunks > index);
  const setsInto = (cell: number, index: number): number =>
    (index - before[cell].chunks) * (stretches[cell]?.size ?? 0);
  return {
    chunks: all.chunks,
    at(index) {
      const at = cellAt(index);
      const { cell, from, size } = stretches[at];
      const firstSet = from + setsInto(at, index);
      return { cell: at, chunk: { kind: "games", cell, firstSet, sets: Math.min(size, sets - firstSet), ...more } };
    },
    progress(chunks) {
      const cell = cellAt(chunks);
      return { unit: "games", done: (before[cell].sets + setsInto(cell, chunks)) * seats, total: all.sets * seats };
    },
  };
}

/** The same from the start of each cell, in chunks of one size. */
export function cellPlan<More extends Pick<GameChunk, "recorded">>(
  cells: readonly GameCell[],
  sets: number,
  { sets: size, joinSeconds }: ChunkSize,
  more: More,
): Plan {
  const stretches = cells.map((cell) => ({ cell, from: 0, size }));
  return { ...stretchPlan(stretches, sets, more), joinSeconds };
}

type GamePlan = Plan & { played(state: RunState): Tournament };

/** `usualSize` is the sets in a chunk, when no program plays. */
export async function planGames(
  request: RunRequest<GameSettings>,
  local: LocalWork,
  usualSize: number,
): Promise<GamePlan> {
  const { settings, record } = request;
  const cells = cellsOf(local.lineup.entrants.length, settings);
  const recorded = record ? (settings.recordGames ?? RECORDED_GAMES) : 0;
  // Chunks are joined by their entrants' time, which leaves out the work of measuring luck and of recording.
  const joinSeconds = settings.adjustLuck || recorded > RECORDED_GAMES ? undefined : JOIN_SECONDS;
  const size = { joinSeconds, ...(await chunkSize(local, usualSize)) };
  return {
    ...cellPlan(cells, settings.sets, size, { recorded, bySeat: true }),
    luckRevision: settings.adjustLuck ? LUCK_REVISION : undefined,
    played: ({ tallies }) => ({
      game: gameOf(request.game),
      names: local.lineup.names,
      cells,
      tallies: tallies as EntrantTally[][],
    }),
  };
}

/** What each entrant's turns took in a game. `seconds` are their totals. */
export function timingOf(
  { names, cells, tallies }: Omit<Tournament, "game">,
  seconds: readonly number[] = [],
): RunInfo["timing"] {
  const games = names.map(() => 0);
  for (const [cell, own] of tallies.entries())
    for (const [place, { sets }] of own.entries()) games[cells[cell].entrants[place]] += sets[0] * cells[cell].seats;
  return names.map((strategy, entrant) => ({
    strategy,
    secondsPerGame: Number(((seconds[entrant] ?? 0) / Math.max(1, games[entrant])).toPrecision(3)),
  }));
}

/** The rates of a run of games. `cells` are those of `state.tallies`. */
export function gameRates(names: readonly string[], cells: readonly GameCell[], state: RunState): Partial<RunInfo> {
  const tallies = state.tallies as EntrantTally[][];
  const games = sum(tallies.flat().map(({ sets }) => sets[0]));
  return {
    gamesPerSecond: Math.round(games / state.seconds),
    timing: timingOf({ names, cells, tallies }, state.timing),
  };
}

/** `more` are reports that go before the usual ones. Without a `verdict`, the summary names the leader. */
export function gameFindings<More extends AnyReports>(
  played: Tournament,
  state: RunState,
  more: More,
  verdict?: string,
): Findings<More & GameReports> {
  const { game, names, cells } = played;
  const reports = { ...more, ...gameReports(played) };
  const summary = [verdict ?? leaderSentence(reports), edgeSentence(reports), luckSentence(reports)]
    .filter(Boolean)
    .join(" ");
  return {
    reports,
    summary,
    rates: gameRates(names, cells, state),
    page: (pages, run) => pages.tournamentPage({ title: game.name, summary, run }, reports, totalSpreads(played)),
  };
}
