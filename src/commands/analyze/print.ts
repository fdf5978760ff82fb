import { join, resolve } from "node:path";
import { formatLoss } from "../../coach/habits/cost-text.js";
import { termsIn } from "../../coach/habits/moves.js";
import { objectiveOf } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import type { Result } from "../../report/rows.js";
import { caseText, caveatText, habitText } from "../../terminal/habit-text.js";
import { paint } from "../../terminal/paint.js";
import { type Column, countColumn, table, textColumn, wrap } from "../../terminal/table.js";
import { percent } from "../../text/numbers.js";
import { shellWord } from "../../text/shell.js";
import { type AnalysisView, caseFile } from "./cases.js";
import type { AnalysisReports, GradeRow, HabitRow } from "./reports.js";

function gradeTable(grades: readonly GradeRow[], objective: Objective): string {
  const show = (loss: number | null): string => formatLoss(objective, loss);
  const steps: Column<GradeRow>[] = [
    { head: "in keeps", cell: (row) => show(row.keepLoss) },
    { head: "in holes", cell: (row) => show(row.holeLoss) },
  ];
  return table(grades, [
    textColumn("strategy"),
    countColumn("games"),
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
  const { game, seats, folder, commandsFor } = view;
  const objective = objectiveOf(game, seats);
  // A run may have been resumed from another folder than the one that its paths start from.
  const [lead, out] =
    folder === process.cwd() ? ["", run.out ?? ""] : [`cd ${shellWord(folder)} && `, resolve(run.out ?? "")];
  // One list has its cases, and only for one strategy. More would crowd out the rest.
  const withCases = grades.length > 1 ? undefined : changes.length > 0 ? "change" : "habit";
  const withCase = (what: "change" | "habit", row: HabitRow): string => {
    const commands = commandsFor(row, join(out, caseFile(result, what, row)));
    return [
      habitText(objective, row),
      caseText(game, row),
      ...commands.map((line) => `   ${paint.dim(lead + line)}`),
    ].join("\n");
  };
  const listOf = (what: "change" | "habit", rows: readonly HabitRow[], { strategy }: GradeRow): string => {
    const own = rows.filter((row) => row.strategy === strategy && row.rank <= most);
    const list =
      what === withCases
        ? own.map((row) => withCase(what, row)).join("\n\n")
        : own.map((row) => habitText(objective, row)).join("\n");
    return list && withCases !== "habit"
      ? `${what === "habit" ? "Habits of" : "Changes in"} ${strategy}:\n${list}`
      : list;
  };
  const shown = [...habits, ...changes].filter(({ rank }) => rank <= most);
  const hidden = habits.length + changes.length - shown.length;
  const more = `report.html has ${hidden > 0 ? `${hidden} more, and ` : ""}a typical case of each.`;
  return [
    gradeTable(grades, objective),
    [wrap(summary), caveatText(run)].filter(Boolean).join("\n"),
    ...grades.flatMap((grade) => [listOf("change", changes, grade), listOf("habit", habits, grade)]),
    wrap(
      [...termsIn(game, shown), ...(hidden > 0 || (withCases !== "habit" && shown.length > 0) ? [more] : [])].join(" "),
    ),
  ];
}
