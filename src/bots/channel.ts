import { execFileSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeAll } from "../files/write.js";

/** A message's length, padded so that what follows is aligned for any number. */
const HEAD = 8;

/** Two pipes to another process, for messages that a thread waits for without its event loop. */
export class Channel {
  /** The descriptors that it reads from and writes to. */
  readonly ends: number[];
  private readonly buffer = Buffer.alloc(1 << 18);
  /** Where a message of the usual size is put together, and where it arrives. */
  readonly body: Uint8Array = this.buffer.subarray(HEAD);

  constructor(ends: number[]) {
    this.ends = ends;
  }

  /** Both sides of a new channel. Node's own pipes do not block, so these are FIFOs, which are unlinked once they are open. */
  static pair(): [Channel, Channel] {
    const folder = mkdtempSync(join(tmpdir(), "caddie-pipes-"));
    try {
      execFileSync("mkfifo", ["out", "back"], { cwd: folder });
      const [out, back] = ["out", "back"].map((name) => {
        // To open one end would wait for the other, unless both are open already.
        const [both, ...ends] = ["r+", "r", "w"].map((mode) => openSync(join(folder, name), mode));
        closeSync(both);
        return ends;
      });
      return [new Channel([back[0], out[1]]), new Channel([out[0], back[1]])];
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  /** Sends a message, or so many bytes of `body`. */
  send(message: Uint8Array | number): void {
    const bytes =
      typeof message === "number"
        ? this.buffer.subarray(0, HEAD + message)
        : Buffer.concat([new Uint8Array(HEAD), message]);
    bytes.writeUInt32LE(bytes.length - HEAD);
    writeAll(this.ends[1], bytes);
  }

  /** The next message, which lasts until another is read. Nothing if the other side has closed, or sends more than `most` bytes. */
  receive(most = Number.POSITIVE_INFINITY): Buffer | undefined {
    let [buffer, got, length] = [this.buffer, 0, 0];
    while (got < HEAD + length) {
      const more = readSync(this.ends[0], buffer, got, buffer.length - got, null);
      got += more;
      length = got < HEAD ? 0 : buffer.readUInt32LE();
      if (more === 0 || length > most) return undefined;
      if (HEAD + length > buffer.length) buffer = Buffer.concat([buffer], HEAD + length);
    }
    return buffer.subarray(HEAD, HEAD + length);
  }

  close(): void {
    for (const end of this.ends.splice(0)) closeSync(end);
  }
}
