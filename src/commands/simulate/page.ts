import { unique } from "../../base/lists.js";
import { distributionChart, estimates, inPercent, intervalSection } from "../../report/charts.js";
import { escapeHtml, type HtmlColumn, htmlTable, type PageHeader, page, section } from "../../report/html-page.js";
import { percent } from "../../text/numbers.js";
import { type HoleRateRow, holeLines, STAR_NOTE, type TurnReports, verdictOf } from "./reports.js";

/** The scores in each hole, with the terminal's marks. */
function scoreTable(holes: readonly HoleRateRow[]): string {
  const lines = holeLines(holes);
  type Line = (typeof lines)[number];
  const columns = lines[0].map(
    ({ strategy }, at): HtmlColumn<Line> => [
      escapeHtml(strategy),
      (line) => `${line[at].star ? "* " : ""}${percent(line[at].score, 2)}`,
    ],
  );
  const marked = htmlTable<Line>([["hole", (line) => escapeHtml(line[0].hole), "text"], ...columns], [lines]);
  return columns.length > 1 ? `${marked}<p>${STAR_NOTE}</p>` : marked;
}

/** `facing` says what each turn was up against: "answering 24". */
export function simulationPage(head: PageHeader, reports: TurnReports, facing: string): string {
  const { holes = [], scores = [], hands = [], rounds = [] } = reports;
  const strategies = unique([...holes, ...rounds].map(({ strategy }) => strategy));
  const intervals = intervalSection(strategies);
  const ids = unique(holes.map(({ hole }) => hole));
  const panel = (hole: string): string => {
    const made = scores.filter((row) => row.hole === hole && row.score > 0);
    const shares = made.map(({ strategy, score, count }) => ({ strategy, x: score, share: count / holes[0].turns }));
    const misses = holes.flatMap((row) => (row.hole === hole ? `${row.strategy} ${percent(1 - row.madeRate)}` : []));
    const chart =
      shares.length > 0 ? distributionChart("Scores in one hole", "score", shares, strategies, ids.length > 1) : "";
    return `<div><h3>${escapeHtml(hole)}</h3>${chart}<p>Misses: ${escapeHtml(misses.join(", "))}</p></div>`;
  };
  const panels = (): string =>
    ids.length === 1 ? panel(ids[0]) : `<div class="panels">${ids.map(panel).join("")}</div>`;
  const wins = (prize: string): string => `How often each strategy wins ${prize} outright with one turn, ${facing}.`;
  const spread = `The share of turns that end with each score, ${facing}. Misses, which score 0, are given under each chart.`;
  const byHole = estimates(holes, "winRate", ({ hole }) => hole);
  const made = estimates(hands, "rate", ({ hand }) => hand);
  const scoring = `Each strategy's mean result with one turn, ${facing}. A win counts 100%, and a tie 50%.`;
  const sections = [
    holes.length > 0 ? section("Scores", scoring, () => scoreTable(holes)) : "",
    intervals("Scores", scoring, inPercent("score"), estimates(rounds, "score")),
    intervals("Hole-win rates", wins("the hole"), inPercent("win rate", true), byHole),
    intervals("Win rates", wins("the pot"), inPercent("win rate", true), estimates(rounds, "winRate")),
    intervals(
      "Hands made",
      `How often each strategy's turn ends in each rank, ${facing}.`,
      inPercent("rate", true),
      made,
    ),
    holes.length > 0 ? section("Score distributions", spread, panels, strategies) : "",
  ];
  return page({ ...head, summary: `${head.summary} ${verdictOf(reports)}` }, "simulated turns", sections, reports);
}
