import { stringify } from "csv-stringify/sync";
import type { Row } from "./rows.js";

function flatten(row: Row): Row {
  const spread = ([name, cell]: [string, Row[string]]): [string, Row[string]][] =>
    typeof cell === "object" && cell !== null ? Object.entries(cell) : [[name, cell]];
  return Object.fromEntries(Object.entries(row).flatMap(spread));
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. `columns` is the header of no rows. */
export function toCsv(rows: readonly Row[], columns: readonly string[] = []): string {
  const flat = rows.map(flatten);
  const header = flat.length > 0 ? Object.keys(flat[0]) : columns;
  return stringify([header, ...flat.map((row) => header.map((name) => row[name]))], {
    escape_formulas: true,
    cast: { boolean: String },
  });
}
