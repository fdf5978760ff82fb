import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { shortenApart, widthOf } from "../input/width.js";
import type { PairingRow } from "./game-reports.js";
import { fixed, unique } from "./rows.js";

/** Okabe and Ito's colours, which people with any colour vision can tell apart, and three more. */
const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#555",
  "#882255",
  "#999933",
  "#332288",
];
const WIDTH = 920;

/** A value with its 95% interval, on the line `label`. */
export type Estimate = {
  label: string;
  strategy: string;
  value: number | null;
  low: number | null;
  high: number | null;
};

export function colourOf(strategies: readonly string[], strategy: string): string {
  return COLOURS[strategies.indexOf(strategy) % COLOURS.length];
}

function shortAmong(labels: readonly string[]): (label: string) => string {
  const cut = shortenApart(labels, 34);
  return (label) => cut[labels.indexOf(label)];
}

function marginFor(labels: readonly string[]): number {
  return 20 + 7 * Math.max(...labels.map(shortAmong(labels)).map(widthOf));
}

function draw(title: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML("<html><body></body></html>");
  const chart = Plot.plot({ document, width: WIDTH, ariaLabel: title, ...options });
  // linkedom escapes only quotes in attributes. Names go in text alone, where it escapes everything.
  return chart.outerHTML;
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
  return draw(title, {
    height: 60 + labels.length * Math.max(26, 10 + 7 * tracks),
    marginLeft: marginFor(labels),
    marginRight: 30,
    marginBottom: 40,
    x: { grid: true, nice: true, ...axis },
    y: { type: "point", axis: null, padding: 1 },
    fy: { domain: labels, label: null, axis: "left", tickFormat: shortAmong(labels), padding: 0.08 },
    color: { type: "identity" },
    marks: [
      Plot.frame({ fill: "#1b3a2a", fillOpacity: 0.045 }),
      Plot.ruleY(rows, { ...place, x1: "low", x2: "high", stroke: colour, strokeWidth: 2 }),
      Plot.dot(rows, { ...place, x: "value", fill: colour, r: 3.5, title: tip }),
    ],
  });
}

/** A point of one strategy's distribution in one panel. */
export type Share = { strategy: string; x: number; share: number };

export function distributionChart(
  title: string,
  label: string,
  rows: readonly Share[],
  strategies: readonly string[],
  small = false,
): string {
  const style = { x: "x", y: "share", z: "strategy", stroke: (row: Share) => colourOf(strategies, row.strategy) };
  return draw(title, {
    ...(small ? { width: 296, height: 150 } : { height: 280, marginBottom: 40 }),
    marginLeft: 44,
    x: {
      label: small ? null : label,
      ticks: small ? 6 : 12,
      tickFormat: (x: number) => (Number.isInteger(x) ? String(x) : ""),
    },
    y: { label: null, percent: true, grid: true, ticks: 4, zero: true, tickFormat: (share: number) => `${share}%` },
    color: { type: "identity" },
    marks: [
      Plot.ruleY([0]),
      Plot.line(rows, { ...style, strokeWidth: small ? 1.5 : 2 }),
      // Not a marker on the line: Plot numbers those across a process, so a second run would give other bytes.
      Plot.dot(small ? rows : [], { x: "x", y: "share", fill: style.stroke, r: 2 }),
    ],
  });
}

/** Each strategy's score against each opponent, in the order of the standings. */
export function pairingChart(title: string, rows: readonly PairingRow[], order: readonly string[]): string {
  const margin = marginFor(order);
  const short = shortAmong(order);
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
