import { RunError } from "../../base/errors.js";
import { unique } from "../../base/lists.js";
import { type BenchOptions, benchmark, classifierSentence, type TimedRow } from "../../node/commands/bench/bench.js";
import { fixed, formatCount, percent } from "../../text/numbers.js";
import { type Flags, printReports } from "../output.js";
import { type Column, table, textColumn, wrap } from "../table.js";
import { working } from "../working.js";

function rates(rows: readonly TimedRow[]): string {
  const count = (rate: number | null | undefined): string => (rate ? formatCount(rate) : "–");
  const columns: [keyof TimedRow, Column<TimedRow>][] = [
    ["name", textColumn("name")],
    ["input", { head: "input", text: true, cell: (row) => row.input ?? "" }],
    ["opsPerSecond", { head: "per second", cell: (row) => count(row.opsPerSecond) }],
    ["margin", { head: "margin", cell: (row) => (row.margin === null ? "not timed" : `±${percent(row.margin)}`) }],
    ["relative", { head: "of the fastest", cell: (row) => percent(row.relative ?? null) }],
    ["before", { head: "before", cell: (row) => count(row.before) }],
    ["change", { head: "now ÷ before", cell: (row) => fixed(row.change ?? null, 2) }],
  ];
  return table(
    rows,
    columns.flatMap(([field, column]) => (field in rows[0] ? column : [])),
  );
}

export async function run(files: string[], flags: Flags<BenchOptions>): Promise<void> {
  const { result, problems } = await working(flags, (options) => benchmark(files, options));
  const { classifiers, bench, run } = result;
  printReports(result, flags, () => [
    ...(classifiers
      ? unique(classifiers.map(({ input }) => input)).map((way) =>
          rates(classifiers.filter(({ input }) => input === way)),
        )
      : [rates(bench)]),
    classifiers && wrap(classifierSentence(classifiers, run)),
  ]);
  if (problems.length > 0) throw new RunError(problems.join("\n"));
}
