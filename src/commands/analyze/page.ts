import { sum, unique } from "../../base/lists.js";
import type { TipCase } from "../../coach/tips/listing.js";
import { caseView, costText, formatLoss } from "../../coach/tips/text.js";
import { objectiveOf } from "../../games/game.js";
import { type Bar, barChart, estimates, intervalChart } from "../../report/charts.js";
import { escapeHtml, type HtmlColumn, htmlTable, type PageHeader, page, section } from "../../report/html-page.js";
import type { Row } from "../../report/rows.js";
import { termsIn } from "../../tips/terms.js";
import { type AnalysisView, tipsFileName } from "./files.js";
import type { AnalysisReports, GradeRow, HabitRow } from "./reports.js";
import { proofSentence } from "./sentences.js";

/** The columns of two tables: the figures of tips, whose words and cases are shown above, and the scores, which the grades have no room for. */
const TIP_FIGURES = /^(?:rank|step|perGame|cost|share)/;
const SCORES = /^(?:lossWithTips|score|change)/;
const STEPS = ["keep", "hole"] as const;

function caseHtml({ game, seats }: AnalysisView, one: TipCase, commands: readonly string[]): string {
  const { standing, dice, left, moves, grid } = caseView(game, one);
  const columns = grid[0]?.map(
    (head, at): HtmlColumn<string[]> => [escapeHtml(head), (line) => escapeHtml(line[at]), at === 0 ? "text" : ""],
  );
  return `<div class="case"><p>${escapeHtml(standing)}</p><p>${[...dice].map((face) => `<b class="die">${face}</b>`).join("")} ${left}</p>
<p>Played: <b class="worse">${escapeHtml(moves[0])}</b>.</p><p>Better by ${formatLoss(objectiveOf(game, seats), one.caseCost)}: <b class="better">${escapeHtml(moves[1])}</b>.</p>
${columns ? htmlTable(columns, [grid.slice(1)]) : ""}
<details><summary>Open this case</summary>${commands.map((command) => `<p><code>${escapeHtml(command)}</code></p>`).join("")}</details></div>`;
}

function tipHtml(view: AnalysisView, row: HabitRow, isChange: boolean): string {
  const cases = (view.cases.get(row) ?? []).map((one) =>
    caseHtml(view, one, view.caseCommands(row.strategy, one.position, isChange && row.cost < 0)),
  );
  return `<article class="tip"><h3>${row.rank}. ${escapeHtml(row.habit)}</h3>
<p>${escapeHtml(row.now)} ${costText(objectiveOf(view.game, view.seats), row, isChange)}</p>
<div class="cases">${cases.join("\n")}</div></article>`;
}

/** A bar for each tip, and one for what is left. */
function tipBars({ loss }: GradeRow, habits: readonly HabitRow[]): Bar[] {
  const rest = {
    label: "all else",
    step: "either",
    value: Math.max(0, Number(loss) - sum(habits.map(({ cost }) => cost))),
  };
  return [
    ...habits.map(({ rank, step, cost, habit }) => ({
      label: `tip ${rank}`,
      step,
      value: Math.max(0, cost),
      tip: habit,
    })),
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
      ? section(
          title,
          [
            caption,
            ...termsIn(
              view.game,
              rows.map(({ habit }) => habit),
            ),
          ].join(" "),
          () => rows.map((row) => tipHtml(view, row, rows === changes)).join("\n"),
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
      "Tips that the baseline needed more (mended), and tips that this version needs more (brought), the largest first.",
      changes,
    ),
    cards(
      `Tips for ${name}`,
      `${proofSentence(view, grade, habits.length)} To play them, add +${tipsFileName(reports, grade.strategy)} to the strategy.`,
      habits,
    ),
    bars(`Where the loss of ${name} goes`, "What each tip saves in a game, and all that is left.", () =>
      tipBars(grade, habits),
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
  const only = (rows: readonly Row[] | undefined, wanted: (column: string) => boolean): Row[] | undefined =>
    rows?.map((row) => Object.fromEntries(Object.entries(row).filter(([name]) => name === "strategy" || wanted(name))));
  return page(head, "analysis", sections, {
    scores: only(grades, (name) => SCORES.test(name)),
    grades: only(grades, (name) => !SCORES.test(name)),
    habits: only(reports.habits, (name) => TIP_FIGURES.test(name)),
    changes: only(reports.changes, (name) => TIP_FIGURES.test(name)),
    leaks: reports.leaks,
  });
}
