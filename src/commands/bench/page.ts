import { unique } from "../../base/lists.js";
import { intervalSection } from "../../report/charts.js";
import { type PageHeader, page } from "../../report/html-page.js";
import { CLASSIFIER_INPUTS } from "./classifier-inputs.js";
import { rateOf, type TimedRow } from "./print.js";

export function classifierPage(head: PageHeader, classifiers: readonly TimedRow[]): string {
  const charts = unique(classifiers.map(({ input }) => input)).map((input) => {
    const timed = classifiers.filter((row) => row.input === input && row.opsPerSecond);
    const rows = timed.map((row) => ({ label: row.name, strategy: row.name, ...rateOf(row, 1e6) }));
    const how = CLASSIFIER_INPUTS[input ?? "faces"];
    const caption = `Millions of rolls classified each second on one thread, from ${how.from}.`;
    const axis = { label: "million rolls a second", zero: true };
    return intervalSection(timed.map(({ name }) => name))(how.title, caption, axis, rows);
  });
  return page(head, "classifiers", charts, { classifiers });
}
