import { appendFileSync, copyFileSync, renameSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { InputError, RunError } from "../../input/errors.js";
import { causeOf } from "./files.js";

export const PARTIAL_RECORD = "record.partial";

/** A record being written. It grows in the run's folder, and appears under its own name only when it is whole. */
export class RecordFile {
  private readonly target: string;
  private readonly partial: string;

  /** `bytes` is how much of it the saved tallies account for; anything after that is played again. */
  constructor(target: string, folder: string | undefined, bytes: number) {
    this.target = target;
    this.partial = folder === undefined ? `${target}.${process.pid}.partial` : join(folder, PARTIAL_RECORD);
    this.append("");
    if (statSync(this.partial).size < bytes) {
      throw new InputError(`${this.partial} has been cut short, so the run cannot be resumed. Start it again.`);
    }
    truncateSync(this.partial, bytes);
  }

  /** Returns the number of bytes written. */
  append(lines: string): number {
    this.writing(() => appendFileSync(this.partial, lines));
    return Buffer.byteLength(lines);
  }

  /** Copied, not moved, so that a run killed at this very point can still be resumed. */
  publish(): void {
    const beside = `${this.target}.${process.pid}.tmp`;
    this.writing(() => {
      copyFileSync(this.partial, beside);
      renameSync(beside, this.target);
    });
  }

  discard(): void {
    rmSync(this.partial, { force: true });
  }

  private writing(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw new RunError(`Cannot write the record ${this.target}: ${causeOf(error)}.`);
    }
  }
}
