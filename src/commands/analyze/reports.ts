import { unique } from "../../base/lists.js";
import type { GradeCounts, LedgerName } from "../../coach/grading.js";
import { formatLoss } from "../../coach/habits/cost-text.js";
import { type Ledger, lossOf, meanLoss, stepLoss } from "../../coach/habits/ledger.js";
import { HABIT_COLUMNS, type HabitColumns, type HabitList } from "../../coach/habits/listing.js";
import { type LeakColumns, leakRows } from "../../coach/leaks.js";
import { type Game, kindOf, objectiveOf } from "../../games/game.js";
import { type IntervalColumns, intervalColumns } from "../../stats/intervals.js";
import { percent, pluralize } from "../../text/numbers.js";

/** The figures are null for a strategy that never got to make a decision. */
export type GradeRow = { strategy: string; games: number; decisions: number } & IntervalColumns<"loss"> & {
    keepLoss: number | null;
    holeLoss: number | null;
    agreement: number | null;
    exact: boolean;
    faults: number;
    /** The equity that its faults threw away, for a game. */
    forfeited: number;
    /** Its mean result in these games. */
    result: number;
  };
export type HabitRow = { strategy: string } & HabitColumns;
export type StrategyLeakRow = { strategy: string; kind: string } & LeakColumns;
/** `changes` is there with a baseline. */
export type AnalysisReports = {
  grades: GradeRow[];
  habits: HabitRow[];
  leaks: StrategyLeakRow[];
  changes?: HabitRow[];
};

export const ANALYSIS_COLUMNS = {
  habits: ["strategy", ...HABIT_COLUMNS],
  changes: ["strategy", ...HABIT_COLUMNS],
  leaks: "strategy hole stage step decisions cost kind".split(" "),
};

/** All that is known of one strategy. Plain data. */
export type Grades = { counts: GradeCounts; ledgers: Record<LedgerName, Ledger> };
export type Analysed = Grades & { strategy: string; listed: Record<LedgerName, HabitList> };

export interface Analysis {
  game: Game;
  seats: number;
  games: number;
  /** How many habits or changes are listed for each strategy. */
  most: number;
  baseline?: string;
  strategies: Analysed[];
}

function gradeOf({ game, seats, games }: Analysis, { strategy, counts, ledgers: { own } }: Analysed): GradeRow {
  const { decisions, mistakes, inexact, faults } = counts;
  const most = (objectiveOf(game, seats).inPoints && game.topTotal) || 1;
  const forfeited = counts.forfeited / games;
  const known = own.costs[3] > 0 && (decisions > 0 || faults === 0);
  const loss = lossOf(own, most);
  return {
    strategy,
    games,
    decisions,
    // How it would have played the rest of a forfeited game is not known, so the interval allows for the worst.
    ...intervalColumns("loss", known ? { ...loss, high: loss.high + forfeited } : null),
    keepLoss: known ? stepLoss(own, "keep") : null,
    holeLoss: known ? stepLoss(own, "hole") : null,
    agreement: decisions > 0 ? 1 - mistakes / decisions : null,
    exact: inexact === 0,
    faults,
    forfeited,
    result: counts.results / games,
  };
}

/** The largest first, whether gains or losses. */
function changesOf({ strategy, listed, ledgers }: Analysed, most: number): HabitRow[] {
  const [own, mended, brought] = [ledgers.own, ledgers.mended, ledgers.brought].map(meanLoss);
  const shareOf = ({ cost }: HabitColumns, loss: number): number => cost / Math.max(cost, loss);
  const led = (lead: string, { habit }: HabitColumns): string => `${lead}: ${habit[0].toLowerCase()}${habit.slice(1)}`;
  const rows = [
    ...listed.brought.habits.map(({ row }) => ({ ...row, habit: led("Brought", row), share: shareOf(row, own) })),
    ...listed.mended.habits.map(({ row }) => ({
      ...row,
      habit: led("Mended", row),
      ...intervalColumns("cost", { value: -row.cost, low: -row.costHigh, high: -row.costLow }),
      // The baseline's loss, in these same positions.
      share: shareOf(row, own + mended - brought),
      caseCost: -row.caseCost,
    })),
  ];
  rows.sort((a, b) => Math.abs(b.cost) - Math.abs(a.cost));
  return rows.slice(0, most).map((row, at) => ({ strategy, ...row, rank: at + 1 }));
}

export function analysisReports(analysis: Analysis): AnalysisReports {
  const { game, seats, most, baseline } = analysis;
  // What faults threw away counts in the order, so that none can gain a place by them.
  const givenUp = ({ loss, forfeited }: GradeRow): number => (loss === null ? Number.MAX_VALUE : loss + forfeited);
  const graded = analysis.strategies.map((one) => ({ ...one, grade: gradeOf(analysis, one) }));
  graded.sort((a, b) => givenUp(a.grade) - givenUp(b.grade) || a.grade.faults - b.grade.faults);
  return {
    grades: graded.map(({ grade }) => grade),
    habits: graded.flatMap(({ strategy, listed }) => listed.own.habits.map(({ row }) => ({ strategy, ...row }))),
    leaks: graded.flatMap(({ counts }) =>
      leakRows(counts.leaks, kindOf(game, seats)).map(({ name, ...row }) => ({ strategy: name, ...row })),
    ),
    ...(baseline !== undefined && { changes: graded.flatMap((one) => changesOf(one, most)) }),
  };
}

function changeSentence({ game, seats }: Analysis, { strategy, counts, ledgers }: Analysed): string {
  const { differed, decisions, unanswered } = counts;
  if (differed === 0 && unanswered > 0) return "";
  if (differed === 0) return `The baseline would never have chosen otherwise than ${strategy}.`;
  const [gains, loses] = [ledgers.mended, ledgers.brought].map((one) =>
    formatLoss(objectiveOf(game, seats), meanLoss(one)),
  );
  return `${strategy} chooses otherwise than the baseline in ${percent(differed / (decisions - unanswered))} of its decisions. Judged one at a time, its better choices gain ${gains} a game and its worse ones lose ${loses}.`;
}

/** What the grade means, and what the change did. */
export function analysisSummary(analysis: Analysis, { grades }: AnalysisReports): string {
  const objective = objectiveOf(analysis.game, analysis.seats);
  const [{ strategy, loss, lossHigh, exact, decisions }, next] = grades;
  const unit = objective.inPoints ? "points a game" : `of ${objective.forChips ? "the pot" : "a win"} in each game`;
  const amount = `${formatLoss(objective, loss)} ${unit}, ${exact ? "against perfect play" : "in the champion's opinion"}`;
  const apart = next?.loss === null || (Number(lossHigh) < next?.loss && Number(loss) < Number(next.lossLow));
  const place = apart ? "is graded best" : `is not clearly apart from ${next?.strategy}`;
  const said = next
    ? `${strategy} ${place}. Its choices give up ${amount}.`
    : `The choices of ${strategy} give up ${amount}.`;
  const grade = decisions > 0 ? said : "";
  const changes =
    analysis.baseline === undefined ? [] : analysis.strategies.map((one) => changeSentence(analysis, one));
  const differed = analysis.strategies.some(({ counts }) => counts.differed > 0);
  return [
    grade,
    ...changes,
    differed && "Results change by another amount, since each choice alters the positions to come.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A result below this part of an even share is a rout. */
const ROUTED = 0.05;

/** Why the figures may not be what they seem. */
export function caveatsOf({ game, seats, games, baseline, strategies }: Analysis, reports: AnalysisReports): string[] {
  const objective = objectiveOf(game, seats);
  const caveats = reports.grades.flatMap(({ strategy, faults, forfeited, decisions }) => {
    const { counts, listed } = strategies.find((one) => one.strategy === strategy) as Analysed;
    const unlisted = counts.differed > 0 && listed.mended.habits.length + listed.brought.habits.length === 0;
    return [
      faults > 0 &&
        `${strategy} forfeited ${pluralize(faults, "game")}, which threw away ${formatLoss(objective, forfeited)} a game. That counts in its place, and ${decisions > 0 ? "its loss is that of the decisions that it made, roughly scaled to whole games" : "it made no decision to grade"}.`,
      counts.walkovers > 0 &&
        `The opponent of ${strategy} forfeited ${pluralize(counts.walkovers, "game")}. Those ended early, so the loss is less than in whole games.`,
      ...(decisions > 0 ? listed.own.caveats : []),
      decisions + faults === 0 && `${strategy} never had a choice to make.`,
      counts.unanswered > 0 &&
        `${baseline} faulted at ${pluralize(counts.unanswered, "decision")} of ${strategy}, which are left out of the changes.`,
      unlisted && `Too few games, or too small a change, to be sure of what ${strategy} mended or brought.`,
    ].filter((line) => typeof line === "string");
  });
  const routed = reports.grades.filter(
    ({ result, faults }) => !objective.inPoints && faults === 0 && result * seats < ROUTED,
  );
  const names = routed.map(({ strategy }) => strategy).join(", ");
  const rout = `These win next to nothing here, so they lose all that there is to lose, and their order says little: ${names}. The share of best moves tells them apart.`;
  return unique([...caveats, ...(routed.length > 1 && games >= 100 ? [rout] : [])]);
}
