import { sum, unique } from "../../base/lists.js";
import { distributionChart, estimates, inPercent, intervalSection } from "../../report/charts.js";
import { escapeHtml, type PageHeader, page, section } from "../../report/html-page.js";
import { percent } from "../../text/numbers.js";
import type { TurnReports } from "./reports.js";

/** Which strategy won most of its simulated turns. `facing` is what they were up against. */
function turnSentence({ holes = [], rounds = [] }: TurnReports, facing: string): string {
  const rows = [...holes, ...rounds];
  const ids = unique(holes.map(({ hole }) => hole));
  const [best, next] = unique(rows.map(({ strategy }) => strategy))
    .map((strategy) => {
      const own = rows.filter((row) => row.strategy === strategy);
      return { strategy, rate: sum(own.map(({ winRate }) => winRate)) / own.length };
    })
    .sort((a, b) => b.rate - a.rate);
  const prize = ids.length > 1 ? `a hole, on average over ${ids.length},` : (ids[0] ?? "the pot");
  const runnerUp = next ? ` Next is ${next.strategy}, with ${percent(next.rate)}.` : "";
  return `When ${facing}, ${best.strategy} wins ${prize} in ${percent(best.rate)} of turns.${runnerUp}`;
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
  const sections = [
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
  return page({ ...head, summary: turnSentence(reports, facing) }, "simulated turns", sections, reports);
}
