// Plays one league under many seeds, and counts how often its intervals cover the figures of all those games together.

import { playGames } from "../../src/arena/games.js";
import { range, sum } from "../../src/base/lists.js";
import { type RankedRow, rankedReports, rankingOf } from "../../src/commands/league/reports.js";
import { tablesOf } from "../../src/commands/league/tables.js";
import { playerOf } from "../../src/contract/make-player.js";
import { preparationFor } from "../../src/contract/preparation.js";
import type { Strategy } from "../../src/contract/strategy.js";
import { Judge } from "../../src/equity/judge.js";
import { LuckMeter } from "../../src/equity/luck.js";
import { type Game, whilePlaying } from "../../src/games/game.js";
import type { Tournament } from "../../src/report/game-reports.js";
import { rankingEstimate } from "../../src/report/rows.js";
import { fitElo, type Meeting, tableRatings } from "../../src/stats/elo.js";

export interface Experiment {
  game: Game;
  field: readonly Strategy[];
  games: number;
  leagues: number;
  seats?: number;
  adjustLuck?: boolean;
}

/** The share of intervals that covered the truth: over all entrants, and for the one with the lowest. */
export type Covered = { all: number; worst: number };
export type Coverage = { score: Covered; rank: Covered; elo?: Covered };

type Row = Omit<RankedRow, "rank" | "rankLow" | "rankHigh"> & Parameters<typeof rankingEstimate>[0];

function shareOf(covers: readonly boolean[][]): Covered {
  const shares = covers[0].map((_, entrant) => covers.filter((league) => league[entrant]).length / covers.length);
  return { all: sum(shares) / shares.length, worst: Math.min(...shares) };
}

export async function measureCoverage({
  game,
  field,
  games,
  leagues,
  seats = 2,
  adjustLuck,
}: Experiment): Promise<Coverage> {
  const preparation = preparationFor(game);
  for (const strategy of field) await strategy.prepare?.(preparation);
  const players = field.map((strategy, entrant) => playerOf(strategy, game, entrant));
  const meter = adjustLuck ? new LuckMeter(game, await Judge.prepare(preparation)) : undefined;
  const names = range(field.length).map(String);
  const inOrder = <Some extends { strategy: string }>(rows: readonly Some[]): Some[] =>
    [...rows].sort((a, b) => Number(a.strategy) - Number(b.strategy));
  const played = range(leagues).map((number) => {
    const seed = `league ${number}`;
    const tables = tablesOf(names, seats, seed);
    const cells = tables.map(({ entrants }) => ({ entrants, seats }));
    const tallies = cells.map((cell) => {
      const chunk = { kind: "games", cell, firstSet: 0, sets: games / seats, recorded: 0 } as const;
      return whilePlaying(game, () => playGames({ game, seed, names, meter }, chunk, (at) => players[at]))[0].tally;
    });
    const league: Tournament = { game, names, cells, tallies, draws: tables.map(({ draw = 0 }) => draw) };
    const { pairings, ...ranked } = rankedReports(league);
    const scores = pairings.map((row) => Number(rankingEstimate(row).value));
    return { rows: inOrder(rankingOf(ranked)), scores };
  });
  const meanOf = (values: readonly number[]): number => sum(values) / values.length;
  const truths = names.map((_, at) => meanOf(played.map(({ rows }) => Number(rankingEstimate(rows[at]).value))));
  const coversScore = (row: Row, at: number): boolean =>
    rankingEstimate(row).low <= truths[at] && truths[at] <= rankingEstimate(row).high;
  const coversRank = ({ rankLow, rankHigh }: RankedRow, at: number): boolean => {
    const rank = 1 + truths.filter((truth) => truth > truths[at]).length;
    return rankLow <= rank && rank <= rankHigh;
  };
  const coverage = {
    score: shareOf(played.map(({ rows }) => rows.map(coversScore))),
    rank: shareOf(played.map(({ rows }) => rows.map(coversRank))),
  };
  if (seats === 1) return coverage;
  const meetings = (): Meeting[] =>
    tablesOf(names, 2, "").map(({ entrants: [a, b] }) => {
      const score = meanOf(played.map(({ scores }) => scores[a * (names.length - 1) + b - 1]));
      return { a, b, pairs: [1e6, 1e6 * score, 1e6 * score] };
    });
  const trueScores = truths.map((value) => ({ value, low: value, high: value }));
  const ratings = seats === 2 ? fitElo(names.length, meetings()) : tableRatings(trueScores, seats, 1e6);
  const coversElo = (rows: readonly RankedRow[]): boolean[] =>
    rows.map(
      (row, at) => "elo" in row && Number(row.eloLow) <= ratings[at].elo && ratings[at].elo <= Number(row.eloHigh),
    );
  return { ...coverage, elo: shareOf(played.map(({ rows }) => coversElo(rows))) };
}
