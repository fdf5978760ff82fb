import { unique } from "../../base/lists.js";
import type { Result, RunInfo } from "../../report/rows.js";
import { listNames, mayLead, type NamedInterval } from "../../report/sentences.js";
import { type Column, table, textColumn, wrap } from "../../terminal/table.js";
import { fixed, formatCount, percent } from "../../text/numbers.js";
import { CLASSIFIER_INPUTS } from "./classifier-inputs.js";
import type { ClassifierRow } from "./classifiers.js";
import type { Change } from "./compare.js";

export type TimedRow = Pick<ClassifierRow, "name" | "opsPerSecond" | "margin"> & Partial<ClassifierRow & Change>;

/** A row's rate and its interval, in some `unit` of operations a second. */
export function rateOf({ name, opsPerSecond, margin }: TimedRow, unit = 1): NamedInterval {
  const value = Number(opsPerSecond) / unit;
  return { name, value, low: value * (1 - Number(margin)), high: value * (1 + Number(margin)) };
}

export function classifierSentence(rows: readonly TimedRow[], { emptyLoop = 0 }: RunInfo): string {
  const nanoseconds = (rate: number): string => `${fixed(1e9 / rate, 1)} ns`;
  const fastest = (["roll", "faces"] as const).map((way) => {
    const timed = rows.filter(({ input, opsPerSecond }) => input === way && opsPerSecond).map((row) => rateOf(row));
    const close = timed.filter((own) => mayLead(own, timed)).map(({ name }) => name);
    const [{ title }, time] = [CLASSIFIER_INPUTS[way], nanoseconds(timed[0].value)];
    return close.length > 1
      ? `${title}: ${listNames(close)} are too close to call, at about ${time} a roll.`
      : `${title}: ${close[0]} is the fastest, at ${time} a roll.`;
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
