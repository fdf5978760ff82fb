import { rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { appendWhole, type Contents } from "./write.js";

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
    appendWhole(this.partial, lines);
    return Buffer.byteLength(lines);
  }

  /** The finished record, to be written with the reports. It is a copy, so that a run killed just then can be resumed. */
  get whole(): Record<string, Contents> {
    return { [this.target]: { copyOf: this.partial } };
  }

  discard(): void {
    rmSync(this.partial, { force: true });
  }
}
