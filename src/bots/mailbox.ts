import type { GameSpec } from "../games/game.js";

/** The longest line that an `exec:` program may answer with, in characters. */
export const MAX_ANSWER = 65536;
/** The most questions that a thread puts to a program at once. */
export const MAX_QUESTIONS = 64;

const KINDS = ["line", "batched", "fault", "late", "too-late", "missing", "stuck"] as const;

/**
 * How a question to a program ended. With a line, to it alone or `batched` with others; with a `fault` or `late`,
 * which forfeit the game; or in one of the three ways that end the run.
 */
export interface ProgramAnswer {
  kind: (typeof KINDS)[number];
  text: string;
}

/** Questions for a thread's copy of a program, one on each line. `singly` has them put one at a time, to a fresh process. */
export interface Questions {
  entrant: number;
  command: string;
  /** What the shell is given for it. */
  launch: string;
  folder: string;
  game: GameSpec;
  questions: string;
  singly: boolean;
}

/** That an entrant has read a file, or written one. */
export type FileReport = { entrant: number; path: string; writes: boolean };

/** What a worker posts to the main thread: that it has started, that an entrant has used a file, or questions for a program. */
export type WorkerMessage = { thread: number } & (
  | { shared: SharedArrayBuffer; heartbeat: Int32Array }
  | FileReport
  | Questions
);

const HEADER_BYTES = 4;

/**
 * The memory through which the main thread hands one worker a program's answers.
 * Programs are run by the main thread, which can always end them; the worker waits here for what they say.
 */
export class Mailbox {
  readonly shared: SharedArrayBuffer;
  /** The length of the answers, or 0 while there are none. */
  private readonly length: Int32Array;
  private readonly text: Buffer;

  /** Only the part of it that is written takes any memory. */
  constructor(shared: SharedArrayBuffer = new SharedArrayBuffer(HEADER_BYTES + MAX_QUESTIONS * (3 * MAX_ANSWER + 2))) {
    this.shared = shared;
    this.length = new Int32Array(shared, 0, 1);
    this.text = Buffer.from(shared, HEADER_BYTES);
  }

  put(answers: readonly ProgramAnswer[]): void {
    Atomics.store(
      this.length,
      0,
      this.text.write(answers.map(({ kind, text }) => KINDS.indexOf(kind) + text).join("\n")),
    );
    Atomics.notify(this.length, 0);
  }

  /** Blocks the worker until the answers are there. */
  take(): ProgramAnswer[] {
    while (Atomics.load(this.length, 0) === 0) Atomics.wait(this.length, 0, 0);
    const lines = this.text.toString("utf8", 0, Atomics.exchange(this.length, 0, 0)).split("\n");
    return lines.map((line) => ({ kind: KINDS[Number(line[0])], text: line.slice(1) }));
  }
}
