import { bandWidth, type EntrantTally, POT_UNITS, sharesDice, totalsWithForfeits } from "../arena/game-tally.js";
import type { GameCell } from "../arena/games.js";
import { range, sum } from "../base/lists.js";
import { type Game, objectiveOf } from "../games/game.js";
import { type Adjusted, adjust, adjustedMean, adjustedScore, paddingFor } from "../stats/control-variate.js";
import { type Anchor, fitElo, type Meeting, type Rating, tableRatings } from "../stats/elo.js";
import {
  type Interval,
  type IntervalColumns,
  intervalColumns,
  meanInterval,
  scaled,
  scoreInterval,
  studentT,
  zeroVarianceInterval,
} from "../stats/intervals.js";
import type { Verdict } from "../stats/sequential-test.js";
import { addTally } from "../stats/tally.js";
import { pooledEstimate, type TableTally } from "./pooled-results.js";
import { type ChartPoint, rankingEstimate } from "./rows.js";

type Score = IntervalColumns<"score">;
/** An unbiased estimate of the score, or of the mean total, with the luck taken out. Null unless that was asked for. */
type AdjustedColumns = IntervalColumns<"adjusted">;
type Outcomes = { games: number; wins: number; draws: number; losses: number } & Score;
type EntrantColumns = { strategy: string; games: number; faults: number; timeouts: number } & AdjustedColumns;
/** The rating is null only for a player alone. */
export type StandingRow = EntrantColumns & Outcomes & IntervalColumns<"elo">;
export type TotalRow = EntrantColumns & IntervalColumns<"meanTotal">;
export type PairingRow = { strategy: string; opponent: string; meanTotal: number | null } & Outcomes & AdjustedColumns;
/** Over the games that were played out. For a player alone, only `meanScore` and `forfeits` apply. */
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
  forfeits: number;
};
export type SeatRow = { strategy: string; seat: number; games: number } & Score & AdjustedColumns;
/** `strategy` is as it would be typed. Where luck is taken out, the score is the adjusted one. */
export type CheckRow = { strategy: string; games: number; score: number; scoreLow: number; scoreHigh: number };
export type TestRow = { verdict: Verdict; llr: number; games: number } & Rating & { adjusted: boolean };

export type GameReports = {
  standings: StandingRow[];
  pairings: PairingRow[];
  holes: HoleResultRow[];
  seats: SeatRow[];
  /** On a scorecard played alone, where `holes` has only means and the other three are empty. */
  totals?: TotalRow[];
};

const OUTCOME_COLUMNS = ["games", "wins", "draws", "losses", "score", "scoreLow", "scoreHigh"];
const ADJUSTED_COLUMNS = ["adjusted", "adjustedLow", "adjustedHigh"];
/** The headers of the reports that can be empty. */
export const GAME_COLUMNS: Record<string, string[]> = {
  standings: ["strategy", ...OUTCOME_COLUMNS, "faults", "elo", "eloLow", "eloHigh", "timeouts", ...ADJUSTED_COLUMNS],
  pairings: ["strategy", "opponent", ...OUTCOME_COLUMNS, "meanTotal", ...ADJUSTED_COLUMNS],
  holes: ["strategy", "opponent", "hole", "won", "halved", "bothZero", "lost", "winRate", "meanScore", "forfeits"],
  seats: ["strategy", "seat", "games", "score", "scoreLow", "scoreHigh", ...ADJUSTED_COLUMNS],
};

/** A tournament's tallies: for each cell, one for each of its entrants. */
export interface Tournament {
  game: Game;
  names: readonly string[];
  cells: readonly GameCell[];
  tallies: readonly (readonly EntrantTally[])[];
  /** For each cell of a league whose tables are drawn, the draw that it comes from. */
  draws?: readonly number[];
  anchor?: Anchor;
}

type CellTally = TableTally & { cell: GameCell };

/** For each entrant, its tally in each cell that it played in. */
export function talliesByEntrant({ names, cells, tallies, draws }: Tournament): CellTally[][] {
  const parts = names.map((): CellTally[] => []);
  for (const [at, cell] of cells.entries())
    for (const [place, entrant] of cell.entrants.entries())
      parts[entrant].push({ cell, tally: tallies[at][place], draw: draws?.[at] });
  return parts;
}

function totalOf(parts: readonly TableTally[], count: "wins" | "draws" | "losses" | "faults" | "timeouts"): number {
  return sum(parts.map(({ tally }) => tally[count] ?? 0));
}

/** The design effect of pooling several tables. In one seat no swapped game cancels shared luck, so all of it counts. */
function dependenceOf(parts: readonly TableTally[], adjusted: boolean, seat?: number): number {
  const inStep = seat === undefined ? 1 : parts.filter(({ tally }) => sharesDice(tally)).length;
  return Math.max(1, inStep, parts.length > 1 ? pooledEstimate(parts, adjusted).dependence : 1);
}

/** An entrant's score with its interval, over all seats or in one. */
function scoreOf(parts: readonly TableTally[], seat?: number): Score {
  const groups = parts.map(({ tally }) => (seat === undefined ? tally.sets : tally.seats[seat]));
  const most = seat === undefined ? POT_UNITS * parts[0].tally.seats.length : POT_UNITS;
  if (groups.every(([count]) => count === 0)) return intervalColumns("score");
  const scores = groups.map((group) => scaled(group, most));
  const { low, high } = scoreInterval(scores, 1, dependenceOf(parts, false, seat));
  // Divided once, from whole numbers, so that a perfect score is exactly 1.
  const score = sum(groups.map(([, total]) => total)) / (sum(groups.map(([count]) => count)) * most);
  return { score, scoreLow: Math.min(low, score), scoreHigh: Math.max(high, score) };
}

function outcomesOf(parts: readonly TableTally[]): Outcomes {
  const [wins, draws, losses] = (["wins", "draws", "losses"] as const).map((count) => totalOf(parts, count));
  return { games: wins + draws + losses, wins, draws, losses, ...scoreOf(parts) };
}

/** An entrant's scores over its sets with the luck taken out, if that was measured. */
export function adjustedSets({ luck, seats }: EntrantTally): Adjusted | undefined {
  return luck && adjust(luck, POT_UNITS * seats.length);
}

/** An entrant's luck-adjusted score with its interval, over all seats or in one. */
function adjustedOf(parts: readonly TableTally[], seat?: number): AdjustedColumns {
  const inSeat = ({ seatLuck }: EntrantTally): Adjusted | undefined =>
    seatLuck && adjust(seatLuck[seat ?? 0], POT_UNITS);
  const groups = parts.flatMap(({ tally }) => (seat === undefined ? adjustedSets(tally) : inSeat(tally)) ?? []);
  return intervalColumns("adjusted", groups.length > 0 ? adjustedScore(groups, dependenceOf(parts, true, seat)) : null);
}

/** The best estimate of an entrant's result in one cell: its score or, alone for points, its mean total. Any luck is out. */
export function resultIn(game: Game, tally: EntrantTally): Interval {
  const adjusted = adjustedSets(tally);
  if (objectiveOf(game, tally.seats.length).inPoints) return meanTotalOf(game, tally, true) as Interval;
  return adjusted ? adjustedScore([adjusted]) : scoreInterval([scaled(tally.sets, POT_UNITS * tally.seats.length)]);
}

export function checkRow(game: Game, strategy: string, tally: EntrantTally): CheckRow {
  return { strategy, games: tally.seats.length * tally.sets[0], ...intervalColumns("score", resultIn(game, tally)) };
}

/** What a rating rests on. An adjusted score beyond 0 or 1 has no Elo, so the plain one then stands in. */
export function ratingInput(tally: EntrantTally): Omit<Meeting, "a" | "b"> {
  const scores = adjustedSets(tally);
  if (!scores || !(scores.adjusted[1] > 0 && scores.adjusted[1] < scores.adjusted[0]))
    return { pairs: scaled(tally.sets, POT_UNITS * tally.seats.length), sharesDice: sharesDice(tally) };
  return { pairs: scores.adjusted, padding: paddingFor([scores]), sharesDice: sharesDice(tally) };
}

function meanOf([count, total]: readonly number[]): number | null {
  return count > 0 ? total / count : null;
}

const isBetweenTwo = ({ entrants }: GameCell): boolean => entrants.length === 2;

function ratingsOf({ names, cells, tallies, anchor }: Tournament, parts: readonly CellTally[][]): Rating[] {
  const [{ seats }] = cells;
  if (isBetweenTwo(cells[0])) {
    const meetings = cells.map(({ entrants: [a, b] }, i) => ({ a, b, ...ratingInput(tallies[i][0]) }));
    return fitElo(names.length, meetings, anchor);
  }
  const scores = parts.map((own) => {
    const { value, low, high } = rankingEstimate({ ...scoreOf(own), ...adjustedOf(own) });
    // With too few games, an entrant may not have had a seat.
    return value === null ? { value: 1 / seats, low: 0, high: 1 } : { value, low, high };
  });
  const sets = Math.max(...parts.map((own) => sum(own.map(({ tally }) => tally.sets[0]))));
  return seats > 2 ? tableRatings(scores, seats, sets * seats, anchor) : [];
}

function standingsOf(run: Tournament, parts: readonly CellTally[][]): StandingRow[] {
  const ratings = ratingsOf(run, parts);
  // Ratings order the standings, since in a gauntlet not everyone meets the same opponents. One that never had a seat comes last.
  const rank = ({ elo, games }: StandingRow): number =>
    games > 0 ? Math.round(Number(elo) * 1e6) : Number.MIN_SAFE_INTEGER;
  return run.names
    .map((strategy, entrant) => {
      const own = parts[entrant];
      const [faults, timeouts] = [totalOf(own, "faults"), totalOf(own, "timeouts")];
      const rating = ratings[entrant] ?? intervalColumns("elo");
      return { strategy, ...outcomesOf(own), faults, ...rating, timeouts, ...adjustedOf(own) };
    })
    .sort((a, b) => rank(b) - rank(a) || (b.adjusted ?? b.score ?? 0) - (a.adjusted ?? a.score ?? 0));
}

export function holeRows(game: Game, strategy: string, opponent: string | null, tally: EntrantTally): HoleResultRow[] {
  const { won, halved, bothZero, lost, points } = tally.holes;
  const [played] = tally.totals;
  const forfeits = tally.wins + tally.draws + tally.losses - played;
  const met = (count: number): number | null => (opponent === null ? null : count);
  const rowOf = (hole: string, i: number): object => ({
    strategy,
    opponent,
    hole,
    won: met(won[i]),
    halved: met(halved[i]),
    bothZero: met(bothZero[i]),
    lost: met(lost[i]),
    winRate: played === 0 ? null : met(won[i] / (won[i] + halved[i] + lost[i])),
    meanScore: meanOf([opponent === null ? played + forfeits : played, points[i]]),
    forfeits,
  });
  return game.holeIds.map(rowOf) as HoleResultRow[];
}

/** With `adjusted`, the luck is out if it was measured. */
function meanTotalOf(game: Game, tally: EntrantTally, adjusted: boolean): Partial<Interval> {
  const totals = totalsWithForfeits(tally);
  const interval =
    adjusted && tally.luck ? adjustedMean(adjust(tally.luck)) : meanInterval(totals, studentT(totals[0] - 1));
  return (
    zeroVarianceInterval(totals, game.topTotal ?? 0) ??
    interval ?? { value: adjusted ? undefined : totals[1] / totals[0] }
  );
}

function totalsOf({ game, names, tallies }: Tournament): TotalRow[] {
  const rows = tallies.map(([tally], entrant) => ({
    strategy: names[entrant],
    games: tally.totals[0] + tally.faults,
    ...intervalColumns("meanTotal", meanTotalOf(game, tally, false)),
    faults: tally.faults,
    timeouts: tally.timeouts ?? 0,
    ...intervalColumns("adjusted", tally.luck && meanTotalOf(game, tally, true)),
  }));
  return rows.sort((a, b) => (b.adjusted ?? b.meanTotal ?? 0) - (a.adjusted ?? a.meanTotal ?? 0));
}

export function gameReports(run: Tournament): GameReports {
  const { game, names, cells } = run;
  const reports: GameReports = { standings: [], pairings: [], holes: [], seats: [] };
  const alone = cells[0].entrants.length === 1;
  if (alone) reports.holes = run.tallies.flatMap(([tally], entrant) => holeRows(game, names[entrant], null, tally));
  if (alone && objectiveOf(game, 1).inPoints) return { ...reports, totals: totalsOf(run) };
  const all = talliesByEntrant(run);
  reports.standings = standingsOf(run, all);
  for (const [entrant, strategy] of names.entries()) {
    const parts = all[entrant];
    for (const seat of range(cells[0].seats)) {
      const games = sum(parts.map(({ tally }) => tally.seats[seat][0]));
      reports.seats.push({ strategy, seat: seat + 1, games, ...scoreOf(parts, seat), ...adjustedOf(parts, seat) });
    }
    for (const { cell, tally } of isBetweenTwo(cells[0]) ? parts : []) {
      const sides = { strategy, opponent: names[cell.entrants[1 - cell.entrants.indexOf(entrant)]] };
      reports.pairings.push({
        ...sides,
        ...outcomesOf([{ cell, tally }]),
        meanTotal: game.topTotal === undefined ? null : meanOf(totalsWithForfeits(tally)),
        ...adjustedOf([{ cell, tally }]),
      });
      reports.holes.push(...holeRows(game, strategy, sides.opponent, tally));
    }
  }
  return reports;
}

/** For each entrant, the share of its games that ended in each band of totals. For charts. */
export function totalHistograms(run: Tournament): ChartPoint[] {
  const { game, names } = run;
  return talliesByEntrant(run).flatMap((parts, entrant) => {
    const strategy = names[entrant];
    const none: Pick<EntrantTally, "bands" | "totals"> = { bands: [], totals: [0, 0, 0] };
    const { bands, totals } = parts.reduce(
      (all, { tally }) => addTally(all, { bands: tally.bands, totals: tally.totals }),
      none,
    );
    const shares = bands.map((count, band) => ({
      strategy,
      x: (band + 0.5) * bandWidth(game),
      share: count / totals[0],
    }));
    const seen = (count: number): boolean => count > 0;
    return shares.slice(Math.max(0, bands.findIndex(seen) - 1), totals[0] > 0 ? bands.findLastIndex(seen) + 2 : 0);
  });
}
