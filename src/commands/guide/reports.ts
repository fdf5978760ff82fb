import { sum } from "../../base/lists.js";
import type { HoleSurvey } from "../../coach/survey.js";
import { TERMINAL_FORMAT } from "../../games/board.js";
import { objectiveOf } from "../../games/game.js";
import { type Interval, type IntervalColumns, intervalColumns, wilson } from "../../stats/intervals.js";
import { sheetOf } from "../../tips/sheet.js";
import type { Step } from "../../tips/situation.js";
import { FIGURES, type FigureName, type Guide } from "./stages.js";

export type SheetTipRow = { game: string; rank: number; tip: string; step: Step; perGame: number; cost: number };
export type GuideSummaryRow = { game: string } & IntervalColumns<FigureName>;
export type GuideHoleRow = { game: string; hole: string } & Record<"meanScore" | "zeroRate" | "meanTurn", number> &
  Record<"par" | "halveRate" | "safeScore", number | null>;
export type PostRow = { game: string; hole: string } & Record<
  "score" | "posted" | "wonRate" | "halveRate" | "lostRate",
  number
>;
export type GuideReports = { tips: SheetTipRow[]; summary: GuideSummaryRow[]; holes: GuideHoleRow[]; posts: PostRow[] };

/** The headers of the reports that can be empty. */
export const GUIDE_COLUMNS: Record<string, string[]> = {
  tips: ["game", "rank", "tip", "step", "perGame", "cost"],
  holes: ["game", "hole", "par", "meanScore", "zeroRate", "halveRate", "meanTurn", "safeScore"],
  posts: ["game", "hole", "score", "posted", "wonRate", "halveRate", "lostRate"],
};

/** A post that is made fewer times than this may have held by luck, so nothing is said of it. */
export const ENOUGH_POSTS = 30;
export const SAFE_BELOW = 1 / 4;

/** One rate of a hole with its interval. The seats of a game are counted as one observation, since they answer each other. */
export function rateOf({ survey: { games } }: Guide, rate: number | null): Interval | null {
  return rate === null ? null : wilson(rate * games, games);
}

/** Low to high. */
function postsIn(game: string, hole: string, { posts }: HoleSurvey): PostRow[] {
  return Object.entries(posts).map(([score, counts]) => {
    const [lostRate, halveRate, wonRate] = counts.map((count) => count / sum(counts));
    return { game, hole, score: Number(score), posted: sum(counts), wonRate, halveRate, lostRate };
  });
}

export function holeReportsOf({ game, seats, sheet, survey }: Guide): Pick<GuideReports, "holes" | "posts"> {
  const { games } = survey;
  const posts = survey.holes.map((counts, at) => postsIn(game.id, game.holeIds[at], counts));
  const holes = survey.holes.map(({ points, zeros, turns, posts: counts }, at) => ({
    game: game.id,
    hole: game.holeIds[at],
    par: sheet.par?.[game.holeIds[at]] ?? null,
    meanScore: points / (games * seats),
    zeroRate: zeros / (games * seats),
    halveRate: objectiveOf(game, seats).byHole ? sum(Object.values(counts).map(([, halved]) => halved)) / games : null,
    meanTurn: turns[1] / games,
    safeScore: posts[at].find(({ posted, lostRate }) => posted >= ENOUGH_POSTS && lostRate < SAFE_BELOW)?.score ?? null,
  }));
  return { holes, posts: posts.flat() };
}

export function reportsOf(guide: Guide): GuideReports {
  const { game, sheet, tips, figures } = guide;
  const [first, ...others] = FIGURES.map((name) => intervalColumns(name, figures[name]));
  // An object keeps its keys in the order in which they first came, so the other intervals come last.
  const summary = Object.assign({ game: game.id, ...first, firstSeat: null, drawRate: null, skill: null }, ...others);
  const said = sheetOf(game, sheet, TERMINAL_FORMAT).parts.flatMap((part) => part.tips);
  return {
    tips: said.map(({ rank, text, step }) => ({ game: game.id, rank, tip: text, step, ...tips[rank - 1] })),
    summary: [summary],
    ...holeReportsOf(guide),
  };
}
