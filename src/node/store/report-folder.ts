import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, option, words } from "../../base/errors.js";
import { toCsv } from "../../report/csv.js";
import type { AnyReports, RunInfo } from "../../report/rows.js";
import { absolute, claimFiles, readIfThere } from "./files.js";
import type { Locks } from "./lock.js";
import { type Contents, type FileData, writeTogether } from "./write.js";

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

/** How each report of any command starts. A file that starts otherwise is the user's own. */
const REPORT_STARTS: Record<string, RegExp> = {
  "report.html": /^<!doctype html>.*<p>dice-caddie \d/s,
  "standings.csv": /^strategy,games,wins,/,
  "pairings.csv": /^strategy,opponent,games,/,
  "holes.csv": /^(?:strategy,(?:opponent,)?hole,|number,hole,name,|hole,meanScore,)/,
  "seats.csv": /^(?:strategy,seat,games,|seat,share\n)/,
  "totals.csv": /^strategy,games,meanTotal,/,
  "test.csv": /^verdict,llr,/,
  "scores.csv": /^strategy,hole,score,count\n/,
  "hands.csv": /^(?:strategy,hand,count,|hand,example,)/,
  "rounds.csv": /^strategy,turns,winRate,/,
  "training.csv": /^games,error\n/,
  "rolls.csv": /^dice,/,
  "odds.csv": /^target,chance,/,
  "distribution.csv": /^(?:score|total),chance,atLeast\n/,
  "options.csv": /^(?:keep|hole),equity,/,
  "outlook.csv": /^equity,exact/,
  "keeps.csv": /^dice,rollsLeft,keep,/,
  "decisions.csv": /^game,turn,player,/,
  "players.csv": /^player,games,decisions,/,
  "leaks.csv": /^player,hole,stage,/,
  "solution.csv": /^expectedTotal/,
  "houseRules.csv": /^rule,value,/,
  "check.csv": /^strategy,(?:positions|games),/,
  "best.csv": /^option,start,value\n/,
  "steps.csv": /^games,option,value\n/,
  "classifiers.csv": /^name,input,opsPerSecond,/,
  "bench.csv": /^name,opsPerSecond,/,
};

/** Writes a run's files in a folder, with any `others` by their paths, and removes the reports of an earlier run. */
export function writeReports(
  folder: string,
  files: Record<string, FileData>,
  others: Record<string, Contents> = {},
): void {
  const earlier = existsSync(join(folder, "run.json")) ? Object.keys(REPORT_STARTS) : [];
  const isStale = (name: string): boolean =>
    !(name in files) && REPORT_STARTS[name].test(readIfThere(join(folder, name))?.toString("utf8", 0, 8192) ?? "");
  const stale = earlier.filter(isStale);
  writeTogether({
    ...others,
    ...Object.fromEntries(Object.entries(files).map(([name, data]) => [join(folder, name), data])),
  });
  for (const name of stale) rmSync(join(folder, name));
}

/** Checks that these reports can be written in the folder that `--out` names, and returns its path. */
export async function claimReports(
  locks: Locks,
  out: string,
  files: readonly string[],
  force: boolean | undefined,
): Promise<string> {
  const folder = outFolder(out);
  await locks.take(folder);
  claimFiles(folder, files, force);
  return folder;
}

export function outFolder(out: string): string {
  if (out === "") throw new InputError(words`${option("out")} needs the name of a folder.`);
  return out.startsWith("~") ? absolute(out) : out;
}
