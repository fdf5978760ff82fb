import { sum, unique } from "../../base/lists.js";
import { paint } from "../../terminal/paint.js";
import { type Column, crossTables, table, textColumn, wrap } from "../../terminal/table.js";
import { fixed, percent } from "../../text/numbers.js";
import { shortenApart } from "../../text/width.js";
import type { HandRow, HoleRateRow, RoundRow, TurnReports } from "./reports.js";

function winTable<Row extends RoundRow>(rows: readonly Row[], more: Column<Row>[] = []): string {
  return table(rows, [
    textColumn("strategy"),
    { head: "wins", cell: (row) => percent(row.winRate, 3) },
    { head: "95% interval", cell: (row) => `${percent(row.winRateLow, 3)} to ${percent(row.winRateHigh, 3)}` },
    { head: "exactly", cell: (row) => percent(row.exactWinRate, 3) },
    { head: "halves", cell: (row) => percent(row.halveRate) },
    ...more,
  ]);
}

/** A line for each hole and a column for each strategy. A star marks the best, and any too close to call. */
function holeTables(rows: readonly HoleRateRow[]): string[] {
  const holes = unique(rows.map(({ hole }) => hole)).map((hole) => rows.filter((row) => row.hole === hole));
  const names = holes[0].map(({ strategy }) => strategy);
  const leads = (line: readonly HoleRateRow[], index: number): boolean =>
    line.length > 1 && line[index].winRateHigh > 0 && line.every((row) => line[index].winRateHigh >= row.winRateLow);
  const tables = crossTables(holes, { head: "hole", text: true, cell: (line) => line[0].hole }, names, (index) => ({
    cell: (line) => `${leads(line, index) ? "* " : ""}${percent(line[index].winRate, 2).padStart(7)}`,
    style: (line) => (leads(line, index) ? paint.green : undefined),
  }));
  const mean = (index: number): string => percent(sum(holes.map((line) => line[index].winRate)) / holes.length);
  const means = `Mean win rate: ${shortenApart(names, 40)
    .map((strategy, index) => `${strategy} ${mean(index)}`)
    .join(", ")}`;
  return [...tables, `${names.length > 1 ? "* the best, or too close to it to call\n" : ""}${wrap(means)}`];
}

export function turnTables({ holes = [], hands = [], rounds = [] }: TurnReports): string[] {
  if (holes.length === 0) {
    const names = rounds.map(({ strategy }) => strategy);
    const ranks = hands.filter(({ strategy }) => strategy === names[0]);
    const rates = crossTables<HandRow>(ranks, textColumn("hand"), names, (index) => ({
      cell: ({ hand }) =>
        percent(hands.find((row) => row.strategy === names[index] && row.hand === hand)?.rate ?? null, 2),
    }));
    return [winTable(rounds), ...rates];
  }
  if (holes.some(({ hole }) => hole !== holes[0].hole)) return holeTables(holes);
  const detail = winTable(holes, [
    { head: "made", cell: (row) => percent(row.madeRate) },
    { head: "mean score", cell: (row) => fixed(row.meanScore, 2) },
  ]);
  return [detail];
}
