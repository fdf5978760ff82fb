import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input/errors.js";
import { toCsv } from "../report/csv.js";
import type { AnyReports, RunInfo } from "../report/rows.js";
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

/** Writes a CSV for each report, then `run.json`. `columns` has the headers of reports that may be empty. */
export function writeReports(
  folder: string,
  reports: AnyReports,
  run: RunInfo,
  columns: Record<string, string[]> = {},
): void {
  for (const [name, rows] of Object.entries(reports)) {
    if (rows) writeWhole(join(folder, `${name}.csv`), toCsv(rows, columns[name]));
  }
  writeWhole(join(folder, "run.json"), `${JSON.stringify(run, null, 2)}\n`);
}

/** Checks that these reports can be written in the folder that `--out` names, and returns its path. */
export function claimReports(out: string, reports: readonly string[], force: boolean | undefined): string {
  const folder = outFolder(out);
  claimFiles(folder, reportFiles(reports), force);
  return folder;
}

export function outFolder(out: string): string {
  if (out === "") throw new InputError("--out needs the name of a folder.");
  return out.startsWith("~") ? absolute(out) : out;
}

/** The error for `--resume` on a folder that lacks the file to resume from. */
export function nothingToResume(folder: string, file: string): InputError {
  const why = existsSync(join(folder, "run.json"))
    ? "that run is finished, and its reports are there"
    : `it has no ${file}`;
  return new InputError(`There is nothing to resume in ${folder}: ${why}.`);
}
