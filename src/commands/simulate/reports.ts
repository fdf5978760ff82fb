import type { ExactTurns, TurnTally } from "../../arena/turns.js";
import { sum } from "../../base/lists.js";
import { type Contest, contestOf } from "../../games/contest.js";
import type { Game } from "../../games/game.js";
import { type IntervalColumns, intervalColumns, wilson } from "../../stats/intervals.js";

type WinColumns = IntervalColumns<"winRate", number> & {
  exactWinRate: number | null;
  halveRate: number;
  lossRate: number;
};
export type RoundRow = { strategy: string; turns: number } & WinColumns;
export type HoleRateRow = RoundRow & { hole: string; madeRate: number; meanScore: number };
export type ScoreRow = { strategy: string; hole: string; score: number; count: number };
export type HandRow = { strategy: string; hand: string; count: number; exactRate: number | null } & IntervalColumns<
  "rate",
  number
>;

/** `holes` and `scores` on a scorecard; `hands` and `rounds` in poker dice. */
export type TurnReports = { holes?: HoleRateRow[]; scores?: ScoreRow[]; hands?: HandRow[]; rounds?: RoundRow[] };

export function turnReportNames(game: Game): string[] {
  return contestOf(game, 0).ranks ? ["hands", "rounds"] : ["holes", "scores"];
}

export interface PlayedCell {
  strategy: string;
  contest: Contest;
  tally: TurnTally;
  exact: ExactTurns;
}

function winColumns({ tally, exact }: PlayedCell): WinColumns {
  const turns = sum(tally.outcomes);
  return {
    ...intervalColumns("winRate", wilson(tally.wins, turns)),
    exactWinRate: exact.winRate,
    halveRate: tally.halves / turns,
    lossRate: (turns - tally.wins - tally.halves) / turns,
  };
}

function holeReports(cells: readonly PlayedCell[]): TurnReports {
  const scores = cells.map(({ strategy, contest: { hole = "", posts }, tally }) =>
    posts
      .map((score, outcome) => ({ strategy, hole, score, count: tally.outcomes[outcome] }))
      .filter(({ count }) => count > 0),
  );
  const holes = cells.map((played, i) => {
    const turns = sum(played.tally.outcomes);
    return {
      strategy: played.strategy,
      hole: played.contest.hole ?? "",
      turns,
      madeRate: sum(scores[i].map(({ score, count }) => (score > 0 ? count : 0))) / turns,
      meanScore: sum(scores[i].map(({ score, count }) => score * count)) / turns,
      ...winColumns(played),
    };
  });
  return { holes, scores: scores.flat() };
}

function rankReports(cells: readonly PlayedCell[]): TurnReports {
  const hands = cells.flatMap(({ strategy, contest: { ranks = [] }, tally, exact }) =>
    ranks.map(([hand, outcomes]) => {
      const ofRank = (amounts: readonly number[]): number => sum(outcomes.map((outcome) => amounts[outcome]));
      const count = ofRank(tally.outcomes);
      const exactRate = exact.outcomes && ofRank(exact.outcomes);
      return { strategy, hand, count, ...intervalColumns("rate", wilson(count, sum(tally.outcomes))), exactRate };
    }),
  );
  const rounds = cells.map((cell) => ({
    strategy: cell.strategy,
    turns: sum(cell.tally.outcomes),
    ...winColumns(cell),
  }));
  return { hands, rounds };
}

export function turnReports(cells: readonly PlayedCell[]): TurnReports {
  return cells[0].contest.ranks ? rankReports(cells) : holeReports(cells);
}
