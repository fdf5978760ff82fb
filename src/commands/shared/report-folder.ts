import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { ProgressOptions } from "../../base/progress.js";
import { checkWritable, isInput, protectInputs } from "../../files/claim.js";
import { digestFile, sha256 } from "../../files/digest.js";
import { makeFolder } from "../../files/files.js";
import { type Contents, isCopy, writeAllAtomic } from "../../files/write.js";
import type { Game } from "../../games/game.js";
import { toCsv } from "../../report/csv.js";
import type { PageHeader } from "../../report/html-page.js";
import { type AnyReports, PAGE, type RunInfo } from "../../report/rows.js";
import { decodeText } from "../../text/json.js";

const REPORT_NAME = /\.csv$|^report\.html$|^(?:habit|change)(?:-\d+)+\.json$|^tips(?:-.+)?\.json$/;

/** What a command has found, as its folder is to hold it. */
export interface Findings<Reports> {
  reports: Reports;
  /** The headers of those that may be empty. */
  columns?: Record<string, string[]>;
  /** The fields that it adds to `run`. */
  facts?: Partial<RunInfo>;
  /** The result, or what was measured, in a sentence or two. */
  summary?: string;
  /** Makes `report.html`. The code that draws takes about 50 ms to load, so it is imported only here. */
  page?(head: PageHeader): Promise<string>;
  /** More files, by name. One that is not in the folder is given by its absolute path. */
  files?: Record<string, Contents>;
}

/** Makes a new folder under `parent`, named for the time and the command. */
export function newReportFolder(parent: string, command: string): string {
  checkWritable(parent, [], false);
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

/** The digest of each file that a folder's `run.json` says its run wrote. Before version 1.2 it did not say. */
function filesListedIn(folder: string): Map<string, string> | undefined {
  try {
    const { files } = JSON.parse(decodeText(readFileSync(join(folder, "run.json"))));
    return new Map(files.map((file: Record<string, string>) => [file.name, file.sha256]));
  } catch {
    return undefined;
  }
}

/** The folder that a command's reports will go in. It is checked before any work is done, and written all at once. */
export class ReportFolder {
  readonly path: string;
  /** The files that will be written. */
  readonly names: string[];
  private readonly inputs: string[] = [];

  /** In `names`, one with no ending is a report, and stands for its CSV. */
  constructor(path: string, names: readonly string[]) {
    this.path = path;
    this.names = [...names.map((name) => (name.includes(".") ? name : `${name}.csv`)), "run.json"];
  }

  /** Notes files that the command reads. It is refused if it would write over one, and it never removes one. */
  protect(inputs: readonly unknown[]): this {
    const paths = inputs.filter((path) => typeof path === "string");
    this.inputs.push(...paths);
    protectInputs(
      this.names.map((name) => join(this.path, name)),
      paths,
    );
    return this;
  }

  /** Checks that the files can be written, and would replace nothing unasked. */
  claim(force: boolean | undefined): void {
    checkWritable(this.path, this.names, force);
  }

  /** Checks the files as `claim` does, but allows those that the folder's `run.json` lists, and any that are `alsoOwn`. */
  claimAgain(force: boolean | undefined, alsoOwn: readonly string[] = []): void {
    const own = ["run.json", ...(filesListedIn(this.path)?.keys() ?? []), ...alsoOwn];
    const others = this.names.filter((name) => !own.includes(name));
    this.claim(true);
    checkWritable(this.path, others, force);
  }

  /** Writes the findings, and a `run.json` that lists them. An earlier run's reports are removed if its own list shows them unchanged. */
  async write(game: Game, findings: Findings<AnyReports>, run: RunInfo, { onNote }: ProgressOptions): Promise<void> {
    const { path: folder, inputs } = this;
    const files: Record<string, Contents> = {
      ...findings.files,
      ...(findings.page && { [PAGE]: await findings.page({ title: game.name, summary: findings.summary ?? "", run }) }),
    };
    for (const [name, rows] of Object.entries(findings.reports))
      if (rows) files[`${name}.csv`] = toCsv(rows, findings.columns?.[name]);
    const pathOf = (name: string): string => (isAbsolute(name) ? name : join(folder, name));
    const inFolder = Object.keys(files).filter((name) => dirname(resolve(folder, name)) === resolve(folder));
    // A record that is named like a report is not listed, or the next run would take it for one.
    const ours = inFolder.filter((name) => !(isCopy(files[name]) && REPORT_NAME.test(basename(name))));
    const written = ours.map((name) => ({ name: basename(name), sha256: sha256(files[name]) }));
    const listed = filesListedIn(folder);
    const isEarlier = (name: string): boolean =>
      REPORT_NAME.test(name) && !inFolder.some((own) => basename(own) === name) && (listed?.has(name) ?? true);
    const earlier = existsSync(pathOf("run.json")) ? readdirSync(folder).filter(isEarlier) : [];
    const left = earlier.filter(
      (name) => listed?.get(name) !== digestFile(pathOf(name)).sha256 || isInput(pathOf(name), inputs),
    );
    // The list goes first, so that whatever a kill leaves in place is known to be ours.
    const all = { "run.json": `${JSON.stringify({ ...run, files: written }, null, 2)}\n`, ...files };
    writeAllAtomic(Object.fromEntries(Object.entries(all).map(([name, data]) => [pathOf(name), data])));
    for (const name of earlier) if (!left.includes(name)) rmSync(pathOf(name));
    if (left.length > 0)
      onNote?.(`Not from this run, but left in ${folder} in case they are your work: ${left.join(", ")}`);
  }
}
