import { paint } from "../../terminal/paint.js";
import { type Column, crossTables, table, textColumn, wrap } from "../../terminal/table.js";
import { fixed, percent } from "../../text/numbers.js";
import {
  type HandRow,
  type HoleRateRow,
  holeLines,
  type OverallResult,
  overallResults,
  type RoundRow,
  STAR_NOTE,
  type TurnReports,
  verdictOf,
} from "./reports.js";

function resultTable(reports: TurnReports, head: string): string {
  const rate = (name: "winRate" | "halveRate" | "lossRate", word: string): Column<OverallResult> => ({
    head: word,
    cell: (row) => percent(row[name], 2),
  });
  return table(overallResults(reports), [
    textColumn("name", head),
    rate("winRate", "won"),
    rate("halveRate", "halved"),
    rate("lossRate", "lost"),
    { head: "score", cell: ({ value }) => percent(value, 2) },
    { head: "95% interval", cell: ({ low, high }) => `${percent(low, 2)} to ${percent(high, 2)}` },
  ]);
}

function winTable<Row extends RoundRow>(rows: readonly Row[], more: Column<Row>[] = []): string {
  return table(rows, [
    textColumn("strategy"),
    { head: "won", cell: (row) => percent(row.winRate, 3) },
    { head: "95% interval", cell: (row) => `${percent(row.winRateLow, 3)} to ${percent(row.winRateHigh, 3)}` },
    { head: "exactly", cell: (row) => percent(row.exactWinRate, 3) },
    ...more,
  ]);
}

/** A line for each hole and a column for each strategy. */
function holeTables(rows: readonly HoleRateRow[]): string[] {
  const lines = holeLines(rows);
  const names = lines[0].map(({ strategy }) => strategy);
  const tables = crossTables(lines, { head: "score in", text: true, cell: (line) => line[0].hole }, names, (index) => ({
    cell: (line) => `${line[index].star ? "* " : ""}${percent(line[index].score, 2).padStart(7)}`,
    style: (line) => (line[index].star ? paint.green : undefined),
  }));
  return names.length > 1 ? [...tables, STAR_NOTE] : tables;
}

function detailTables({ holes = [], hands = [], rounds = [] }: TurnReports): string[] {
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

export function turnTables(reports: TurnReports): string[] {
  const many = reports.holes?.some(({ hole }, _, [first]) => hole !== first.hole);
  return [
    ...detailTables(reports),
    resultTable(reports, many ? "over all holes" : "strategy"),
    wrap(verdictOf(reports)),
  ];
}
