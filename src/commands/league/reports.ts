import {
  GAME_COLUMNS,
  type GameReports,
  gameReports,
  type StandingRow,
  type TotalRow,
  type Tournament,
  talliesByEntrant,
} from "../../report/game-reports.js";
import { pooledEstimate } from "../../report/pooled-results.js";
import { closeSentence, digitsFor, figureIn, namedResult, ratingSentence } from "../../report/sentences.js";
import { type Ranks, ranksOf } from "../../stats/ranks.js";

export type LeagueStandingRow = StandingRow & Ranks;
export type LeagueTotalRow = TotalRow & Ranks;
export type RankedRow = LeagueStandingRow | LeagueTotalRow;
export type EntrantRow = { strategy: string; status: "playing" | "benched"; reason: string | null };
/** `position` is JSON text that `advise` and `check` read. */
export type FaultRow = { strategy: string; cause: string; position: string };

export type LeagueReports = Omit<GameReports, "standings" | "totals"> & {
  standings: LeagueStandingRow[];
  totals?: LeagueTotalRow[];
  entrants: EntrantRow[];
  faults: FaultRow[];
};

export const LEAGUE_COLUMNS: Record<string, string[]> = {
  ...GAME_COLUMNS,
  standings: [...GAME_COLUMNS.standings, "rank", "rankLow", "rankHigh"],
  faults: ["strategy", "cause", "position"],
};

/** A tournament's reports, with ranks. All have met the same field, so their mean results are what they are ranked by. */
export function rankedReports(league: Tournament): Omit<LeagueReports, "entrants" | "faults"> {
  const { totals, ...reports } = gameReports(league);
  const contenders = talliesByEntrant(league).map((parts) => pooledEstimate(parts, true, totals !== undefined));
  const ranks = ranksOf(contenders, league.tallies[0][0].sets[0]);
  const ranked = <Row extends { strategy: string }>(rows: readonly Row[]): (Row & Ranks)[] =>
    league.names
      .flatMap((name, entrant) => rows.flatMap((row) => (row.strategy === name ? { ...row, ...ranks[entrant] } : [])))
      .sort((a, b) => a.rank - b.rank);
  return { ...reports, standings: ranked(reports.standings), ...(totals && { totals: ranked(totals) }) };
}

export function rankingOf({ standings, totals }: Pick<LeagueReports, "standings" | "totals">): RankedRow[] {
  return totals ?? standings;
}

export function rankRange({ rankLow, rankHigh }: Ranks): string {
  return rankLow === rankHigh ? String(rankLow) : `${rankLow} to ${rankHigh}`;
}

/** The decimals to show the ranking's figures with. */
export function rankingDigits({ totals }: LeagueReports): number {
  return totals ? digitsFor(totals) : 4;
}

/** The ranking in groups, each of which is surely ahead of the next. */
export function tiersOf(ranking: readonly RankedRow[]): RankedRow[][] {
  const tiers: RankedRow[][] = [];
  let lowest = 0;
  for (const [above, row] of ranking.entries()) {
    if (lowest <= above) tiers.push([]);
    tiers[tiers.length - 1].push(row);
    lowest = Math.max(lowest, row.rankHigh);
  }
  return tiers;
}

/** Who leads, and how much of the ranking is sure. */
export function leagueSummary(reports: LeagueReports): string {
  const ranking = rankingOf(reports);
  const [close, figure] = [ranking.filter(({ rankLow }) => rankLow === 1).map(namedResult), figureIn(reports)];
  const [{ name, value }] = close;
  if (ranking.length === 1) return `${name} has ${figure(value)}.`;
  const lead =
    close.length > 1 ? closeSentence(close, figure) : `${name} leads with ${figure(value)}, and is surely the best.`;
  const sure = ranking.filter(({ rankLow, rankHigh }) => rankLow === rankHigh).length;
  const places =
    sure === ranking.length
      ? "Every place is sure."
      : `${sure === 0 ? "None" : sure} of the ${ranking.length} places ${sure > 1 ? "are" : "is"} sure.`;
  const tiers = tiersOf(ranking).map((tier) => tier.map(namedResult));
  const overlaps = tiers.slice(1).some(([top], above) => top.high >= tiers[above][tiers[above].length - 1].low);
  const overlap = overlaps && "A place can be sure even where two intervals overlap a little.";
  return [lead, places, overlap, ratingSentence(reports)].filter(Boolean).join(" ");
}
