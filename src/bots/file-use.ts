import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { readIfThere, statOf } from "../files/files.js";
import { packageFile } from "../files/package-files.js";
import { appendWhole } from "../files/write.js";
import { confinedCommand } from "./confinement.js";
import { type Entrant, fileOf, type Launch } from "./entrant.js";
import { EntrySnapshot, MAX_FILES } from "./entry-files.js";
import { hashSeed } from "./installations.js";

const LOG_VARIABLE = "CADDIE_FILE_LOG";

/**
 * The files that one entrant has really used. A strategy file's thread reports them. A program appends them to a log, a line
 * each, with `r` or `w` before the path: Python does so through `python/sitecustomize.py`, and so does `caddie engine`.
 */
export class FileUse {
  /** False for a program that has reported nothing, so that it may have read anything. */
  complete = true;
  readonly read = new Set<string>();
  readonly written = new Set<string>();
  /** Goes up whenever the entrant is loaded or started, or opens a file that is new or has changed. */
  loads = 0;
  /** The copy of its files that it runs on, if it is confined. */
  snapshot: EntrySnapshot | undefined;
  private log: string | undefined;
  private outerLog: string | undefined;
  private linesTaken = 0;

  note(path: string, writes: boolean): void {
    this.loads++;
    if (this.outerLog) appendWhole(this.outerLog, `${writes ? "w" : "r"}${path}\n`);
    // Devices, and what the system says about itself, change all the time.
    const skipped = /^\/(?:dev|proc|sys)\//.test(path) || statOf(path)?.isFile() === false;
    if (!skipped && this.read.size < MAX_FILES) (writes ? this.written : this.read).add(path);
  }

  /** How to start the entrant's process, so that its files are known. */
  launch(entrant: Entrant): Launch {
    const { target, launch: command = target, folder, access } = entrant;
    this.loads++;
    if (access === "confined") {
      this.snapshot ??= new EntrySnapshot(fileOf(entrant) as string);
      return {
        command: confinedCommand(entrant, this.snapshot.folder),
        folder,
        env: { PATH: process.env.PATH },
        confined: true,
      };
    }
    this.log ??= join(tmpdir(), `caddie-files-${randomUUID()}`);
    const PYTHONPATH = [packageFile("dist/python"), process.env.PYTHONPATH].filter(Boolean).join(delimiter);
    return {
      command,
      folder,
      env: { ...process.env, PYTHONPATH, PYTHONHASHSEED: hashSeed(), [LOG_VARIABLE]: this.log },
    };
  }

  /** Takes in what a program has logged. */
  refresh(): this {
    if (this.log === undefined) return this;
    const lines = readIfThere(this.log)?.toString().split("\n").slice(0, -1) ?? [];
    this.complete = lines.length > 0;
    for (const line of lines.slice(this.linesTaken).filter(Boolean)) this.note(line.slice(1), line[0] === "w");
    this.linesTaken = lines.length;
    return this;
  }

  /** If this process is itself another run's program, passes on to that run each file that is noted from now on. */
  passOn(): void {
    this.outerLog = process.env[LOG_VARIABLE];
    // The empty line says that the list of files can be relied on.
    if (this.outerLog) appendWhole(this.outerLog, "\n");
  }

  close(): void {
    this.refresh();
    if (this.log) rmSync(this.log, { force: true });
    this.log = undefined;
    this.snapshot?.remove();
  }
}
