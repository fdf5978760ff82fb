import { sum, unique } from "../base/lists.js";
import { counted, percent } from "../text/numbers.js";
import { distributionChart, type Estimate, intervalChart, pairingChart, pathChart } from "./charts.js";
import { type GameReports, holeRates } from "./game-reports.js";
import { escapeHtml, page, section } from "./html-page.js";
import type { RunInfo } from "./rows.js";
import { turnSentence } from "./sentences.js";
import type { SolveReports } from "./solve-reports.js";
import type { TuneReports } from "./tune-reports.js";
import type { TurnReports } from "./turn-reports.js";

const PERCENT = { percent: true, tickFormat: (rate: number): string => `${rate}%` };
function estimate(
  label: string,
  strategy: string,
  value: number | null,
  low: number | null,
  high: number | null,
): Estimate {
  return { label, strategy, value, low, high };
}

/** A section of dots and whiskers; none if there is nothing to show. */
function intervals(title: string, caption: string, axis: object, rows: Estimate[], strategies: string[]): string[] {
  if (rows.every(({ value }) => value === null)) return [];
  const keyed = rows.some(({ label, strategy }) => label !== strategy) ? strategies : [];
  return [
    section(title, `${caption} Whiskers are 95% intervals.`, () => intervalChart(title, axis, rows, strategies), keyed),
  ];
}

/** `facing` says what each turn was up against: "answering 24". */
export function simulationPage(gameName: string, facing: string, run: RunInfo, reports: TurnReports): string {
  const { holes = [], scores = [], hands = [], rounds = [] } = reports;
  const strategies = unique([...holes, ...rounds].map(({ strategy }) => strategy));
  const winRates = [...holes, ...rounds].map((row) =>
    estimate(
      "hole" in row ? String(row.hole) : row.strategy,
      row.strategy,
      row.winRate,
      row.winRateLow,
      row.winRateHigh,
    ),
  );
  const ids = unique(holes.map(({ hole }) => hole));
  const panel = (hole: string): string => {
    const shares = scores.flatMap((row) =>
      row.hole === hole && row.score > 0
        ? { strategy: row.strategy, x: row.score, share: row.count / holes[0].turns }
        : [],
    );
    const misses = holes.flatMap((row) => (row.hole === hole ? `${row.strategy} ${percent(1 - row.madeRate)}` : []));
    const chart =
      shares.length > 0 ? distributionChart("Scores in one hole", "score", shares, strategies, ids.length > 1) : "";
    return `<div><h3>${escapeHtml(hole)}</h3>${chart}<p>Misses: ${escapeHtml(misses.join(", "))}</p></div>`;
  };
  const panels = (): string =>
    ids.length === 1 ? panel(ids[0]) : `<div class="panels">${ids.map(panel).join("")}</div>`;
  const made = hands.map((row) => estimate(row.hand, row.strategy, row.rate, row.rateLow, row.rateHigh));
  const sections = [
    ...intervals(
      holes.length > 0 ? "Hole-win rates" : "Win rates",
      `How often each strategy wins ${holes.length > 0 ? "the hole" : "the pot"} outright with one turn, ${facing}.`,
      { ...PERCENT, label: "win rate", zero: true },
      winRates,
      strategies,
    ),
    ...intervals(
      "Hands made",
      `How often each strategy's turn ends in each rank, ${facing}.`,
      { ...PERCENT, label: "rate", zero: true },
      made,
      strategies,
    ),
    ...(holes.length > 0
      ? [
          section(
            "Score distributions",
            `The share of turns that end with each score, ${facing}. Misses, which score 0, are given under each chart.`,
            panels,
            strategies,
          ),
        ]
      : []),
  ];
  return page(`${gameName}: simulated turns`, turnSentence(reports, facing), run, sections, reports);
}

export function tournamentPage(
  gameName: string,
  summary: string,
  run: RunInfo,
  reports: GameReports,
  spreads: readonly { strategy: string; total: number; share: number }[],
): string {
  const isMatch = "test" in reports;
  const { pairings, holes, seats, totals = [] } = reports;
  // A match has one Elo figure, the test's. The standings would show half of it on each side.
  const standings = reports.standings.map((row) =>
    isMatch ? { ...row, elo: null, eloLow: null, eloHigh: null } : row,
  );
  const order = [...standings, ...totals].map(({ strategy }) => strategy);
  const forfeits = sum(standings.map(({ faults }) => faults));
  const winRates = order.flatMap((strategy) => {
    const own = holes.filter((row) => row.strategy === strategy && row.winRate !== null);
    return unique(own.map(({ hole }) => hole)).map((hole) => {
      const { value, low, high } = holeRates(own.filter((row) => row.hole === hole)).won;
      return estimate(hole, strategy, value, low, high);
    });
  });
  const ratings = standings.map((row) => estimate(row.strategy, row.strategy, row.elo, row.eloLow, row.eloHigh));
  const scores = standings.map((row) => estimate(row.strategy, row.strategy, row.score, row.scoreLow, row.scoreHigh));
  const bySeat = seats.map((row) => estimate(`seat ${row.seat}`, row.strategy, row.score, row.scoreLow, row.scoreHigh));
  const means = totals.map((row) =>
    estimate(row.strategy, row.strategy, row.meanTotal, row.meanTotalLow, row.meanTotalHigh),
  );
  const shares = spreads.map(({ strategy, total, share }) => ({ strategy, x: total, share }));
  const adjusted = [...standings, ...totals]
    .filter((row) => row.adjusted !== null)
    .flatMap((row) => [
      { ...([...scores, ...means].find(({ strategy }) => strategy === row.strategy) as Estimate), strategy: "plain" },
      estimate(row.strategy, "adjusted", row.adjusted, row.adjustedLow, row.adjustedHigh),
    ]);
  const rated = standings.every(({ elo }) => elo !== null);
  const sections = [
    ...intervals(
      "With the luck taken out",
      "Each strategy's plain result, and the same less the luck that the dice brought it. Both estimate the same thing.",
      totals.length > 0 ? { label: "points" } : { ...PERCENT, label: "score" },
      adjusted,
      ["plain", "adjusted"],
    ),
    ...intervals(
      "Ratings",
      "Each strategy's Elo, fitted to all its games. The field averages 0, and 100 more means scoring 64%.",
      { label: "Elo" },
      ratings,
      order,
    ),
    ...intervals(
      "Scores",
      "Each strategy's mean result in a game: a win counts 100%, and a tie is shared.",
      { ...PERCENT, label: "score" },
      rated ? [] : scores,
      order,
    ),
    ...intervals(
      "Mean totals",
      "Each strategy's mean total when it plays the card alone.",
      { label: "points" },
      means,
      order,
    ),
    ...(pairings.length > 2
      ? [
          section(
            "Pairings",
            "The mean result of the strategy in each row against the one in each column. Above 0.5, the row is the stronger.",
            (title) => `<div class="scrolls" tabindex="0">${pairingChart(title, pairings, order)}</div>`,
          ),
        ]
      : []),
    ...intervals(
      "Hole-win rates",
      `How often each strategy had the higher score in each hole, over all its opponents, in the games that were played out${forfeits > 0 ? ` (${counted(forfeits, "was", "were")} forfeited)` : ""}, counting games as independent.`,
      { ...PERCENT, label: "games in which the hole was won", zero: true },
      winRates,
      order,
    ),
    ...(shares.length > 0
      ? [
          section(
            "Score distributions",
            "The share of each strategy's games that ended with its points in each band of totals.",
            (title) => distributionChart(title, "total", shares, order),
            order,
          ),
        ]
      : []),
    ...intervals(
      "Seats",
      "Each strategy's mean result from each seat. Seat 1 goes first.",
      { ...PERCENT, label: "score" },
      bySeat,
      order,
    ),
  ];
  return page(`${gameName}: ${isMatch ? "match" : "tournament"}`, summary, run, sections, { ...reports, standings });
}

export function tunePage(
  gameName: string,
  summary: string,
  run: RunInfo,
  reports: TuneReports,
  ranges: readonly { name: string; low: number; high: number }[],
): string {
  const labels = ["start", "result"];
  const checked = reports.check.map((row, i) => estimate(labels[i], labels[i], row.score, row.scoreLow, row.scoreHigh));
  const path = ({ name, low, high }: (typeof ranges)[0]): string =>
    `<div><h3>${escapeHtml(name)}</h3>${pathChart(
      "The path of one option",
      reports.steps.filter(({ option }) => option === name),
      [low, high],
    )}</div>`;
  const sections = [
    ...intervals(
      "The check",
      "The score of the start and of the search's result, on dice that the search never saw.",
      { ...PERCENT, label: "score" },
      checked,
      labels,
    ),
    section(
      "The search",
      "The best value of each option so far, within its range, as games were played.",
      () => `<div class="panels">${ranges.map(path).join("")}</div>`,
    ),
  ];
  return page(`${gameName}: tuning`, summary, run, sections, reports);
}

export function solvePage(gameName: string, summary: string, run: RunInfo, reports: Required<SolveReports>): string {
  const shown = reports.distribution.filter(({ atLeast, chance }) => atLeast > 5e-4 && atLeast - chance < 1 - 1e-5);
  const shares = shown.map(({ total, chance }) => ({ strategy: "best play", x: total, share: chance }));
  const caption =
    "The exact chance of each total, when one player alone plays for the best mean. The rarest totals are left to the table.";
  const chart = section("Totals", caption, (title) => distributionChart(title, "total", shares, ["best play"]));
  return page(`${gameName}: best play`, summary, run, [chart], reports);
}

type Speed = { name: string; input: string; opsPerSecond: number | null; margin: number | null };

export function classifierPage(gameName: string, summary: string, run: RunInfo, classifiers: readonly Speed[]): string {
  const charts = unique(classifiers.map(({ input }) => input)).flatMap((input) => {
    const rows = classifiers.flatMap(({ name, input: own, opsPerSecond, margin }) => {
      const millions = (opsPerSecond ?? 0) / 1e6;
      const half = millions * (margin ?? 0);
      return own === input && millions ? [estimate(name, name, millions, millions - half, millions + half)] : [];
    });
    const caption = `Millions of rolls classified each second on one thread, starting from ${input === "faces" ? "unsorted faces" : "packed counts"}.`;
    const names = rows.map(({ label }) => label);
    return intervals(`From ${input}`, caption, { label: "million rolls a second", zero: true }, rows, names);
  });
  return page(`${gameName}: classifiers`, summary, run, charts, { classifiers });
}
