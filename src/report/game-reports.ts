import { bandWidth, type EntrantTally, POT } from "../arena/game-tally.js";
import type { GameCell } from "../arena/games.js";
import type { Game } from "../games/game.js";
import { range, sum } from "../input/numbers.js";
import { fitElo, type Rating } from "../stats/elo.js";
import { meanInterval, scaled, scoreInterval } from "../stats/intervals.js";
import type { Verdict } from "../stats/sequential-test.js";
import { addTally, type Moments } from "../stats/tally.js";

type Score = { score: number | null; scoreLow: number | null; scoreHigh: number | null };
type Outcomes = { games: number; wins: number; draws: number; losses: number } & Score;
export type StandingRow = { strategy: string } & Outcomes & { faults: number } & Rating;
export type PairingRow = { strategy: string; opponent: string } & Outcomes & { meanTotal: number | null };
export type HoleResultRow = {
  strategy: string;
  opponent: string;
  hole: string;
  won: number;
  halved: number;
  bothZero: number;
  lost: number;
  winRate: number;
  meanScore: number | null;
};
export type SeatRow = { strategy: string; seat: number; games: number } & Score;
export type TotalRow = {
  strategy: string;
  games: number;
  meanTotal: number | null;
  meanTotalLow: number | null;
  meanTotalHigh: number | null;
  faults: number;
};
export type TestRow = { verdict: Verdict; llr: number; games: number } & Rating;

export type GameReports = {
  standings: StandingRow[];
  pairings: PairingRow[];
  holes: HoleResultRow[];
  seats: SeatRow[];
  /** On a scorecard played alone, where the other four are empty. */
  totals?: TotalRow[];
};

const OUTCOME_COLUMNS = ["games", "wins", "draws", "losses", "score", "scoreLow", "scoreHigh"];
/** The headers of the reports that can be empty. */
export const GAME_COLUMNS: Record<string, string[]> = {
  standings: ["strategy", ...OUTCOME_COLUMNS, "faults", "elo", "eloLow", "eloHigh"],
  pairings: ["strategy", "opponent", ...OUTCOME_COLUMNS, "meanTotal"],
  holes: ["strategy", "opponent", "hole", "won", "halved", "bothZero", "lost", "winRate", "meanScore"],
  seats: ["strategy", "seat", "games", "score", "scoreLow", "scoreHigh"],
};

/** A tournament's tallies: for each cell, one for each of its entrants. */
export interface Tournament {
  game: Game;
  names: readonly string[];
  cells: readonly GameCell[];
  tallies: readonly (readonly EntrantTally[])[];
}

/** An entrant's tally in each cell that it played in. */
function partsOf({ cells, tallies }: Tournament, entrant: number): { cell: GameCell; tally: EntrantTally }[] {
  return cells.flatMap((cell, i) =>
    cell.entrants.includes(entrant) ? [{ cell, tally: tallies[i][cell.entrants.indexOf(entrant)] }] : [],
  );
}

function merged(tallies: readonly EntrantTally[]): EntrantTally {
  return tallies.slice(1).reduce((total, tally) => addTally(total, tally), structuredClone(tallies[0]));
}

function scoreOf(groups: readonly Moments[], most: number): Score {
  if (groups.every(([count]) => count === 0)) return { score: null, scoreLow: null, scoreHigh: null };
  const { low, high } = scoreInterval(groups.map((group) => scaled(group, most)));
  // Divided once, from whole numbers, so that a perfect score is exactly 1.
  const score = sum(groups.map(([, total]) => total)) / (sum(groups.map(([count]) => count)) * most);
  return { score, scoreLow: Math.min(low, score), scoreHigh: Math.max(high, score) };
}

function outcomesOf(tallies: readonly EntrantTally[]): Outcomes {
  const { wins, draws, losses, seats } = merged(tallies);
  const sets = tallies.map((tally) => tally.sets);
  return { games: wins + draws + losses, wins, draws, losses, ...scoreOf(sets, POT * seats.length) };
}

function meanOf([count, total]: readonly number[]): number | null {
  return count > 0 ? total / count : null;
}

function standingsOf(run: Tournament): StandingRow[] {
  const { names, cells, tallies } = run;
  const meetings = cells.map(({ entrants: [a, b] }, i) => ({ a, b, pairs: scaled(tallies[i][0].sets, 2 * POT) }));
  const ratings = cells[0].seats === 2 ? fitElo(names.length, meetings) : [];
  return names
    .map((strategy, entrant) => {
      const own = partsOf(run, entrant).map(({ tally }) => tally);
      const rating = ratings[entrant] ?? { elo: null, eloLow: null, eloHigh: null };
      return { strategy, ...outcomesOf(own), faults: sum(own.map(({ faults }) => faults)), ...rating };
    })
    .sort((a, b) => rank(b) - rank(a) || (b.score ?? 0) - (a.score ?? 0));
}

/** Ratings order the standings, since with `--against` not everyone meets the same opponents. */
function rank({ elo, eloLow, eloHigh }: Rating): number {
  return elo === null ? (Number(eloLow !== null) - Number(eloHigh !== null)) * 1e9 : Math.round(elo * 1e6) / 1e6;
}

function holeRows(game: Game, sides: { strategy: string; opponent: string }, tally: EntrantTally): HoleResultRow[] {
  const { won, halved, bothZero, lost, points } = tally.holes;
  return game.holeIds.map((hole, i) => ({
    ...sides,
    hole,
    won: won[i],
    halved: halved[i],
    bothZero: bothZero[i],
    lost: lost[i],
    winRate: won[i] / (tally.wins + tally.draws + tally.losses),
    meanScore: meanOf([tally.totals[0], points[i]]),
  }));
}

function totalsOf({ names, tallies }: Tournament): TotalRow[] {
  const rows = tallies.map(([{ totals, faults }], entrant) => ({
    strategy: names[entrant],
    games: totals[0] + faults,
    meanTotal: meanOf(totals),
    meanTotalLow: meanInterval(totals)?.low ?? null,
    meanTotalHigh: meanInterval(totals)?.high ?? null,
    faults,
  }));
  return rows.sort((a, b) => (b.meanTotal ?? 0) - (a.meanTotal ?? 0));
}

export function gameReports(run: Tournament): GameReports {
  const { game, names, cells } = run;
  const reports: GameReports = { standings: [], pairings: [], holes: [], seats: [] };
  if (cells[0].seats === 1) return { ...reports, totals: totalsOf(run) };
  reports.standings = standingsOf(run);
  for (const [entrant, strategy] of names.entries()) {
    const parts = partsOf(run, entrant);
    for (const seat of range(cells[0].seats)) {
      const groups = parts.map(({ tally }) => tally.seats[seat]);
      reports.seats.push({ strategy, seat: seat + 1, games: sum(groups.map(([n]) => n)), ...scoreOf(groups, POT) });
    }
    for (const { cell, tally } of cells[0].seats === 2 ? parts : []) {
      const sides = { strategy, opponent: names[cell.entrants[1 - cell.entrants.indexOf(entrant)]] };
      reports.pairings.push({ ...sides, ...outcomesOf([tally]), meanTotal: meanOf(tally.totals) });
      reports.holes.push(...holeRows(game, sides, tally));
    }
  }
  return reports;
}

/** For each entrant, the share of its games that ended in each band of totals. For charts. */
export function totalSpreads(run: Tournament): { strategy: string; total: number; share: number }[] {
  const { game, names } = run;
  if (game.kind === "poker") return [];
  return names.flatMap((strategy, entrant) => {
    const { bands, totals } = merged(partsOf(run, entrant).map(({ tally }) => tally));
    const shares = bands.map((count, band) => ({
      strategy,
      total: (band + 0.5) * bandWidth(game),
      share: count / totals[0],
    }));
    const seen = (count: number): boolean => count > 0;
    return shares.slice(Math.max(0, bands.findIndex(seen) - 1), totals[0] > 0 ? bands.findLastIndex(seen) + 2 : 0);
  });
}
