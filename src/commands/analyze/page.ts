import { sum, unique } from "../../base/lists.js";
import { costText, formatLoss } from "../../coach/habits/cost-text.js";
import { termsIn } from "../../coach/habits/moves.js";
import { smallBoard } from "../../coach/habits/small-board.js";
import { objectiveOf } from "../../games/game.js";
import { type Bar, barChart, estimates, intervalChart } from "../../report/charts.js";
import { escapeHtml, type HtmlColumn, htmlTable, type PageHeader, page, section } from "../../report/html-page.js";
import type { Row } from "../../report/rows.js";
import type { AnalysisView } from "./cases.js";
import type { AnalysisReports, GradeRow, HabitRow } from "./reports.js";

const HOLES_SHOWN = 8;
const HABIT_FIGURES = ["strategy", "rank", "step", "perGame", "cost", "costLow", "costHigh", "share"] as const;
const STEPS = ["keep", "hole"] as const;

function habitCard({ game, seats, commandsFor }: AnalysisView, row: HabitRow): string {
  const objective = objectiveOf(game, seats);
  const { standing, dice, left, moves, grid } = smallBoard(game, row, HOLES_SHOWN);
  const columns = grid[0]?.map((head, at): HtmlColumn<string[]> => [escapeHtml(head), (line) => escapeHtml(line[at])]);
  const board = columns ? htmlTable(columns, [grid.slice(1)]) : "";
  const commands = commandsFor(row, row.position).map((command) => `<p><code>${escapeHtml(command)}</code></p>`);
  return `<article class="habit"><h3>${row.rank}. ${escapeHtml(row.habit)}</h3>
<p>${costText(objective, row)}</p>
<div class="case"><p>${escapeHtml(standing)}</p><p>${[...dice].map((face) => `<b class="die">${face}</b>`).join("")} ${left}</p>${board}
<p>Played: <b class="worse">${escapeHtml(moves[0])}</b>. Better by ${formatLoss(objective, Math.abs(row.caseCost))}: <b class="better">${escapeHtml(moves[1])}</b>.</p></div>
<details><summary>Open this case</summary>${commands.join("")}</details></article>`;
}

/** A bar for each habit, and one for what is left. That is not split by step, since a habit may span both. */
function habitBars({ loss }: GradeRow, habits: readonly HabitRow[]): Bar[] {
  const rest = {
    label: "all else",
    step: "either",
    value: Math.max(0, Number(loss) - sum(habits.map(({ cost }) => cost))),
  };
  return [
    ...habits.map(({ rank, step, cost, habit }) => ({ label: `habit ${rank}`, step, value: cost, tip: habit })),
    rest,
  ];
}

/** The loss by the hole or rank that each turn ended in. */
function leakBars({ strategy, loss }: GradeRow, { leaks }: AnalysisReports): Bar[] {
  const own = leaks.filter((row) => row.strategy === strategy);
  const scale = Number(loss) / sum(own.map(({ cost }) => cost));
  const costIn = (hole: string | null, step?: string): number =>
    scale *
    sum(own.map((row) => (row.hole === hole && (!step || (row.step === "hole") === (step === "hole")) ? row.cost : 0)));
  const holes = unique(own.map(({ hole }) => hole)).sort((a, b) => costIn(b) - costIn(a));
  return holes.flatMap((hole) =>
    STEPS.map((step) => ({ label: hole ?? "unfinished", step, value: costIn(hole, step) })),
  );
}

function strategySections(view: AnalysisView, reports: AnalysisReports, grade: GradeRow, unit: string): string[] {
  const own = (rows: readonly HabitRow[] = []): HabitRow[] =>
    rows.filter(({ strategy }) => strategy === grade.strategy);
  const [habits, changes, name] = [own(reports.habits), own(reports.changes), escapeHtml(grade.strategy)];
  const cards = (title: string, caption: string, rows: readonly HabitRow[]): string =>
    rows.length > 0
      ? section(title, [caption, ...termsIn(view.game, rows)].join(" "), () =>
          rows.map((row) => habitCard(view, row)).join("\n"),
        )
      : "";
  const bars = (title: string, caption: string, make: () => Bar[]): string => {
    if (!grade.loss) return "";
    const all = make();
    const steps = unique([...STEPS, ...all.map(({ step }) => step)]);
    return section(
      title,
      caption,
      () => barChart("Where the loss goes", unit, all, steps),
      grade.holeLoss ? steps : [],
    );
  };
  return [
    cards(
      `What changed in ${name}`,
      "Where it and the baseline choose differently in the same position, the largest effect first.",
      changes,
    ),
    bars(`Where the loss of ${name} goes`, "What each habit costs in a game, and all its other mistakes.", () =>
      habitBars(grade, habits),
    ),
    cards(
      `The habits of ${name}`,
      "They were chosen on its first games, and measured on the others. Each has a typical case.",
      habits,
    ),
    bars(
      `The loss of ${name}, by how the turn ended`,
      "What its mistakes cost in a game, by the hole or rank that their turn ended in.",
      () => leakBars(grade, reports),
    ),
  ];
}

export function analysisPage(head: PageHeader, reports: AnalysisReports, view: AnalysisView): string {
  const { grades } = reports;
  const unit = objectiveOf(view.game, view.seats).inPoints ? "points lost in a game" : "equity lost in a game";
  const names = grades.map(({ strategy }) => strategy);
  const caption = "What each strategy's choices give up in a game. Lower is better, and whiskers are 95% intervals.";
  const sections = [
    ...(head.run.caveats ?? []).map((caveat) => `<p class="caveat">${escapeHtml(caveat)}</p>`),
    grades.length > 1
      ? section("Grades", caption, (title) =>
          intervalChart(title, { label: unit, zero: true }, estimates(grades, "loss"), names),
        )
      : "",
    ...grades.flatMap((grade) => strategySections(view, reports, grade, unit)),
  ];
  // The cards have the words and the cases.
  const brief = (rows?: HabitRow[]): Row[] | undefined =>
    rows?.map((row) => Object.fromEntries(HABIT_FIGURES.map((column) => [column, row[column]])));
  return page(head, "analysis", sections, {
    ...reports,
    habits: brief(reports.habits),
    changes: brief(reports.changes),
  });
}
