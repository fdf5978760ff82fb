import { stringify } from "csv-stringify/sync";
import { slices } from "../base/lists.js";
import type { Row } from "./rows.js";

const OPTIONS = { escape_formulas: true, cast: { boolean: String } };
/** The holes of 200 entrants are 700,000 rows, whose cells should not all be held at once. */
const ROWS_AT_ONCE = 2000;

function flatten(row: Row): Row {
  const spread = ([name, cell]: [string, Row[string]]): [string, Row[string]][] =>
    typeof cell === "object" && cell !== null ? Object.entries(cell) : [[name, cell]];
  return Object.fromEntries(Object.entries(row).flatMap(spread));
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. `columns` is the header of no rows. */
export function toCsv(rows: readonly Row[], columns: readonly string[] = []): string {
  const header = rows.length > 0 ? Object.keys(flatten(rows[0])) : columns;
  const isFlat = header.join() === Object.keys(rows[0] ?? {}).join();
  const cellsOf = (row: Row): unknown[] => header.map((name) => row[name]);
  const pieces = slices(rows.length, ROWS_AT_ONCE).map((ends) =>
    stringify(
      rows.slice(...ends).map((row) => cellsOf(isFlat ? row : flatten(row))),
      OPTIONS,
    ),
  );
  return stringify([header], OPTIONS) + pieces.join("");
}
