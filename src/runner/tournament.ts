import { eloDifference, scoreOfElo } from "../arena/elo.js";
import { type EntrantTally, POT } from "../arena/game-tally.js";
import type { GameCell } from "../arena/games.js";
import { scaled } from "../arena/intervals.js";
import { LLR_BOUND, sequentialTest } from "../arena/sequential-test.js";
import type { Tally } from "../arena/tally.js";
import { checkSeats, gameOf } from "../games/game.js";
import { MAX_PLAYERS } from "../games/poker/poker-dice.js";
import { InputError, quote } from "../input/errors.js";
import { formatCount, parseCount, parseNumber, range, sum } from "../input/numbers.js";
import {
  GAME_COLUMNS,
  type GameReports,
  gameReports,
  type TestRow,
  type Tournament,
  totalSpreads,
} from "../report/game-reports.js";
import { fixed, type Result, signed } from "../report/rows.js";
import type { Pool } from "./pool.js";
import { execute, type PlannedRun, type RunKind, type RunOptions } from "./run.js";
import type { Request } from "./saved-run.js";
import type { Field } from "./worker/roster.js";

export interface TournamentOptions extends RunOptions {
  /** For each pairing or, at tables of more than two, in all. The default is 10,000. */
  games?: number | string;
  /** The one strategy that every entrant meets, in place of a round robin. */
  against?: string;
  /** Seats at a table: 2 to 10 in poker dice, or 1 for a scorecard played alone. */
  players?: number | string;
  /** A file for the first 1,000 games of each pairing. */
  record?: string;
}

export interface MatchOptions extends RunOptions {
  /** The most games to play. The default is a million. */
  games?: number | string;
  /** The Elo differences that the test tells apart: `"0,5"` or `[0, 5]`, the default. */
  sprt?: string | readonly number[];
  record?: string;
}

export type MatchReports = GameReports & { test: TestRow[] };

interface Settings {
  /** For each cell. */
  sets: number;
  seats: number;
  /** Whether the last entrant meets all the others, who do not meet each other. */
  gauntlet: boolean;
  sprt?: number[];
}

const MAX_GAMES = 1e9;
const RECORDED_GAMES = 1000;
const REPORTS = ["standings", "pairings", "holes", "seats"];
/** Sets in a chunk. A match is tested after each chunk, so its chunks are small. */
const CHUNK = { scorecard: 256, poker: 1024, match: 64, program: 4 };

function readSets(games: unknown, seats: number, onNote: RunOptions["onNote"]): number {
  const asked = parseCount("--games", games, 1, MAX_GAMES);
  const sets = Math.ceil(asked / seats);
  if (sets * seats > asked) {
    onNote?.(
      `Games come in ${seats === 2 ? "pairs" : `sets of ${seats}`}, so ${formatCount(asked)} is rounded up to ${formatCount(sets * seats)}.`,
    );
  }
  return sets;
}

function cellsOf(entrants: number, { seats, gauntlet }: Settings): GameCell[] {
  const all = range(entrants);
  const last = entrants - 1;
  if (seats === 1) return all.map((entrant) => ({ entrants: [entrant], seats }));
  if (seats > 2) return [{ entrants: all, seats, anchor: gauntlet ? last : undefined }];
  return all.flatMap((a) =>
    all.filter((b) => b > a && (!gauntlet || b === last)).map((b) => ({ entrants: [a, b], seats })),
  );
}

/** Puts one question to each program, so that one that cannot start is found before any game is played. */
async function tryPrograms(pool: Pool, field: Field, seed: string): Promise<void> {
  const position = { players: 2, dice: "123456".slice(0, gameOf(field.game).dice) };
  const asked = field.entrants.map(async ({ kind }, entrant) => {
    if (kind === "exec") await pool.run("probe", { field, entrant, position, seed });
  });
  await Promise.all(asked);
}

async function planGames(
  pool: Pool,
  field: Field,
  { settings, seed, record }: Request<Settings>,
): Promise<PlannedRun<GameReports>> {
  await tryPrograms(pool, field, seed);
  const game = gameOf(field.game);
  const { sets, seats, sprt } = settings;
  const cells = cellsOf(field.entrants.length, settings);
  const program = field.entrants.some(({ kind }) => kind === "exec");
  const size = program ? CHUNK.program : sprt ? CHUNK.match : CHUNK[game.kind];
  const perCell = Math.ceil(sets / size);
  const played = (tallies: readonly Tally[]): Tournament => ({
    game,
    names: field.names,
    cells,
    tallies: tallies as EntrantTally[][],
  });
  const recorded = record ? RECORDED_GAMES : 0;
  return {
    chunks: perCell * cells.length,
    at(index) {
      const cell = Math.floor(index / perCell);
      const firstSet = (index % perCell) * size;
      return {
        cell,
        chunk: { kind: "games", cell: cells[cell], firstSet, sets: Math.min(size, sets - firstSet), recorded },
      };
    },
    progress: (chunks) => ({
      unit: "games",
      done: (Math.floor(chunks / perCell) * sets + (chunks % perCell) * size) * seats,
      total: cells.length * sets * seats,
    }),
    reports: (tallies) => gameReports(played(tallies)),
    rate(tallies, seconds) {
      const games = sum((tallies as EntrantTally[][]).flat().map((tally) => tally.sets[0]));
      return { gamesPerSecond: Math.round(games / seconds) };
    },
    page: async (run, reports, tallies) =>
      (await import("../report/html.js")).tournamentPage(game.name, run, reports, totalSpreads(played(tallies))),
  };
}

const roundRobin: RunKind<TournamentOptions, Settings, GameReports> = {
  command: "tournament",
  optionNames: ["games", "against", "players", "record"],
  singleHole: false,
  columns: GAME_COLUMNS,
  plan: planGames,
  reportNames: (_, { seats }) => (seats === 1 ? [...REPORTS, "totals"] : REPORTS),

  read(game, { strategies: words = [], against, players, games = 10_000, onNote }) {
    const strategies = against === undefined ? words : [...words, against];
    const alone = strategies.length === 1 && game.kind === "scorecard" && game.winner === "total";
    const seats = parseCount("--players", players ?? (alone ? 1 : 2), 1, MAX_PLAYERS);
    checkSeats(game, seats);
    if (seats === 1 && against !== undefined)
      throw new InputError("A card played alone has no opponent. Leave out --against.");
    if (strategies.length < seats) {
      throw new InputError(
        `A table of ${seats} needs at least ${seats} strategies, not ${strategies.length}. One may be named twice: caddie tournament greedy greedy`,
      );
    }
    const sets = readSets(games, seats, onNote);
    const flags = { against, players: seats === 2 ? undefined : seats, games: sets * seats };
    return { settings: { sets, seats, gauntlet: against !== undefined }, strategies, words, flags };
  },
};

function readBounds(sprt: string | readonly number[]): number[] {
  const parts = typeof sprt === "string" ? sprt.split(/[\s,;:[\]()]+/).filter(Boolean) : [sprt].flat();
  const bounds = parts.map((part) => parseNumber("Each Elo bound of --sprt", part, -1000, 1000));
  if (bounds.length === 2 && bounds[0] < bounds[1]) return bounds;
  throw new InputError(`--sprt takes two Elo differences, the lower first, such as 0,5; not ${quote(sprt)}.`);
}

const sequentialMatch: RunKind<MatchOptions, Settings, MatchReports> = {
  command: "match",
  optionNames: ["games", "sprt", "record"],
  singleHole: false,
  columns: GAME_COLUMNS,
  reportNames: () => [...REPORTS, "test"],

  read(_, { strategies = [], games = 1e6, sprt: typed = [0, 5], onNote }) {
    if (strategies.length !== 2) {
      throw new InputError(
        `A match takes two strategies, the one on test first, not ${strategies.length}. For more, use caddie tournament.`,
      );
    }
    const sprt = readBounds(typed);
    const sets = readSets(games, 2, onNote);
    return {
      settings: { sets, seats: 2, gauntlet: false, sprt },
      strategies,
      words: strategies,
      flags: { sprt: sprt.join(), games: sets * 2 },
    };
  },

  async plan(pool, field, request) {
    const plan = await planGames(pool, field, request);
    const scores = (request.settings.sprt ?? []).map(scoreOfElo);
    const testOf = (tallies: readonly (Tally | null)[]): TestRow | undefined => {
      const tally = (tallies[0] as EntrantTally[] | undefined)?.[0];
      if (!tally) return undefined;
      const { verdict, llr } = sequentialTest(tally.pairs, scores);
      return { verdict, llr, games: tally.sets[0] * 2, ...eloDifference(scaled(tally.sets, 2 * POT)) };
    };
    return {
      ...plan,
      settled: (tallies) => (testOf(tallies)?.verdict ?? "undecided") !== "undecided",
      progress(chunks, tallies) {
        const { llr = 0, elo = null } = testOf(tallies) ?? {};
        const status = `llr ${signed(llr, 2)} of ±${fixed(LLR_BOUND, 2)}, Elo ${signed(elo, 1)}`;
        return { ...plan.progress(chunks, tallies), status, llr };
      },
      reports: (tallies) => ({ test: [testOf(tallies) as TestRow], ...plan.reports(tallies) }),
    };
  },
};

/** Plays whole games between strategies. Resolves to what `caddie tournament --json` prints. */
export function tournament(options: TournamentOptions): Promise<Result<GameReports>> {
  return execute(roundRobin, options);
}

/** Plays until a sequential test on the first strategy decides. Resolves to what `caddie match --json` prints. */
export function match(options: MatchOptions): Promise<Result<MatchReports>> {
  return execute(sequentialMatch, options);
}
