import { HEARTBEAT_WORDS } from "../../contract/heartbeat.js";

/** The longest line that an `exec:` program may answer with, in bytes. */
export const MAX_ANSWER = 65536;

/** How a question to a program ended: with a line, with a fault that forfeits the game, or with the end of the run. */
export interface Answer {
  kind: "line" | "fault" | "missing" | "stuck" | "late" | "too-late";
  text: string;
}

/** What a worker posts to the main thread. */
export type WorkerMessage =
  | { thread: number; shared: SharedArrayBuffer }
  | { thread: number; entrant: number; command: string; folder: string; question: string };

const KINDS: readonly Answer["kind"][] = ["line", "fault", "missing", "stuck", "late", "too-late"];
const HEADER_BYTES = 128;

/**
 * The memory that one worker shares with the main thread: its heartbeat, and a slot for a program's answer.
 * Programs are run by the main thread, which can always end them; the worker waits here for what they say.
 */
export class Mailbox {
  readonly shared: SharedArrayBuffer;
  readonly heartbeat: Int32Array;
  /** The answer's kind, from 1, or 0 while there is none; then its length. */
  private readonly header: Int32Array;
  private readonly text: Buffer;

  constructor(shared: SharedArrayBuffer = new SharedArrayBuffer(HEADER_BYTES + MAX_ANSWER)) {
    this.shared = shared;
    this.heartbeat = new Int32Array(shared, 64, HEARTBEAT_WORDS);
    this.header = new Int32Array(shared, 0, 2);
    this.text = Buffer.from(shared, HEADER_BYTES);
  }

  put({ kind, text }: Answer): void {
    this.header[1] = this.text.write(text);
    Atomics.store(this.header, 0, KINDS.indexOf(kind) + 1);
    Atomics.notify(this.header, 0);
  }

  /** Blocks the worker until an answer is there. */
  take(): Answer {
    while (Atomics.load(this.header, 0) === 0) Atomics.wait(this.header, 0, 0);
    return {
      kind: KINDS[Atomics.exchange(this.header, 0, 0) - 1],
      text: this.text.toString("utf8", 0, this.header[1]),
    };
  }
}
