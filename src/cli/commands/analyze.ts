import { join, resolve } from "node:path";
import { termsIn } from "../../coach/habits/moves.js";
import { formatLoss } from "../../coach/habits/telling.js";
import { objectiveOf } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import type { FinishedRun } from "../../node/run/execute.js";
import type { AnalysisReports, GradeRow, HabitRow } from "../../report/analysis-reports.js";
import { caseFile } from "../../report/cases.js";
import { type AnalysisSettings, type AnalyzeOptions, analysis, caseCommands } from "../../runs/analyze.js";
import type { RunRequest } from "../../runs/request.js";
import { shellWord } from "../../runs/run-info.js";
import { formatCount, percent } from "../../text/numbers.js";
import { caseText, caveatText, habitText, shownHabits } from "../habits.js";
import type { Flags } from "../output.js";
import { paint } from "../paint.js";
import { runCommand } from "../run-command.js";
import { type Column, table, textColumn, wrap } from "../table.js";

function gradeTable(grades: readonly GradeRow[], objective: Objective): string {
  const show = (loss: number | null): string => formatLoss(objective, loss);
  const steps: Column<GradeRow>[] = [
    { head: "in keeps", cell: (row) => show(row.keepLoss) },
    { head: "in holes", cell: (row) => show(row.holeLoss) },
  ];
  const faults: Column<GradeRow> = { head: "faults", cell: (row) => formatCount(row.faults) };
  return table(grades, [
    textColumn("strategy"),
    { head: "games", cell: (row) => formatCount(row.games) },
    { head: "loss", cell: (row) => show(row.loss) },
    { head: "95% interval", cell: (row) => `${show(row.lossLow)} to ${show(row.lossHigh)}` },
    ...(grades.some((row) => row.holeLoss) ? steps : []),
    { head: "best moves", cell: (row) => percent(row.agreement) },
    ...(grades.some((row) => row.faults > 0) ? [faults] : []),
  ]);
}

function view({ result, game, summary, request }: FinishedRun<AnalysisReports>, most: number): string[] {
  const { grades, habits, changes = [], run } = result;
  const asked = request as RunRequest<AnalysisSettings>;
  const objective = objectiveOf(game, asked.settings.seats);
  // A run may have been resumed from another folder than the one that its paths start from.
  const [{ folder }] = asked.entrants;
  const [lead, out] =
    folder === process.cwd() ? ["", run.out ?? ""] : [`cd ${shellWord(folder)} && `, resolve(run.out ?? "")];
  // One list has its cases, and only for one strategy. More would crowd out the rest.
  const withCases = grades.length > 1 ? undefined : changes.length > 0 ? "change" : "habit";
  const withCase = (what: "change" | "habit", row: HabitRow): string => {
    const commands = caseCommands(asked, run, row, join(out, caseFile(result, what, row)));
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

export function run(strategies: string[], flags: Flags<AnalyzeOptions>): Promise<void> {
  return runCommand(analysis, strategies, flags, (finished) => view(finished, shownHabits(flags)));
}
