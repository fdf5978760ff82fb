import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { InputError, option, words } from "../../input/errors.js";
import { toCsv } from "../../report/csv.js";
import type { AnyReports, RunInfo } from "../../report/rows.js";
import { absolute, claimFiles, writeWhole } from "./files.js";

/** Makes a new folder under `parent`, named for the time and the command. */
export function newReportFolder(parent: string, command: string): string {
  claimFiles(parent, [], false);
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const name = `${now.slice(0, 10)}-${now.slice(11, 19).replaceAll(":", "")}-${command}`;
  for (let attempt = 1; ; attempt++) {
    const folder = join(parent, attempt === 1 ? name : `${name}-${attempt}`);
    try {
      mkdirSync(folder);
      return folder;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

export function reportFiles(reports: readonly string[]): string[] {
  return [...reports.map((name) => `${name}.csv`), "run.json"];
}

/** A CSV for each report, then `run.json`. `columns` has the headers of reports that may be empty. */
export function formatReports(
  reports: AnyReports,
  run: RunInfo,
  columns: Record<string, string[]> = {},
): Record<string, string> {
  const csvs = Object.entries(reports).flatMap(([name, rows]) =>
    rows ? [[`${name}.csv`, toCsv(rows, columns[name])]] : [],
  );
  return { ...Object.fromEntries(csvs), "run.json": `${JSON.stringify(run, null, 2)}\n` };
}

export function writeReports(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, data] of Object.entries(files)) writeWhole(join(folder, name), data);
}

/** Checks that these reports can be written in the folder that `--out` names, and returns its path. */
export function claimReports(out: string, reports: readonly string[], force: boolean | undefined): string {
  const folder = outFolder(out);
  claimFiles(folder, reportFiles(reports), force);
  return folder;
}

export function outFolder(out: string): string {
  if (out === "") throw new InputError(words`${option("out")} needs the name of a folder.`);
  return out.startsWith("~") ? absolute(out) : out;
}
