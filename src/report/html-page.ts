// The frame of report.html: its style, its sections and its tables.

import { fixed, formatCount } from "../text/numbers.js";
import { colourOf } from "./colours.js";
import { type AnyReports, type Cell, entrantLegend, type Row, type RunInfo } from "./rows.js";

const MAX_ROWS = 2000;
const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2420; background: #fff; max-width: 1240px; margin: 2rem auto; padding: 0 1rem }
svg { font-size: 12px } .narrow { display: none } .scrolls { overflow-x: auto } .scrolls svg { max-width: none !important }
@media (max-width: 760px) { .wide { display: none } .narrow { display: block } h1 { font-size: 24px } }
.summary { font-size: 18px; color: inherit; margin-bottom: .8rem } h1 { margin-bottom: .2rem } h2 { margin: 2rem 0 .1rem } h3 { font-size: 13px; margin: .6rem 0 0 }
p { margin: .3rem 0; color: #4c5852; max-width: 920px; overflow-wrap: break-word } code { background: #f1f4f2; padding: .1em .35em; border-radius: 4px; overflow-wrap: anywhere }
.key { display: inline-block; margin-right: 1.2em } .key i { display: inline-block; width: .8em; height: .8em; border-radius: 50%; margin-right: .35em }
.panels { display: flex; flex-wrap: wrap; gap: 0 14px } .panels > div { width: 296px } .panels p { font-size: 12px }
.caveat { border-left: 4px solid #e69f00; padding-left: .7em; color: inherit } .tip { margin: 1.4rem 0 } .tip h3 { font-size: 16px; max-width: 920px } .tip summary { font-weight: 400; font-size: 13px } .tip code { font-size: 12px }
.cases { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(290px, 100%), 390px)); gap: 0 12px } .case { border: 1px solid #d5ddd8; border-radius: 8px; padding: .4rem .9rem; margin-top: .4rem } .worse { color: #a33a00 } .better { color: #00694c }
.die { display: inline-block; width: 1.7em; line-height: 1.7em; text-align: center; border: 1.5px solid; border-radius: 6px; margin-right: .25em; color: #1c2420 }
details { margin: .6rem 0 } details div { overflow: auto; max-height: 80vh } summary { cursor: pointer; font-weight: 600 }
table { border-spacing: 0; font-size: 13px; font-variant-numeric: tabular-nums; margin-top: .4rem }
th, td { padding: 2px 7px; text-align: right; border-bottom: 1px solid #e2e7e4; background: #fff } td { white-space: nowrap } .text { text-align: left }
th { position: sticky; top: 0; vertical-align: bottom } tr > :first-child { position: sticky; left: 0 } td.text:first-child { min-width: 7em; max-width: 45vw; white-space: normal; overflow-wrap: anywhere } th:first-child { z-index: 1 }
.results tr > * { position: static }`;

const HEADS: Record<string, string> = {
  llr: "log-likelihood ratio",
  elo: "Elo",
  bothZero: "0–0",
  opsPerSecond: "per second",
  madeRate: "above 0",
  relative: "of the fastest",
};

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A column's name in words. The ends of an interval follow their figure, so they are just "from" and "to". */
function headOf(column: string): string {
  if (/.(?:Low|High)$/.test(column)) return column.endsWith("Low") ? "95% from" : "to";
  return HEADS[column] ?? column.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Writes all the cells of a column to the same precision. */
function columnFormatter(cells: readonly Cell[]): (cell: Cell) => string {
  const numbers = cells.filter((cell) => typeof cell === "number");
  const digits = numbers.some((number) => Math.abs(number) > 2) ? 2 : 4;
  const whole = numbers.every(Number.isInteger);
  return (cell) => {
    if (typeof cell === "number") return whole ? formatCount(cell) : fixed(cell, digits);
    return cell === null ? "–" : typeof cell === "boolean" ? (cell ? "yes" : "no") : String(cell);
  };
}

/** Its cells are HTML. */
export type HtmlColumn<Row> = [head: string, cell: (row: Row) => string, className?: string];

/** A table in one or more bodies. */
export function htmlTable<Row>(
  columns: readonly HtmlColumn<Row>[],
  bodies: (readonly Row[])[],
  kind = "results",
): string {
  const line = (tag: string, textOf: (column: HtmlColumn<Row>) => string): string =>
    `<tr>${columns.map((column) => `<${tag}${column[2] ? ` class="${column[2]}"` : ""}>${textOf(column)}</${tag}>`).join("")}</tr>`;
  const body = (rows: readonly Row[]): string =>
    `<tbody>${rows.map((row) => line("td", ([, cell]) => cell(row))).join("\n")}</tbody>`;
  return `<div class="scrolls" tabindex="0"><table class="${kind}"><thead>${line("th", ([head]) => head)}</thead>${bodies.map(body).join("\n")}</table></div>`;
}

function reportTable(name: string, rows: readonly Row[]): string {
  const columns = Object.keys(rows[0]).flatMap((column): HtmlColumn<Row>[] => {
    const cells = rows.map((row) => row[column]);
    const [format, className] = [columnFormatter(cells), typeof cells[0] === "string" ? "text" : ""];
    if (cells.every((cell) => cell === null)) return [];
    return [[escapeHtml(headOf(column)), (row) => escapeHtml(format(row[column])), className]];
  });
  const cut = rows.length > MAX_ROWS ? `<p>The first ${formatCount(MAX_ROWS)} rows. All are in ${name}.csv.</p>` : "";
  return `<details${rows.length <= 60 ? " open" : ""}><summary>${name}</summary>${htmlTable(columns, [rows.slice(0, MAX_ROWS)], "report")}${cut}</details>`;
}

/** `keyed` are the strategies whose colours the chart uses. */
export function section(
  title: string,
  caption: string,
  chart: (title: string) => string,
  keyed: string[] = [],
): string {
  const keys = keyed.map(
    (name) => `<span class="key"><i style="background:${colourOf(keyed, name)}"></i>${escapeHtml(name)}</span>`,
  );
  return `<h2>${title}</h2><p>${escapeHtml(caption)}</p>${keys.length > 0 ? `<p>${keys.join("")}</p>` : ""}${chart(title)}`;
}

/** What a page opens with. `title` is the game's name. */
export type PageHeader = { title: string; summary: string; run: RunInfo };

/** A whole page: its title, its summary and the rules, and then `body`. `style` is what it needs beyond the usual. */
export function htmlDocument(
  { summary, run, ...head }: PageHeader,
  what: string,
  body: readonly string[],
  style = "",
): string {
  const title = `${head.title}: ${what}`;
  const rules = Object.entries(run.rules).map(([name, value]) => `${name}=${value}`);
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title><style>${STYLE}${style}</style></head>
<body><main><h1>${escapeHtml(title)}</h1><p class="summary">${escapeHtml(summary)}</p><p>dice-caddie ${run.version} · ${escapeHtml(rules.join(" · "))}</p>
${body.filter(Boolean).join("\n")}
</main></body></html>
`;
}

/** The page of a run: the command that repeats it, some sections, and a table of each report. */
export function page(head: PageHeader, what: string, sections: string[], reports: AnyReports, style?: string): string {
  const tables = Object.entries(reports).flatMap(([name, rows]) => (rows?.length ? [reportTable(name, rows)] : []));
  const entrants = entrantLegend(head.run).map((line) => `<p>${escapeHtml(line)}</p>`);
  const command = `<p><code>${escapeHtml(head.run.command)}</code></p>${entrants.join("")}`;
  return htmlDocument(head, what, [command, ...sections, "<h2>Tables</h2>", ...tables], style);
}
