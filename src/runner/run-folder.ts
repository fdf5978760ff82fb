import { existsSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../input/errors.js";
import { absolute, claimFiles } from "./files.js";
import { PARTIAL_RECORD, RecordFile } from "./record-file.js";
import { newReportFolder, outFolder } from "./report-folder.js";
import { SAVED_RUN, type SavedRun, saveRun } from "./saved-run.js";

export interface FolderOptions {
  /** The folder for the reports. Without it nothing is written, and the run cannot be resumed. */
  out?: string;
  force?: boolean;
  /** The folder of a stopped run, to finish. */
  resume?: string;
  /** @internal Without `out`, where to make a new folder. */
  outUnder?: string;
}

/** A run's place on disk while it lasts: the saved tallies and the growing record. A run may have no folder. */
export class RunFolder {
  readonly path: string | undefined;
  record: RecordFile | undefined;
  private readonly run: SavedRun<unknown>;
  private readonly made: boolean;
  private readonly resumed: boolean;
  /** How many chunks the last save accounts for. Undefined until the run has begun. */
  private savedChunks: number | undefined;

  /** Checks, before any work is done, that `files` and the record can be written and replace nothing unasked. */
  constructor(run: SavedRun<unknown>, files: readonly string[], options: FolderOptions) {
    const { out, force, resume, outUnder } = options;
    const { record, command } = run.request;
    const named = resume ?? out;
    const path = named === undefined ? undefined : outFolder(named);
    this.run = run;
    this.resumed = resume !== undefined;
    this.made = path === undefined || !existsSync(path);
    if (path && ["", ...files, SAVED_RUN, PARTIAL_RECORD].some((name) => absolute(join(path, name)) === record)) {
      throw new InputError(`--record ${record} is the run's folder, or one of its own files. Choose another name.`);
    }
    if (record) claimFiles(dirname(record), [basename(record)], force);
    if (path && !this.resumed && !force && existsSync(join(path, SAVED_RUN))) {
      throw new InputError(
        `${path} holds an unfinished run. Finish it with --resume in place of --out, or add --force to overwrite it.`,
      );
    }
    if (path) claimFiles(path, files, force || this.resumed);
    this.path = path ?? (outUnder && newReportFolder(outUnder, command));
  }

  /** From here on the run can be resumed. */
  begin(): void {
    const { request, state } = this.run;
    this.record = request.record ? new RecordFile(request.record, this.path, state.recordBytes) : undefined;
    this.save();
  }

  /** Saves the tallies, if there are new ones. */
  save(): void {
    const { nextChunk } = this.run.state;
    if (this.path && nextChunk !== this.savedChunks) saveRun(this.path, this.run);
    this.savedChunks = nextChunk;
  }

  /** Removes what only an unfinished run needs. */
  tidy(): void {
    if (this.path && this.savedChunks !== undefined) rmSync(join(this.path, SAVED_RUN), { force: true });
    this.record?.discard();
  }

  /** After a failure, keeps what is worth resuming and leaves nothing otherwise. True if the run can be resumed. */
  abandon(interrupted: boolean): boolean {
    const begun = this.savedChunks !== undefined;
    const resumable =
      this.path !== undefined && (this.resumed || (begun && (interrupted || this.run.state.nextChunk > 0)));
    try {
      if (!resumable) this.tidy();
      if (!resumable && this.path && this.made) rmdirSync(this.path);
      if (resumable && begun) this.save();
    } catch {
      // The last save stands, or the folder has other things in it. The first failure is the one to report.
    }
    return resumable;
  }
}
