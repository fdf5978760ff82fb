import { unique } from "../../base/lists.js";
import { intervalSection } from "../../report/charts.js";
import { type PageHeader, page } from "../../report/html-page.js";
import { CLASSIFIER_INPUTS } from "./classifier-inputs.js";
import type { TimedRow } from "./print.js";

export function classifierPage(head: PageHeader, classifiers: readonly TimedRow[]): string {
  const charts = unique(classifiers.map(({ input }) => input)).map((input) => {
    const timed = classifiers.filter((row) => row.input === input && row.opsPerSecond);
    const rows = timed.map(({ name, opsPerSecond, margin }) => {
      const value = Number(opsPerSecond) / 1e6;
      const half = value * Number(margin);
      return { label: name, strategy: name, value, low: value - half, high: value + half };
    });
    const how = CLASSIFIER_INPUTS[input ?? "faces"];
    const caption = `Millions of rolls classified each second on one thread, from ${how.from}.`;
    const axis = { label: "million rolls a second", zero: true };
    return intervalSection(timed.map(({ name }) => name))(how.title, caption, axis, rows);
  });
  return page(head, "classifiers", charts, { classifiers });
}
