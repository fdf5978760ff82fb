// Readies a pool thread for users' strategies. It guards against accidents, not against malice.
import { writeSync } from "node:fs";
import { parentPort, threadId } from "node:worker_threads";
import { Foul } from "../../contract/fault.js";
import { useHeartbeat } from "../../contract/heartbeat.js";
import { random } from "../../games/chance.js";
import { messageOf } from "../../input/errors.js";
import { retrying } from "../store/files.js";
import { type Answer, Mailbox, type WorkerMessage } from "./mailbox.js";

const mailbox = new Mailbox();

function post(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

/** Straight to descriptor 2: standard output is for results, and a busy worker never drains its own streams. */
function print(text: string | Uint8Array, ...rest: unknown[]): boolean {
  const bytes = Buffer.from(text);
  try {
    for (let sent = 0; sent < bytes.length; ) sent += retrying(() => writeSync(2, bytes, sent));
  } catch {
    // Nobody is reading standard error.
  }
  rest.find((argument) => typeof argument === "function")?.();
  return true;
}

export function enterSandbox(): void {
  process.stdout.write = print;
  process.stderr.write = print;
  process.exit = (status) => {
    throw new Foul(`called process.exit(${status ?? ""})`);
  };
  process.on("unhandledRejection", (reason) => print(`A strategy left a promise rejected: ${messageOf(reason)}\n`));
  Math.random = random;
  useHeartbeat(mailbox.heartbeat);
  post({ thread: threadId, shared: mailbox.shared });
}

/** Has the main thread put a question to this worker's copy of a program, and waits. */
export function askProgram(entrant: number, command: string, folder: string, question: string): Answer {
  post({ thread: threadId, entrant, command, folder, question });
  return mailbox.take();
}
