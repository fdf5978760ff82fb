import { unique } from "../../base/lists.js";
import type { Result, RunInfo } from "../../report/rows.js";
import { type Column, table, textColumn, wrap } from "../../terminal/table.js";
import { fixed, formatCount, percent } from "../../text/numbers.js";
import { CLASSIFIER_INPUTS } from "./classifier-inputs.js";
import type { ClassifierRow } from "./classifiers.js";
import type { Change } from "./compare.js";

export type TimedRow = Pick<ClassifierRow, "name" | "opsPerSecond" | "margin"> & Partial<ClassifierRow & Change>;

export function classifierSentence(rows: readonly TimedRow[], { emptyLoop = 0 }: RunInfo): string {
  const nanoseconds = (rate: number): string => `${fixed(1e9 / rate, 1)} ns`;
  const fastest = (["roll", "faces"] as const).map((way) => {
    const { name, opsPerSecond } = rows.find(({ input }) => input === way) as TimedRow;
    return `${CLASSIFIER_INPUTS[way].title}: ${name} is the fastest, at ${nanoseconds(opsPerSecond ?? 0)} a roll.`;
  });
  return `${fastest[0]} The loop around each costs ${nanoseconds(emptyLoop)} of that when it is empty. ${fastest[1]}`;
}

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

export function benchText({ classifiers, bench, run }: Result<Record<string, TimedRow[]>>): string[] {
  if (!classifiers) return [rates(bench)];
  const ways = unique(classifiers.map(({ input }) => input));
  return [
    ...ways.map((way) => rates(classifiers.filter(({ input }) => input === way))),
    wrap(classifierSentence(classifiers, run)),
  ];
}
