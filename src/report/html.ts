import { counted, formatCount, sum } from "../input/numbers.js";
import { colourOf, distributionChart, type Estimate, intervalChart, pairingChart, pathChart } from "./charts.js";
import type { GameReports } from "./game-reports.js";
import { holeRates } from "./game-reports.js";
import { type AnyReports, type Cell, entrantKey, fixed, type Row, type RunInfo, unique } from "./rows.js";
import type { SolveReports } from "./solve-reports.js";
import type { TuneReports } from "./tune-reports.js";
import type { TurnReports } from "./turn-reports.js";

const MOST_ROWS = 2000;
const PERCENT = { percent: true, tickFormat: (rate: number): string => `${rate}%` };
const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2420; background: #fff; max-width: 940px; margin: 2rem auto; padding: 0 1rem }
svg { font-size: 12px }
.summary { font-size: 18px; color: inherit; margin-bottom: .8rem } h1 { margin-bottom: .2rem } h2 { margin: 2rem 0 .1rem } h3 { font-size: 13px; margin: .6rem 0 0 44px }
p { margin: .3rem 0; color: #4c5852 } code { background: #f1f4f2; padding: .1em .35em; border-radius: 4px; overflow-wrap: anywhere }
.key { display: inline-block; margin-right: 1.2em } .key i { display: inline-block; width: .8em; height: .8em; border-radius: 50%; margin-right: .35em }
.panels { display: flex; flex-wrap: wrap; gap: 0 14px } details { margin: .6rem 0; overflow-x: auto } summary { cursor: pointer; font-weight: 600 }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; margin-top: .4rem }
th, td { padding: 2px 8px; text-align: right; border-bottom: 1px solid #e2e7e4; white-space: nowrap } .text { text-align: left }`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function cellText(cell: Cell): string {
  if (typeof cell !== "number") return cell === null ? "–" : String(cell);
  return Number.isInteger(cell) ? formatCount(cell) : fixed(cell, Math.abs(cell) > 1 ? 2 : 4);
}

function table(name: string, rows: readonly Row[]): string {
  const columns = Object.keys(rows[0]);
  const line = (tag: string, texts: string[]): string =>
    `<tr>${texts.map((text, i) => `<${tag}${typeof rows[0][columns[i]] === "string" ? ' class="text"' : ""}>${escapeHtml(text)}</${tag}>`).join("")}</tr>`;
  const body = rows.slice(0, MOST_ROWS).map((row) => line("td", Object.values(row).map(cellText)));
  const cut = rows.length > MOST_ROWS ? `<p>The first ${formatCount(MOST_ROWS)} rows. All are in ${name}.csv.</p>` : "";
  return `<details${rows.length <= 60 ? " open" : ""}><summary>${name}</summary><table>${line("th", columns)}\n${body.join("\n")}</table>${cut}</details>`;
}

function section(
  title: string,
  caption: string,
  chart: (title: string) => string,
  strategies: readonly string[] = [],
): string {
  const keys = strategies.map(
    (name) => `<span class="key"><i style="background:${colourOf(strategies, name)}"></i>${escapeHtml(name)}</span>`,
  );
  return `<h2>${title}</h2><p>${caption}</p>${keys.length > 0 ? `<p>${keys.join("")}</p>` : ""}${chart(title)}`;
}

function page(
  title: string,
  summary: string,
  run: Pick<RunInfo, "rules" | "command" | "version" | "entrants">,
  sections: string[],
  reports: AnyReports,
): string {
  const rules = Object.entries(run.rules).map(([name, value]) => `${name}=${value}`);
  const tables = Object.entries(reports).flatMap(([name, rows]) => (rows?.length ? [table(name, rows)] : []));
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title><style>${STYLE}</style></head>
<body><h1>${escapeHtml(title)}</h1><p class="summary">${escapeHtml(summary)}</p><p>dice-caddie ${run.version} · ${escapeHtml(rules.join(" · "))}</p>
<p><code>${escapeHtml(run.command)}</code></p>${entrantKey(run)
    .map((line) => `<p>${escapeHtml(line)}</p>`)
    .join("")}
${sections.join("\n")}
<h2>Tables</h2>
${tables.join("\n")}
</body></html>
`;
}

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

export function simulationPage(gameName: string, summary: string, run: RunInfo, reports: TurnReports): string {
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
  const panel = (hole: string): string => {
    const rows = scores.filter((row) => row.hole === hole);
    const seen = unique(rows.map(({ score }) => score)).sort((a, b) => a - b);
    const shares = strategies.flatMap((strategy) =>
      seen.map((x) => {
        const count = rows.find((row) => row.strategy === strategy && row.score === x)?.count ?? 0;
        return { strategy, x, share: count / holes[0].turns };
      }),
    );
    return `<div><h3>${escapeHtml(hole)}</h3>${distributionChart("Scores in one hole", "score", shares, strategies, true)}</div>`;
  };
  const panels = (): string =>
    `<div class="panels">${unique(holes.map(({ hole }) => hole))
      .map(panel)
      .join("")}</div>`;
  const made = hands.map((row) => estimate(row.hand, row.strategy, row.rate, row.rateLow, row.rateHigh));
  const sections = [
    ...intervals(
      holes.length > 0 ? "Hole-win rates" : "Win rates",
      "How often each strategy wins outright.",
      { ...PERCENT, label: "win rate", zero: true },
      winRates,
      strategies,
    ),
    ...intervals(
      "Hands made",
      "How often each turn ends in each rank.",
      { ...PERCENT, label: "rate", zero: true },
      made,
      strategies,
    ),
    ...(holes.length > 0
      ? [section("Score distributions", "The share of turns that end with each score.", panels, strategies)]
      : []),
  ];
  return page(`${gameName}: simulated turns`, summary, run, sections, reports);
}

export function tournamentPage(
  gameName: string,
  summary: string,
  run: RunInfo,
  reports: GameReports,
  spreads: readonly { strategy: string; total: number; share: number }[],
): string {
  const { standings, pairings, holes, seats, totals = [] } = reports;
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
    ...intervals("Ratings", "Elo over all pairings; the field averages 0.", { label: "Elo" }, ratings, order),
    ...intervals("Scores", "The mean result of a game.", { ...PERCENT, label: "score" }, rated ? [] : scores, order),
    ...intervals("Mean totals", "Each strategy alone.", { label: "points" }, means, order),
    ...(pairings.length > 0
      ? [
          section("Pairings", "The score of each row against each column.", (title) =>
            pairingChart(title, pairings, order),
          ),
        ]
      : []),
    ...intervals(
      "Hole-win rates",
      `Over all opponents, in the games that were played out${forfeits > 0 ? ` (${counted(forfeits, "was", "were")} forfeited)` : ""}, counting games as independent.`,
      { ...PERCENT, label: "games in which the hole was won", zero: true },
      winRates,
      order,
    ),
    ...(shares.length > 0
      ? [
          section(
            "Score distributions",
            "The share of games in each band of totals.",
            (title) => distributionChart(title, "total", shares, order),
            order,
          ),
        ]
      : []),
    ...intervals("Seats", "The score in each seat.", { ...PERCENT, label: "score" }, bySeat, order),
  ];
  return page(`${gameName}: ${"test" in reports ? "match" : "tournament"}`, summary, run, sections, reports);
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
