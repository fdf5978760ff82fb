import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { FrameArrays, FrameSubject } from "../contract/array-protocol.js";
import type { FileReport } from "./entrant.js";

/** The longest line that an `exec:` program may answer with, in characters. */
export const MAX_ANSWER = 65536;
/** The most lines that a program is sent before it has answered, and the most rows in a frame. */
export const MAX_QUESTIONS = 128;
export const MAX_ROWS = 1024;

/**
 * How a question to a program ended. With a line, to it alone or `batched` with others; with a `fault` or `late`,
 * which forfeit the game; or in one of the other ways, which end the run.
 */
export interface ProgramAnswer {
  kind: "line" | "batched" | "fault" | "late" | "too-late" | "missing" | "stuck" | "broken" | "excess";
  text: string;
}

export type FrameRows = { subject: FrameSubject; arrays: FrameArrays; count: number };
/** Questions for a thread's copy of a program: lines of JSON, or rows. `singly` has lines put one at a time, to a fresh process. */
export type Questions = { entrant: number } & ({ lines: string; singly: boolean } | { rows: FrameRows });
/** Asks the main thread to start a confined strategy file on these `pipes`. With none, it is to end the entrant's process and say how it ended. */
export type ProcessOrder = { entrant: number; pipes: number[] };
/** A number is a row's action. `seconds` is the time that the program took. */
export type ProgramReply = { entrant: number; answers: (ProgramAnswer | number)[]; seconds: number };

/** Where the main thread puts replies for one worker, and a count of them, on which the worker can wait. */
export type MailboxAddress = { port: MessagePort; delivered: Int32Array };

/** What a worker posts to the main thread: that it has started, that an entrant has used a file, or something for a program. */
export type WorkerMessage = { thread: number } & (
  | { mailbox: MailboxAddress; heartbeat: Int32Array }
  | FileReport
  | Questions
  | ProcessOrder
);

export function deliver({ port, delivered }: MailboxAddress, reply: ProgramReply): void {
  port.postMessage(reply);
  Atomics.add(delivered, 0, 1);
  Atomics.notify(delivered, 0);
}

/** Programs are run by the main thread, which can always end them. A worker waits here for what they say. */
export class Mailbox {
  private readonly channel = new MessageChannel();
  readonly address: MailboxAddress = { port: this.channel.port2, delivered: new Int32Array(new SharedArrayBuffer(4)) };
  /** For each entrant that has been asked, its reply once that has come. */
  private readonly replies = new Map<number, ProgramReply | undefined>();

  /** To be called before an entrant is asked. A task that failed may have left its last reply unread. */
  expect(entrant: number): void {
    if (this.replies.has(entrant)) this.take(entrant);
    this.replies.set(entrant, undefined);
  }

  /** Blocks the worker until the entrant's reply is there. */
  take(entrant: number): ProgramReply {
    let reply = this.replies.get(entrant);
    for (; !reply; reply = this.replies.get(entrant)) {
      const seen = Atomics.load(this.address.delivered, 0);
      const next: ProgramReply | undefined = receiveMessageOnPort(this.channel.port1)?.message;
      if (next) this.replies.set(next.entrant, next);
      else Atomics.wait(this.address.delivered, 0, seen);
    }
    this.replies.delete(entrant);
    return reply;
  }
}
