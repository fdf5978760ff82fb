import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, option, printable, words } from "../../base/errors.js";
import type { ProgressOptions } from "../../base/progress.js";
import { toCsv } from "../../report/csv.js";
import type { AnyReports, RunInfo } from "../../report/rows.js";
import { decodeText } from "../../text/json.js";
import { sha256, sourceAt } from "./digest.js";
import { absolute, claimFiles } from "./files.js";
import { type Contents, type FileData, isCopy, writeTogether } from "./write.js";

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

/** A CSV for each report. `columns` has the headers of reports that may be empty. */
export function formatReports(reports: AnyReports, columns: Record<string, string[]> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(reports).flatMap(([name, rows]) => (rows ? [[`${name}.csv`, toCsv(rows, columns[name])]] : [])),
  );
}

/** An entry of `files` in `run.json`. */
type Listed = { name: string; sha256: string };

/** What a folder's `run.json` says that its run wrote. Those of version 1.1 and before do not say. */
function listedIn(folder: string): Listed[] | undefined {
  try {
    const { files } = JSON.parse(decodeText(readFileSync(join(folder, "run.json"))));
    return files.map(({ name, sha256 }: Listed) => ({ name, sha256 }));
  } catch {
    return undefined;
  }
}

/**
 * Writes a run's files in a folder, with any `others` by their paths, and a `run.json` that lists them. An earlier run's
 * reports are removed if its own list shows them unchanged. Weights and records are not reports, and always stay.
 */
export function writeReports(
  folder: string,
  run: RunInfo,
  files: Record<string, FileData>,
  others: Record<string, Contents>,
  { onNote }: ProgressOptions,
): void {
  const listed = listedIn(folder);
  const all = {
    ...others,
    ...Object.fromEntries(Object.entries(files).map(([name, data]) => [join(folder, name), data])),
  };
  const written = Object.entries(all)
    .filter(([path]) => resolve(dirname(path)) === resolve(folder))
    .map(
      ([path, data]): Listed => ({
        name: basename(path),
        sha256: isCopy(data) ? sourceAt(data.copyOf).sha256 : sha256(data),
      }),
    );
  const isEarlier = (name: string): boolean =>
    /\.csv$|^report\.html$/.test(name) &&
    !written.some((file) => file.name === name) &&
    (listed?.some((file) => file.name === name) ?? true);
  const earlier = existsSync(join(folder, "run.json")) ? readdirSync(folder).filter(isEarlier) : [];
  const unchanged = earlier.filter((name) =>
    listed?.some((file) => file.name === name && file.sha256 === sourceAt(join(folder, name)).sha256),
  );
  writeTogether({ ...all, [join(folder, "run.json")]: `${JSON.stringify({ ...run, files: written }, null, 2)}\n` });
  for (const name of unchanged) rmSync(join(folder, name));
  const left = earlier.filter((name) => !unchanged.includes(name));
  if (left.length > 0)
    onNote?.(
      printable(`Not from this run, but left in ${folder} since they may hold your own work: ${left.join(", ")}`),
    );
}

export function outFolder(out: string): string {
  if (out === "") throw new InputError(words`${option("out")} needs the name of a folder.`);
  return out.startsWith("~") ? absolute(out) : out;
}
