import { existsSync, rmdirSync, rmSync, statSync, truncateSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, option, words } from "../../base/errors.js";
import type { ProgressOptions } from "../../base/progress.js";
import type { RunInfo } from "../../report/rows.js";
import type { RunOptions } from "../../runs/request.js";
import { claimFiles, protectCode, protectInputs } from "./claim.js";
import { absolute } from "./files.js";
import { type Files, newReportFolder, outFolder, writeReports } from "./report-folder.js";
import { formatFor, RUN_FORMATS, type RunFormat, type SavedRun } from "./saved-run.js";
import { appendWhole, writeTogether, writeWhole } from "./write.js";

type FolderOptions = Pick<RunOptions, "out" | "force" | "resume"> & {
  outUnder?: string;
  recordOption?: string;
  inputs: readonly string[];
};

const PARTIAL_RECORD = "record.partial";

/** A run's place on disk while it lasts: its saved state and its growing record. A run may have no folder. */
export class RunFolder<Settings> {
  readonly path: string | undefined;
  /** Where the record grows, once the run has begun. It appears under its own name only when it is whole. */
  private partial: string | undefined;
  readonly run: SavedRun<Settings>;
  private readonly format: RunFormat;
  /** The folders that it may come to make, from its own outward. */
  private readonly made: string[] = [];
  /** All that it will write: files in its folder, and the record. */
  private readonly outputs: string[];
  private readonly inputs: string[] = [];
  private readonly resumed: boolean;
  /** When the run would have begun, had it never stopped. */
  private readonly begunAt: number;
  /** How many chunks the last save accounts for. Undefined until the run has begun. */
  private savedChunks: number | undefined;

  /** Checks, before any work is done, that `files` and the record can be written and replace nothing unasked. */
  constructor(run: SavedRun<Settings>, files: readonly string[], options: FolderOptions, started: number) {
    const { out, force, resume, outUnder, recordOption = "record" } = options;
    const { record, command } = run.request;
    const named = resume ?? out;
    const path = named === undefined ? undefined : outFolder(named);
    this.run = run;
    this.format = formatFor(command);
    this.resumed = resume !== undefined;
    this.begunAt = started - run.state.seconds * 1000;
    const own = ["", ...files, this.format.file, PARTIAL_RECORD];
    if (path && own.some((name) => absolute(join(path, name)) === record)) {
      throw new InputError(
        words`${option(recordOption, record)} is the run's folder, or one of its own files. Choose another name.`,
      );
    }
    this.outputs = [
      ...(path ? own.slice(1).map((name) => absolute(join(path, name))) : []),
      ...(record ? [record] : []),
    ];
    this.protect(options.inputs);
    if (record) protectCode(record);
    if (record) claimFiles(dirname(record), [basename(record)], force);
    for (let folder = path ?? outUnder; folder && !existsSync(folder); folder = dirname(folder)) this.made.push(folder);
    if (path && !this.resumed && !force && RUN_FORMATS.some(({ file }) => existsSync(join(path, file)))) {
      throw new InputError(
        words`${path} holds an unfinished run. Finish it with ${option("resume")} in place of ${option("out")}, or add ${option("force")} to overwrite it.`,
      );
    }
    if (path) claimFiles(path, files, force || this.resumed);
    this.path = path ?? (outUnder && newReportFolder(outUnder, command));
    if (this.path && !path) this.made.unshift(this.path);
  }

  /** Notes files that the run reads. It is refused if it would write over one, and it never removes one. */
  protect(inputs: readonly string[]): void {
    this.inputs.push(...inputs);
    protectInputs(this.outputs, inputs);
  }

  /** Returns the number of bytes written. */
  readonly appendRecord = (lines: string): number => {
    if (this.partial) appendWhole(this.partial, lines);
    return Buffer.byteLength(lines);
  };

  /** Keeps as much of the record as the saved tallies account for. Anything after that is played again. */
  private openRecord(record: string, bytes: number): void {
    const partial = this.path === undefined ? `${record}.${process.pid}.partial` : join(this.path, PARTIAL_RECORD);
    appendWhole(partial, "");
    if (statSync(partial).size < bytes)
      throw new InputError(`${partial} has been cut short, so the run cannot be resumed. Start it again.`);
    truncateSync(partial, bytes);
    this.partial = partial;
  }

  readClock(): void {
    this.run.state.seconds = (performance.now() - this.begunAt) / 1000;
  }

  /** Saves the run, and goes on doing so while it is played. A save that fails ends the work. */
  async savingDuring(work: { fail(error: Error): void }, play: () => Promise<void>): Promise<void> {
    const { request, state } = this.run;
    if (request.record) this.openRecord(request.record, state.recordBytes);
    this.save();
    const timer = setInterval(() => {
      try {
        this.save();
      } catch (error) {
        work.fail(error as Error);
      }
    }, this.format.saveEveryMs);
    await play().finally(() => clearInterval(timer));
  }

  private save(): void {
    const { nextChunk } = this.run.state;
    this.readClock();
    if (this.path && nextChunk !== this.savedChunks)
      writeWhole(
        join(this.path, this.format.file),
        this.format.encode(this.run as SavedRun<never>),
        this.format.saveEveryMs > 1000,
      );
    this.savedChunks = nextChunk;
  }

  /** Writes the finished run's files, and removes what only an unfinished one needs. */
  publish(run: RunInfo, files: Files, work: ProgressOptions, through?: (lines: string) => string): void {
    const { record } = this.run.request;
    // It is a copy, so that a run that is killed just then can be resumed.
    const whole = record && this.partial ? { [record]: { copyOf: this.partial, through } } : {};
    if (this.path) writeReports(this.path, run, { ...whole, ...files }, { ...work, inputs: this.inputs });
    else writeTogether(whole);
    this.tidy();
  }

  private tidy(): void {
    if (this.path && this.savedChunks !== undefined)
      for (const { file } of RUN_FORMATS) rmSync(join(this.path, file), { force: true });
    if (this.partial) rmSync(this.partial, { force: true });
  }

  /** After a failure, keeps what is worth resuming and leaves nothing otherwise. True if the run can be resumed. */
  abandon(badInput: boolean): boolean {
    const begun = this.savedChunks !== undefined;
    const resumable =
      this.path !== undefined && (this.resumed || (begun && (!badInput || this.run.state.nextChunk > 0)));
    try {
      if (!resumable) this.tidy();
      if (!resumable) for (const folder of this.made) rmdirSync(folder);
      if (resumable && begun) this.save();
    } catch {
      // The last save stands, or the folder has other things in it. The first failure is the one to report.
    }
    return resumable;
  }
}
