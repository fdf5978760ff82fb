import { join, resolve } from "node:path";
import { formatLoss } from "../../coach/tips/text.js";
import { objectiveOf } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import type { Result } from "../../report/rows.js";
import { paint } from "../../terminal/paint.js";
import { type Column, countColumn, table, textColumn, wrap } from "../../terminal/table.js";
import { caseText, caveatText, tipText } from "../../terminal/tip-text.js";
import { percent } from "../../text/numbers.js";
import { shellWord } from "../../text/shell.js";
import { termsIn } from "../../tips/terms.js";
import { type AnalysisView, type CaseKind, caseFileName, tipsFileName } from "./files.js";
import type { AnalysisReports, GradeRow, HabitRow } from "./reports.js";
import { formatScore, proofSentence } from "./sentences.js";

function gradeTable(grades: readonly GradeRow[], objective: Objective): string {
  const show = (loss: number | null): string => formatLoss(objective, loss);
  const steps: Column<GradeRow>[] = [
    { head: "in keeps", cell: (row) => show(row.keepLoss) },
    { head: "in holes", cell: (row) => show(row.holeLoss) },
  ];
  return table(grades, [
    textColumn("strategy"),
    countColumn("games"),
    { head: "score", cell: (row) => formatScore(objective, row.score) },
    { head: "loss", cell: (row) => show(row.loss) },
    { head: "95% interval", cell: (row) => `${show(row.lossLow)} to ${show(row.lossHigh)}` },
    ...(grades.some((row) => row.holeLoss) ? steps : []),
    { head: "best moves", cell: (row) => percent(row.agreement) },
    ...(grades.some((row) => row.faults > 0) ? [countColumn("faults")] : []),
  ]);
}

export function analysisText(
  result: Result<AnalysisReports>,
  view: AnalysisView,
  summary: string,
  most: number,
): string[] {
  const { grades, habits, changes = [], run } = result;
  const { game, seats, folder } = view;
  const objective = objectiveOf(game, seats);
  // A run may have been resumed from another folder than the one that its paths start from.
  const [lead, out] =
    folder === process.cwd() ? ["", run.out ?? ""] : [`cd ${shellWord(folder)} && `, resolve(run.out ?? "")];
  // One list has its cases, and only for one strategy. More would crowd out the rest.
  const withCases = grades.length > 1 ? undefined : changes.length > 0 ? "change" : "habit";
  const itemOf = (what: CaseKind, row: HabitRow): string => {
    const file = join(out, caseFileName(result, what, row));
    const [advice] = view.caseCommands(row.strategy, file, what === "change" && row.cost < 0);
    return [
      tipText(objective, row, what === "change"),
      ...(what === withCases ? caseText(game, row, [lead + advice]) : []),
    ].join("\n");
  };
  const listOf = (what: CaseKind, rows: readonly HabitRow[], { strategy }: GradeRow): string => {
    const items = rows.filter((row) => row.strategy === strategy && row.rank <= most).map((row) => itemOf(what, row));
    const title = withCases === "habit" ? [] : [`${what === "habit" ? "Tips for" : "Changes in"} ${strategy}:`];
    return items.length > 0 ? [...title, ...items].join("\n") : "";
  };
  const proofOf = (grade: GradeRow): string => {
    const count = habits.filter(({ strategy }) => strategy === grade.strategy).length;
    const command = view.proofCommand(grade.strategy, join(out, tipsFileName(result, grade.strategy)));
    const lines = [wrap(proofSentence(view, grade, count)), ...(command ? [`   ${paint.dim(lead + command)}`] : [])];
    return count > 0 ? lines.join("\n") : "";
  };
  const shown = [...habits, ...changes].filter(({ rank }) => rank <= most).map(({ habit }) => habit);
  const hidden = habits.length + changes.length - shown.length;
  const more =
    shown.length > 0
      ? `Savings are judged one move at a time, so they need not add up to the gain in play. report.html has ${hidden > 0 ? `${hidden} more, and ` : ""}three cases of each.`
      : "";
  return [
    gradeTable(grades, objective),
    [wrap(summary), caveatText(run)].filter(Boolean).join("\n"),
    ...grades.flatMap((grade) => [listOf("change", changes, grade), proofOf(grade), listOf("habit", habits, grade)]),
    [...termsIn(game, shown), more].map((line) => wrap(line, "  ")).join("\n"),
  ];
}
