import { contestOf } from "../arena/contest.js";
import type { ExactTurns, TurnCell, TurnTally } from "../arena/turns.js";
import { sum } from "../base/lists.js";
import type { Game } from "../games/game.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { wilson } from "../stats/intervals.js";

type WinColumns = {
  winRate: number;
  winRateLow: number;
  winRateHigh: number;
  exactWinRate: number | null;
  halveRate: number;
  lossRate: number;
};
export type HoleRateRow = {
  strategy: string;
  hole: string;
  turns: number;
  madeRate: number;
  meanScore: number;
} & WinColumns;
export type ScoreRow = { strategy: string; hole: string; score: number; count: number };
export type RoundRow = { strategy: string; turns: number } & WinColumns;
export type HandRow = {
  strategy: string;
  hand: string;
  count: number;
  rate: number;
  rateLow: number;
  rateHigh: number;
  exactRate: number | null;
};

/** `holes` and `scores` on a scorecard; `hands` and `rounds` in poker dice. */
export type TurnReports = { holes?: HoleRateRow[]; scores?: ScoreRow[]; hands?: HandRow[]; rounds?: RoundRow[] };

export const TURN_REPORT_NAMES = { scorecard: ["holes", "scores"], poker: ["hands", "rounds"] };

export interface PlayedCell {
  strategy: string;
  cell: TurnCell;
  tally: TurnTally;
  exact: ExactTurns;
}

function winColumns({ tally, exact }: PlayedCell): WinColumns {
  const turns = sum(tally.outcomes);
  const { value, low, high } = wilson(tally.wins, turns);
  return {
    winRate: value,
    winRateLow: low,
    winRateHigh: high,
    exactWinRate: exact.winRate,
    halveRate: tally.halves / turns,
    lossRate: (turns - tally.wins - tally.halves) / turns,
  };
}

function scorecardReports(card: Scorecard, cells: readonly PlayedCell[]): TurnReports {
  const scores = cells.map(({ strategy, cell, tally }) =>
    contestOf(card, cell.hole)
      .posts.map((score, outcome) => ({ strategy, hole: card.holes[cell.hole], score, count: tally.outcomes[outcome] }))
      .filter(({ count }) => count > 0),
  );
  const holes = cells.map((played, i) => {
    const turns = sum(played.tally.outcomes);
    return {
      strategy: played.strategy,
      hole: card.holes[played.cell.hole],
      turns,
      madeRate: sum(scores[i].map(({ score, count }) => (score > 0 ? count : 0))) / turns,
      meanScore: sum(scores[i].map(({ score, count }) => score * count)) / turns,
      ...winColumns(played),
    };
  });
  return { holes, scores: scores.flat() };
}

function pokerReports(game: PokerDice, cells: readonly PlayedCell[]): TurnReports {
  const hands = cells.flatMap(({ strategy, tally, exact }) =>
    game.ranks.toReversed().map((hand) => {
      const ofRank = (amounts: readonly number[]): number => sum(amounts.filter((_, i) => game.hands[i].rank === hand));
      const count = ofRank(tally.outcomes);
      const { value, low, high } = wilson(count, sum(tally.outcomes));
      const exactRate = exact.outcomes && ofRank(exact.outcomes);
      return { strategy, hand, count, rate: value, rateLow: low, rateHigh: high, exactRate };
    }),
  );
  const rounds = cells.map((cell) => ({
    strategy: cell.strategy,
    turns: sum(cell.tally.outcomes),
    ...winColumns(cell),
  }));
  return { hands, rounds };
}

export function turnReports(game: Game, cells: readonly PlayedCell[]): TurnReports {
  return game.kind === "poker" ? pokerReports(game, cells) : scorecardReports(game, cells);
}
