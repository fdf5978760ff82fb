import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { unique } from "../base/lists.js";
import type { IntervalColumns } from "../stats/intervals.js";
import { fixed } from "../text/numbers.js";
import { shortenApart, widthOf } from "../text/width.js";
import { COLOURS, colourOf } from "./colours.js";
import type { PairingRow } from "./game-reports.js";
import { section } from "./html-page.js";
import type { ChartPoint } from "./rows.js";

const WIDTH = 920;
/** A wide chart is drawn again at this width for phones, since shrinking it would shrink its text. */
const NARROW = 358;

/** A value with its 95% interval, on the line `label`. */
export type Estimate = { label: string; strategy: string } & Record<"value" | "low" | "high", number | null>;

type RowWithInterval<Figure extends string> = { strategy: string } & IntervalColumns<Figure>;

/** One figure of some rows, with the interval that stands beside it. Each is on its strategy's line, or on `labelOf`'s. */
export function estimates<Figure extends string, Row extends RowWithInterval<Figure>>(
  rows: readonly Row[],
  figure: Figure,
  labelOf = (row: Row): string => row.strategy,
): Estimate[] {
  return rows.map((row) => {
    const [value, low, high] = ["", "Low", "High"].map((end) => Reflect.get(row, figure + end) as number | null);
    return { label: labelOf(row), strategy: row.strategy, value, low, high };
  });
}

function labelShortener(labels: readonly string[], width = WIDTH): (label: string) => string {
  const cut = shortenApart(labels, width === WIDTH ? 34 : 18);
  return (label) => cut[labels.indexOf(label)];
}

function marginFor(labels: readonly string[], width = WIDTH): number {
  return 20 + 7 * Math.max(...labels.map(labelShortener(labels, width)).map(widthOf));
}

function draw(title: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML("<html><body></body></html>");
  const chart = Plot.plot({ document, width: WIDTH, ariaLabel: title, color: { type: "identity" }, ...options });
  // A chart is one picture to a screen reader, and the tables have its figures.
  chart.setAttribute("role", "img");
  for (const part of chart.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  // linkedom escapes only quotes in attributes. Names go in text alone, where it escapes everything.
  return chart.outerHTML;
}

function drawResponsive(title: string, options: (width: number) => Plot.PlotOptions): string {
  const [wide, narrow] = [WIDTH, NARROW].map((width) => draw(title, { ...options(width), width }));
  return `<div class="wide">${wide}</div><div class="narrow">${narrow}</div>`;
}

/** The margins and the x axis of a chart that has a line for each label. */
function horizontal(labels: readonly string[], width: number, axis: Plot.ScaleOptions): Plot.PlotOptions {
  const x = { grid: true, nice: true, ticks: width === WIDTH ? 10 : 3, ...axis };
  return { marginLeft: marginFor(labels, width), marginRight: 30, marginBottom: 40, x };
}

/** Dots with whiskers, a line for each label. With several strategies on a line, each has its own track. */
export function intervalChart(
  title: string,
  axis: Plot.ScaleOptions,
  rows: readonly Estimate[],
  strategies: readonly string[],
): string {
  const labels = unique(rows.map(({ label }) => label));
  const tracks = Math.ceil(rows.length / labels.length);
  const place = { fy: "label", y: (row: Estimate) => (tracks > 1 ? strategies.indexOf(row.strategy) : 0) };
  const colour = (row: Estimate): string => colourOf(strategies, row.strategy);
  const tip = (row: Estimate): string =>
    `${row.strategy}: ${fixed(row.value, 4)} (${fixed(row.low, 4)} to ${fixed(row.high, 4)})`;
  return drawResponsive(title, (width) => ({
    height: 60 + labels.length * Math.max(26, 10 + 7 * tracks),
    ...horizontal(labels, width, axis),
    y: { type: "point", axis: null, padding: 1 },
    fy: { domain: labels, label: null, axis: "left", tickFormat: labelShortener(labels, width), padding: 0.08 },
    marks: [
      Plot.frame({ fill: "#1b3a2a", fillOpacity: 0.045 }),
      Plot.ruleY(rows, { ...place, x1: "low", x2: "high", stroke: colour, strokeWidth: 2 }),
      Plot.dot(rows, { ...place, x: "value", fill: colour, r: 3.5, title: tip }),
    ],
  }));
}

export type Bar = { label: string; step: string; value: number; tip?: string };

/** A level bar for each label, in a piece for each of its steps. */
export function barChart(title: string, label: string, bars: readonly Bar[], steps: readonly string[]): string {
  const labels = unique(bars.map((bar) => bar.label));
  const tip = (bar: Bar): string => `${bar.tip ?? `${bar.label}, ${bar.step}`} ${fixed(bar.value, 4)}`;
  return drawResponsive(title, (width) => ({
    height: 50 + 24 * labels.length,
    ...horizontal(labels, width, { label }),
    y: { domain: labels, label: null, tickFormat: labelShortener(labels, width) },
    marks: [
      Plot.barX(bars, { y: "label", x: "value", fill: (bar: Bar) => colourOf(steps, bar.step), title: tip }),
      Plot.ruleX([0]),
    ],
  }));
}

/** Bars, with the strategies side by side at each value. */
export function distributionChart(
  title: string,
  label: string,
  rows: readonly ChartPoint[],
  strategies: readonly string[],
  small = false,
): string {
  const values = unique(rows.map(({ x }) => x)).sort((a, b) => a - b);
  const room = values.length > 1 ? 0.8 * Math.min(...values.slice(1).map((x, i) => x - values[i])) : 0.4;
  const edge = (side: number) => (row: ChartPoint) =>
    row.x + room * ((strategies.indexOf(row.strategy) + side) / strategies.length - 0.5);
  const options = (width: number): Plot.PlotOptions => ({
    width,
    ...(small ? { height: 150 } : { height: 280, marginBottom: 40 }),
    marginLeft: 44,
    x: {
      label: small ? null : label,
      domain: [values[0] - 2 * room, values[values.length - 1] + 2 * room],
      ticks: values.length <= 7 ? values : width === WIDTH ? 12 : 6,
      tickFormat: (x: number) => (Number.isInteger(x) ? String(x) : ""),
    },
    y: { label: null, percent: true, grid: true, ticks: 4, zero: true, tickFormat: (share: number) => `${share}%` },
    marks: [
      Plot.rectY(rows, {
        x1: edge(0),
        x2: edge(1),
        y1: 0,
        y2: "share",
        fill: (row: ChartPoint) => colourOf(strategies, row.strategy),
      }),
      Plot.ruleY([0]),
    ],
  });
  return small ? draw(title, options(296)) : drawResponsive(title, options);
}

/** A small chart of rates from 0 to 100%, with the values of x evenly spaced, and a dashed line at `mark`. */
export function rateChart(
  title: string,
  rows: readonly ChartPoint[],
  strategies: readonly string[],
  mark: number,
): string {
  const domain = unique(rows.map(({ x }) => x)).sort((a, b) => a - b);
  const [place, colour] = [{ x: "x", y: "share" }, (row: ChartPoint): string => colourOf(strategies, row.strategy)];
  return draw(title, {
    width: 296,
    height: 150,
    marginLeft: 48,
    x: {
      type: "point",
      domain,
      label: null,
      ticks: domain.filter((_, at) => at % Math.ceil(domain.length / 10) === 0),
    },
    y: { ...inPercent(""), label: null, domain: [0, 100], ticks: 2 },
    r: { type: "identity" },
    marks: [
      Plot.ruleY([mark], { strokeDasharray: "3" }),
      Plot.line(rows, { ...place, z: "strategy", stroke: colour }),
      Plot.dot(rows, { ...place, stroke: colour, r: (row: ChartPoint) => 2.5 + 2 * strategies.indexOf(row.strategy) }),
    ],
  });
}

/** A line of chances for each strategy. With `log`, the scale is of powers of ten, and a line ends where it falls to 0. */
export function curveChart(
  title: string,
  label: string,
  rows: readonly ChartPoint[],
  strategies: readonly string[],
  log: boolean,
): string {
  const y: Plot.ScaleOptions = log
    ? { type: "log", ticks: 6, tickFormat: (share: number) => (share === 1 ? "1" : share.toExponential(0)) }
    : { percent: true, domain: [0, 100], ticks: 5, tickFormat: (share: number) => `${share}%` };
  return drawResponsive(title, (width) => ({
    height: 300,
    marginLeft: 48,
    marginBottom: 40,
    x: { label, grid: true, ticks: width === WIDTH ? 12 : 5, tickFormat: "d" },
    y: { label: null, grid: true, ...y },
    marks: [
      Plot.line(log ? rows.filter(({ share }) => share > 0) : rows, {
        x: "x",
        y: "share",
        z: "strategy",
        stroke: (row: ChartPoint) => colourOf(strategies, row.strategy),
        strokeWidth: 2,
      }),
    ],
  }));
}

/** Each strategy's score against each opponent, in the order of the standings. */
export function pairingChart(title: string, rows: readonly PairingRow[], order: readonly string[]): string {
  const margin = marginFor(order);
  const short = labelShortener(order);
  const cell = Math.max(12, Math.min(90, (WIDTH - margin - 80) / order.length));
  const tilted = margin > cell + 20;
  const marginTop = tilted ? margin * 0.65 : 30;
  const place = { x: "opponent", y: "strategy" };
  const strong = (row: PairingRow): boolean => Math.abs((row.score ?? 0.5) - 0.5) > 0.3;
  return draw(title, {
    width: margin + 80 + cell * order.length,
    height: marginTop + 10 + Math.min(cell, 44) * order.length,
    marginLeft: margin,
    marginRight: 80,
    marginTop,
    x: { domain: order, axis: "top", label: null, tickFormat: short, tickRotate: tilted ? -35 : 0, padding: 0.04 },
    y: { domain: order, label: null, tickFormat: short, padding: 0.04 },
    color: { type: "linear", scheme: "RdBu", domain: [0, 1] },
    marks: [
      Plot.cell(rows, {
        ...place,
        fill: "score",
        title: (row) => `${row.strategy} against ${row.opponent}: ${fixed(row.score, 4)}`,
      }),
      Plot.text(cell >= 32 ? rows : [], {
        ...place,
        text: (row) => fixed(row.score, cell >= 44 ? 3 : 2),
        fill: { value: (row: PairingRow) => (strong(row) ? "white" : "black"), scale: null },
      }),
    ],
  });
}

/** A value as a search went on, within its range. */
export function pathChart(
  title: string,
  rows: readonly { games: number; value: number }[],
  domain: readonly number[],
): string {
  const place = { x: "games", y: "value" };
  return draw(title, {
    width: 296,
    height: 190,
    marginLeft: 48,
    marginBottom: 36,
    x: { label: "games", ticks: 4, tickFormat: "~s" },
    y: { label: null, domain, grid: true, ticks: 4 },
    marks: [Plot.line(rows, { ...place, stroke: COLOURS[0] }), Plot.dot(rows, { ...place, fill: COLOURS[0], r: 2.5 })],
  });
}

export const inPercent = (label: string, zero?: true): object => ({
  percent: true,
  tickFormat: (rate: number): string => `${rate}%`,
  label,
  zero,
});

/** Makes sections of dots and whiskers in these strategies' colours. A section with nothing to show is empty. */
export function intervalSection(
  strategies: string[],
): (title: string, caption: string, axis: object, rows: Estimate[]) => string {
  return (title, caption, axis, rows) => {
    if (rows.every(({ value }) => value === null)) return "";
    const keyed = strategies.length > 1 && rows.some(({ label, strategy }) => label !== strategy) ? strategies : [];
    const chart = (): string => intervalChart(title, axis, rows, strategies);
    return section(title, `${caption} Whiskers are 95% intervals.`, chart, keyed);
  };
}
