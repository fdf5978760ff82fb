import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { InputError, option, words } from "../../base/errors.js";
import type { ProgressOptions } from "../../base/progress.js";
import { toCsv } from "../../report/csv.js";
import type { AnyReports, RunInfo } from "../../report/rows.js";
import { PAGE, type PageMaker } from "../../runs/run-kind.js";
import { decodeText } from "../../text/json.js";
import { claimFiles, isInput } from "./claim.js";
import { sha256, sourceAt } from "./digest.js";
import { absolute, makeFolder } from "./files.js";
import { type Contents, isCopy, writeTogether } from "./write.js";

const REPORT_NAME = /\.csv$|^report\.html$|^(?:habit|change)(?:-\d+)+\.json$/;

/** Makes a new folder under `parent`, named for the time and the command. */
export function newReportFolder(parent: string, command: string): string {
  claimFiles(parent, [], false);
  makeFolder(parent);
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

/** By name. One that is not in the folder is given by its absolute path. */
export type Files = Record<string, Contents>;
type Made = { reports: AnyReports; run: RunInfo; page?: PageMaker };

/** The code that makes `report.html`. It takes about 50 ms to load. */
export const loadPages = (): Promise<typeof import("../../report/html.js")> => import("../../report/html.js");

/** The page, and a CSV for each report. `columns` has the headers of reports that may be empty. */
export async function formatReports(
  { reports, run, page }: Made,
  columns: Record<string, string[]> = {},
): Promise<Files> {
  const files: Files = page ? { [PAGE]: page(await loadPages(), run) } : {};
  for (const [name, rows] of Object.entries(reports)) if (rows) files[`${name}.csv`] = toCsv(rows, columns[name]);
  return files;
}

/** The digest of each file that a folder's `run.json` says its run wrote. Those of the first two releases do not say. */
function listedIn(folder: string): Map<string, string> | undefined {
  try {
    const { files } = JSON.parse(decodeText(readFileSync(join(folder, "run.json"))));
    return new Map(files.map((file: Record<string, string>) => [file.name, file.sha256]));
  } catch {
    return undefined;
  }
}

/**
 * Writes a run's files, and a `run.json` that lists those in its folder. An earlier run's reports are removed if its own
 * list shows them unchanged. Weights, records and this run's `inputs` always stay.
 */
export function writeReports(
  folder: string,
  run: RunInfo,
  files: Files,
  { onNote, inputs }: ProgressOptions & { inputs: readonly string[] },
): void {
  const pathOf = (name: string): string => (isAbsolute(name) ? name : join(folder, name));
  const inFolder = Object.keys(files).filter((name) => dirname(resolve(folder, name)) === resolve(folder));
  // A record that is named like a report is not listed, or the next run would take it for one.
  const ours = inFolder.filter((name) => !(isCopy(files[name]) && REPORT_NAME.test(basename(name))));
  const written = ours.map((name) => ({ name: basename(name), sha256: sha256(files[name]) }));
  const listed = listedIn(folder);
  const isEarlier = (name: string): boolean =>
    REPORT_NAME.test(name) && !inFolder.some((own) => basename(own) === name) && (listed?.has(name) ?? true);
  const earlier = existsSync(pathOf("run.json")) ? readdirSync(folder).filter(isEarlier) : [];
  const left = earlier.filter(
    (name) => listed?.get(name) !== sourceAt(pathOf(name)).sha256 || isInput(pathOf(name), inputs),
  );
  const all = { ...files, "run.json": `${JSON.stringify({ ...run, files: written }, null, 2)}\n` };
  writeTogether(Object.fromEntries(Object.entries(all).map(([name, data]) => [pathOf(name), data])));
  for (const name of earlier) if (!left.includes(name)) rmSync(pathOf(name));
  if (left.length > 0)
    onNote?.(`Not from this run, but left in ${folder} in case they are your work: ${left.join(", ")}`);
}

export function outFolder(out: string): string {
  if (out === "") throw new InputError(words`${option("out")} needs the name of a folder.`);
  return out.startsWith("~") ? absolute(out) : out;
}
