import { slices } from "../base/lists.js";
import type { IntervalColumns } from "../stats/intervals.js";
import { fixed, formatCount } from "../text/numbers.js";
import { shortenApart, widthOf } from "../text/width.js";
import { paint } from "./paint.js";

const WIDTH = 100;
const MIN_TEXT_WIDTH = 12;

export interface Column<Row> {
  head: string;
  cell(row: Row): string;
  /** Text is set flush left, and is what gets shortened when the table is too wide. */
  text?: boolean;
  style?(row: Row): ((text: string) => string) | undefined;
}

/** A column that shows one field of its rows, which is text. */
export function textColumn<Field extends string>(field: Field, head: string = field): Column<Record<Field, string>> {
  return { head, text: true, cell: (row) => row[field] };
}

/** Rows in columns, within 100 characters. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<NoInfer<Row>>[]): string {
  const lines = [columns.map(({ head }) => head), ...rows.map((row) => columns.map((column) => column.cell(row)))];
  const widths = columns.map((_, i) => lines.reduce((most, line) => Math.max(most, widthOf(line[i])), 0));
  for (let over = widths.reduce((total, width) => total + width + 2, -2) - WIDTH; over > 0; over--) {
    const loose = widths.map((width, i) => (columns[i].text ? width : 0));
    if (Math.max(...loose) > MIN_TEXT_WIDTH) widths[loose.indexOf(Math.max(...loose))]--;
  }
  const cut = widths.map((width, i) =>
    shortenApart(
      lines.map((line) => line[i]),
      width,
    ),
  );
  const sizes = cut.map((cells) => cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0));
  const format = (line: string[], index: number): string => {
    const cells = line.map((_, i) => {
      const text = cut[i][index];
      const styled = (index === 0 ? paint.bold : columns[i].style?.(rows[index - 1]))?.(text) ?? text;
      const padding = " ".repeat(sizes[i] - widthOf(text));
      return columns[i].text ? styled + padding : padding + styled;
    });
    return cells.join("  ").trimEnd();
  };
  return lines.map(format).join("\n");
}

/** A table of texts, whose first row is its heads. The first `texts` columns are set flush left. */
export function gridTable([heads, ...rows]: readonly string[][], texts: number): string {
  const columns = heads.map((head, at) => ({ head, text: at < texts, cell: (row: string[]) => row[at] }));
  return table(rows, columns);
}

/** Splits a list into groups of at most `size`, for tables that would be too wide. */
export function inGroups<T>(items: readonly T[], size: number): T[][] {
  return slices(items.length, size).map((ends) => items.slice(...ends));
}

/** A figure for each line and each of some names, in as many tables as it takes to set four names side by side. */
export function crossTables<Line>(
  lines: readonly Line[],
  first: Column<Line>,
  names: readonly string[],
  column: (index: number) => Omit<Column<Line>, "head">,
): string[] {
  const columns = shortenApart(names, 18).map((head, index) => ({ head, ...column(index) }));
  return inGroups(columns, 4).map((group) => table(lines, [first, ...group]));
}

/** Breaks prose at spaces to fit the width of a table. Its later lines begin with `indent`. */
export function wrap(text: string, indent = ""): string {
  const most = WIDTH - indent.length;
  return text.replace(new RegExp(`(?=.{${most + 1}})(.{1,${most}}) `, "g"), `$1\n${indent}`);
}

/** A figure, and its interval. */
export function withInterval<Name extends string>(
  name: Name,
  head: string,
  digits: number,
): Column<IntervalColumns<Name>>[] {
  const show = (row: IntervalColumns<Name>, end = ""): string =>
    fixed(Reflect.get(row, name + end) as number | null, digits);
  return [
    { head, cell: (row) => show(row) },
    {
      head: "95% interval",
      cell: (row) => (Reflect.get(row, `${name}Low`) === null ? "–" : `${show(row, "Low")} to ${show(row, "High")}`),
    },
  ];
}

/** A column that shows one field of its rows, which is a count. */
export function countColumn<Field extends string>(field: Field, head: string = field): Column<Record<Field, number>> {
  return { head, cell: (row) => formatCount(row[field]) };
}
