// Readies a pool thread for users' strategies. It guards against accidents, not against malice.

import { createRequire } from "node:module";
import { parentPort, threadId } from "node:worker_threads";
import { messageOf } from "../../base/errors.js";
import { activeEntrant, secondsAllowed, shareHeartbeat } from "../../base/heartbeat.js";
import { createOutputLimiter } from "../../bots/chatter.js";
import type { FileReport } from "../../bots/entrant.js";
import {
  Mailbox,
  type ProcessOrder,
  type ProgramAnswer,
  type Questions,
  type WorkerMessage,
} from "../../bots/mailbox.js";
import type { FileListener } from "../../bots/modules.js";
import { IllegalMove } from "../../contract/fault.js";
import { noteOutput } from "../../contract/memo-checks.js";
import { statOf } from "../../files/files.js";
import { writeAll } from "../../files/write.js";
import { random } from "../../games/strategy-random.js";
import { isObject } from "../../text/json.js";
import { bytesHeld } from "./memory.js";

export const mailbox = new Mailbox();
/** Set in a contest. */
let cutShort: ReturnType<typeof createOutputLimiter> | undefined;

function post(message: WorkerMessage): void {
  parentPort?.postMessage(message, "mailbox" in message ? [message.mailbox.port] : []);
}

/** Straight to descriptor 2: standard output is for results, and a busy worker never drains its own streams. */
function print(text: string | Uint8Array, ...rest: unknown[]): boolean {
  noteOutput();
  try {
    writeAll(2, cutShort?.(activeEntrant(), Buffer.from(text).toString()) ?? text);
  } catch {
    // Nobody is reading standard error.
  }
  rest.find((argument) => typeof argument === "function")?.();
  return true;
}

type AnyFunction = (...given: unknown[]) => unknown;

/** Replaces some functions of one of Node's modules. `around` gets the original and the arguments of each call. */
function intercept(module: string, names: string[], around: (call: AnyFunction, given: unknown[]) => unknown): void {
  const calls: Record<string, AnyFunction> = createRequire(import.meta.url)(module);
  for (const name of names) {
    const call = calls[name];
    calls[name] = (...given) => around(call, given);
  }
}

/** A thread cannot be stopped while it waits for a child process, so in a decision the child gets a time limit. */
function limitChildProcesses(): void {
  intercept("node:child_process", ["execSync", "execFileSync", "spawnSync"], (call, given) => {
    const seconds = secondsAllowed();
    if (seconds === undefined) return call(...given);
    const options = given.find(isObject) ?? {};
    const timeout = Math.min(Number(options.timeout) || Number.POSITIVE_INFINITY, Math.ceil(seconds * 1100 + 500));
    return call(...given.filter((part) => part !== options && part != null), {
      killSignal: "SIGKILL",
      ...options,
      timeout,
    });
  });
}

/** A strategy that logs its decisions to a file must be asked for each of them. */
function noteFileWrites(): void {
  intercept("node:fs", ["appendFileSync", "writeFileSync", "writeSync"], (call, given) => {
    noteOutput();
    return call(...given);
  });
}

export function prepareThread(): void {
  noteFileWrites();
  limitChildProcesses();
  process.stdout.write = print;
  process.stderr.write = print;
  process.exit = (status) => {
    throw new IllegalMove(`called process.exit(${status ?? ""})`);
  };
  process.on("unhandledRejection", (reason) => print(`A strategy left a promise rejected: ${messageOf(reason)}\n`));
  Math.random = random;
  post({ thread: threadId, mailbox: mailbox.address, heartbeat: shareHeartbeat(() => bytesHeld() / 2 ** 20) });
}

function reportUncaught(error: unknown): void {
  print(`A strategy threw outside a decision: ${messageOf(error)}\n`);
}

/** In a contest, what one entrant throws from a timer must not end the thread on which the others play. */
export function setContest(contest: boolean): void {
  if (contest === (cutShort !== undefined)) return;
  cutShort = contest ? createOutputLimiter() : undefined;
  process[contest ? "on" : "off"]("uncaughtException", reportUncaught);
}

/** Has the main thread put questions to this worker's copy of a program. Its reply comes to the `mailbox`. */
export function askProgram(questions: Questions | ProcessOrder): void {
  mailbox.expect(questions.entrant);
  post({ thread: threadId, ...questions });
}

/** Has the main thread start or end an entrant's process, and waits for that. */
export function orderProcess(entrant: number, pipes: number[]): ProgramAnswer | undefined {
  askProgram({ entrant, pipes });
  return mailbox.take(entrant).answers[0] as ProgramAnswer;
}

/**
 * Reports each file that an entrant uses, and again if it reads one that someone else has changed. A message goes at once, since the
 * entrant may hang next. The task's reply travels on another channel and may arrive first, so its `fileReports` get the report too.
 */
export function fileReporter(entrant: number, fileReports: FileReport[]): FileListener {
  const stamps = new Map<string, number | "written">();
  return (path, writes) => {
    const stamp = writes || stamps.get(path) === "written" ? "written" : (statOf(path)?.mtimeMs ?? 0);
    if (stamps.get(path) === stamp) return;
    stamps.set(path, stamp);
    post({ thread: threadId, entrant, path, writes });
    fileReports.push({ entrant, path, writes });
  };
}
