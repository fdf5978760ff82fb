import { existsSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, option, words } from "../../base/errors.js";
import { pathsIn } from "../../bots/fingerprint.js";
import { checkWritable, protectCode, protectInputs } from "../../files/claim.js";
import { outFolder, pathFrom } from "../../files/files.js";
import { appendWhole, writeAllAtomic } from "../../files/write.js";
import { gameOf } from "../../games/game.js";
import type { AnyReports, RunInfo } from "../../report/rows.js";
import { Journal } from "../../runner/journal.js";
import type { Call } from "./command.js";
import type { RunSchema } from "./common-options.js";
import { newReportFolder, ReportFolder } from "./report-folder.js";
import type { RunFindings, RunPlan } from "./run-plan.js";
import type { OptionsOf } from "./schema.js";
import { CHECKPOINT, RUN_JOURNAL, type RunRequest } from "./stopped-run.js";

const PARTIAL_RECORD = "record.partial";

/** A run's place on disk while it lasts: its journal, its growing record, and at the end its reports. A run may have no folder. */
export class RunFolder {
  readonly path: string | undefined;
  readonly reports: ReportFolder | undefined;
  readonly journal: Journal<RunRequest>;
  /** The record's path, and where it grows meanwhile. It appears under its own name only when it is whole. */
  readonly record: string | undefined;
  readonly partialRecord: string | undefined;
  private readonly request: RunRequest;
  private readonly options: OptionsOf<RunSchema>;
  /** The folders that it may come to make, from its own outward. */
  private readonly made: string[] = [];
  private state: "new" | "beginning" | "begun" = "new";

  /** Checks, before any work is done, that the run's files can be written and replace nothing unasked. */
  constructor(
    { name, options, reportsFolder }: Call<RunSchema>,
    request: RunRequest,
    plan: RunPlan<unknown>,
    stopped?: Journal<RunRequest>,
  ) {
    const { out, force, resume } = options;
    const [typedPath, typedRecord] = [resume ?? out, request.options[plan.recordOption ?? ""] as string | undefined];
    const named = typedPath === undefined ? undefined : new ReportFolder(outFolder(typedPath), plan.names);
    const record = typedRecord === undefined ? undefined : pathFrom(request.folder, typedRecord);
    const unfinished = [...RUN_JOURNAL.files, CHECKPOINT.file];
    [this.request, this.options, this.record, this.reports] = [request, options, record, named];
    if (named && ["", ...named.names, ...unfinished, PARTIAL_RECORD].some((own) => resolve(named.path, own) === record))
      throw new InputError(
        words`${option(plan.recordOption ?? "", record)} is the run's folder, or one of its own files. Choose another name.`,
      );
    this.protect([...plan.lineup.entrants.flatMap(pathsIn), String(request.options.game)]);
    if (record) protectCode(record);
    if (record) checkWritable(dirname(record), [basename(record)], force);
    if (named && !stopped && !force && unfinished.some((file) => existsSync(join(named.path, file))))
      throw new InputError(
        words`${named.path} holds an unfinished run. Finish it with ${option("resume")} in place of ${option("out")}, or add ${option("force")} to overwrite it.`,
      );
    if (stopped) named?.claimAgain(force);
    else named?.claim(force);
    for (let folder = named?.path ?? reportsFolder; folder && !existsSync(folder); folder = dirname(folder))
      this.made.push(folder);
    if (!named && reportsFolder) {
      this.reports = new ReportFolder(newReportFolder(reportsFolder, name), plan.names);
      this.made.unshift(this.reports.path);
    }
    this.path = this.reports?.path;
    this.partialRecord = record && (this.path ? join(this.path, PARTIAL_RECORD) : `${record}.${process.pid}.partial`);
    this.journal = stopped ?? new Journal(RUN_JOURNAL, this.path);
    if (this.journal.found) this.journal.open(request, request.id, options);
  }

  /** Notes files that the run reads. It is refused if it would write over one. */
  protect(inputs: readonly string[]): void {
    protectInputs(this.record ? [this.record] : [], inputs);
    this.reports?.protect(inputs);
  }

  /** Writes the first files, once the entrants are known to load. They take the place of any unfinished run that is not being resumed. */
  begin(): void {
    this.state = "beginning";
    if (this.options.resume === undefined) this.removeUnfinished();
    if (!this.journal.found) this.journal.open(this.request, this.request.id, this.options);
    if (this.partialRecord) appendWhole(this.partialRecord, "");
    this.state = "begun";
  }

  async finish(found: RunFindings<AnyReports>, run: RunInfo): Promise<void> {
    const { record, partialRecord, reports } = this;
    // It is a copy, so that a run that is killed just then can be resumed.
    const whole = record && partialRecord ? { [record]: { copyOf: partialRecord } } : {};
    if (reports)
      await reports.write(
        gameOf(this.request.game),
        { ...found, files: { ...whole, ...found.files } },
        run,
        this.options,
      );
    else writeAllAtomic(whole);
    this.removeUnfinished();
  }

  private removeUnfinished(): void {
    this.journal.remove();
    for (const file of [this.partialRecord, this.path && join(this.path, CHECKPOINT.file)])
      if (file) rmSync(file, { force: true });
  }

  /** After a failure, keeps what is worth resuming and leaves nothing otherwise. True if the run can be resumed. */
  abandon(wasStopped: boolean): boolean {
    const hasResults = this.journal.has("job") || existsSync(join(this.path ?? "", CHECKPOINT.file));
    const worthKeeping = this.state === "begun" && (wasStopped || hasResults);
    if (this.path && (this.options.resume !== undefined || worthKeeping)) return true;
    try {
      if (this.state !== "new") this.removeUnfinished();
      for (const folder of this.made) rmdirSync(folder);
    } catch {
      // The folder has other things in it. The first failure is the one to report.
    }
    return false;
  }
}
