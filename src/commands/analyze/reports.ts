import { unique } from "../../base/lists.js";
import { type LeakColumns, leakRows } from "../../coach/leaks.js";
import { lossOf, stepLoss } from "../../coach/tips/ledger.js";
import { HABIT_COLUMNS, type HabitColumns, type ListedTip, type TipCase } from "../../coach/tips/listing.js";
import { formatLoss } from "../../coach/tips/text.js";
import { kindOf, objectiveOf } from "../../games/game.js";
import { type IntervalColumns, intervalColumns } from "../../stats/intervals.js";
import { pluralize } from "../../text/numbers.js";
import type { Analysed } from "./analysis.js";
import { type AnalysisSetup, mostLoss } from "./stages.js";

/** The losses are null for a strategy that never got to make a decision. `change` is there with a baseline. */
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
    lossWithTips: number | null;
  } & IntervalColumns<"scoreWithTips", number> &
  IntervalColumns<"score", number> &
  Partial<IntervalColumns<"change", number>>;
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

function gradeOf(setup: AnalysisSetup, { strategy, counts, ledgers: [own], score, proven, gain }: Analysed): GradeRow {
  const { decisions, mistakes, faults } = counts;
  const [games, even] = [setup.sets * setup.seats, 1 / setup.seats];
  const forfeited = counts.forfeited / games;
  const known = own.costs[3] > 0 && (decisions > 0 || faults === 0);
  const loss = lossOf(own, mostLoss(setup));
  const unchanged = setup.seats > 1 ? { value: even, low: even, high: even } : score;
  return {
    strategy,
    games,
    decisions,
    // How it would have played the rest of a forfeited game is not known, so the interval allows for the worst.
    ...intervalColumns("loss", known ? { ...loss, high: loss.high + forfeited } : null),
    keepLoss: known ? stepLoss(own, "keep") : null,
    holeLoss: known ? stepLoss(own, "hole") : null,
    agreement: decisions > 0 ? 1 - mistakes / decisions : null,
    exact: own.inexact === 0,
    faults,
    forfeited,
    result: counts.results / games,
    lossWithTips: known ? (proven.loss ?? loss).value : null,
    ...intervalColumns("scoreWithTips", proven.score ?? unchanged),
    ...intervalColumns("score", score),
    ...(gain && intervalColumns("change", gain)),
  };
}

export function analysisReports(
  setup: AnalysisSetup,
  analysed: readonly Analysed[],
): { reports: AnalysisReports; cases: Map<HabitRow, TipCase[]> } {
  // What faults threw away counts in the order, so that none can gain a place by them.
  const givenUp = ({ loss, forfeited }: GradeRow): number => (loss === null ? Number.MAX_VALUE : loss + forfeited);
  const graded = analysed.map((one) => ({ ...one, grade: gradeOf(setup, one) }));
  graded.sort((a, b) => givenUp(a.grade) - givenUp(b.grade) || a.grade.faults - b.grade.faults);
  const named = (listOf: (one: Analysed) => ListedTip[]): [HabitRow, TipCase[]][] =>
    graded.flatMap((one) =>
      listOf(one).map(({ row, cases }): [HabitRow, TipCase[]] => [{ strategy: one.strategy, ...row }, cases]),
    );
  const [habits, changes] = [named(({ listed }) => listed.tips), named((one) => one.changes ?? [])];
  const reports = {
    grades: graded.map(({ grade }) => grade),
    habits: habits.map(([row]) => row),
    leaks: graded.flatMap(({ counts }) =>
      leakRows(counts.leaks, kindOf(setup.game, setup.seats)).map(({ name, ...row }) => ({ strategy: name, ...row })),
    ),
    ...(setup.baseline !== undefined && { changes: changes.map(([row]) => row) }),
  };
  return { reports, cases: new Map([...habits, ...changes]) };
}

/** A result below this part of an even share is a rout. */
const ROUTED = 0.05;

/** Why the figures may not be what they seem. */
export function caveatsOf(
  { game, seats, sets }: AnalysisSetup,
  analysed: readonly Analysed[],
  { grades }: AnalysisReports,
): string[] {
  const objective = objectiveOf(game, seats);
  const caveats = grades.flatMap(({ strategy, faults, forfeited, decisions }) => {
    const { counts, listed } = analysed.find((one) => one.strategy === strategy) as Analysed;
    return [
      faults > 0 &&
        `${strategy} forfeited ${pluralize(faults, "game")}, which threw away ${formatLoss(objective, forfeited)} a game. That counts in the order of the grades, and ${decisions > 0 ? "its loss is that of the decisions that it made, roughly scaled to whole games" : "it made no decision to grade"}.`,
      counts.walkovers > 0 &&
        `The opponent of ${strategy} forfeited ${pluralize(counts.walkovers, "game")}. Those ended early, so the loss is less than in whole games.`,
      ...(decisions > 0 ? listed.caveats : []),
      decisions + faults === 0 && `${strategy} never had a choice to make.`,
    ].filter((line) => typeof line === "string");
  });
  const routed = grades.filter(({ result, faults }) => !objective.inPoints && faults === 0 && result * seats < ROUTED);
  const names = routed.map(({ strategy }) => strategy).join(", ");
  const rout = `These win next to nothing here, so they lose all that there is to lose, and their order says little: ${names}. The share of best moves tells them apart.`;
  return unique([...caveats, ...(routed.length > 1 && sets * seats >= 100 ? [rout] : [])]);
}
