import type { ExactTurns, TurnTally } from "../../arena/turns.js";
import { groupBy, sum } from "../../base/lists.js";
import { type Contest, contestOf } from "../../games/contest.js";
import type { Game } from "../../games/game.js";
import { leadSentence, mayLead, type NamedInterval } from "../../report/sentences.js";
import { type IntervalColumns, intervalColumns, scoreInterval, wilson } from "../../stats/intervals.js";
import type { Moments } from "../../stats/tally.js";
import { percent } from "../../text/numbers.js";

type WinColumns = IntervalColumns<"winRate", number> & {
  exactWinRate: number | null;
  halveRate: number;
  lossRate: number;
} & IntervalColumns<"score", number>;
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

/** The results of some turns, where a win counts 1 and a halved hole ½. */
function momentsOf({ turns, winRate, halveRate }: Pick<RoundRow, "turns" | "winRate" | "halveRate">): Moments {
  return [turns, turns * (winRate + halveRate / 2), turns * (winRate + halveRate / 4)];
}

function winColumns({ tally, exact }: PlayedCell): WinColumns {
  const turns = sum(tally.outcomes);
  const rates = {
    ...intervalColumns("winRate", wilson(tally.wins, turns)),
    exactWinRate: exact.winRate,
    halveRate: tally.halves / turns,
    lossRate: (turns - tally.wins - tally.halves) / turns,
  };
  return { ...rates, ...intervalColumns("score", scoreInterval([momentsOf({ turns, ...rates })])) };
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

export type OverallResult = NamedInterval & Record<"winRate" | "halveRate" | "lossRate", number>;

/** Each strategy's rates and score, on average over the holes that it played. */
export function overallResults({ holes = [], rounds = [] }: TurnReports): OverallResult[] {
  return [...groupBy([...holes, ...rounds], ({ strategy }) => strategy)].map(([name, rows]) => {
    const [winRate, halveRate, lossRate] = (["winRate", "halveRate", "lossRate"] as const).map(
      (rate) => sum(rows.map((row) => row[rate])) / rows.length,
    );
    return { name, winRate, halveRate, lossRate, ...scoreInterval(rows.map(momentsOf)) };
  });
}

export function verdictOf(reports: TurnReports): string {
  return leadSentence(overallResults(reports), (score) => `a score of ${percent(score, 2)}`);
}

export const STAR_NOTE = "* the best score in that hole, or too close to it to call";

/** Each hole's rows, side by side. A `star` marks those that may be the best. */
export function holeLines(holes: readonly HoleRateRow[]): (HoleRateRow & { star: boolean })[][] {
  const scoreOf = (row: HoleRateRow): NamedInterval => ({
    name: row.strategy,
    value: row.score,
    low: row.scoreLow,
    high: row.scoreHigh,
  });
  return [...groupBy(holes, ({ hole }) => hole).values()].map((line) =>
    line.map((row) => ({ ...row, star: line.length > 1 && mayLead(scoreOf(row), line.map(scoreOf)) })),
  );
}
