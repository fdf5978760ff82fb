import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import type { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../base/errors.js";
import type { MessagePieces } from "../contract/array-protocol.js";
import { sleepSync } from "../files/files.js";
import { causeIn, STDERR_TAIL_LENGTH, streamAdvice } from "./complaint.js";
import { withRule } from "./confinement.js";
import type { Launch } from "./entrant.js";
import { MAX_ANSWER, MAX_QUESTIONS } from "./mailbox.js";
import { watchUsage } from "./usage.js";

/** How long a program gets to finish once its input is closed. */
export const EXIT_GRACE_MS = 300;
const TICK_MS = 50;
const GATHER_MS = 0.15;
/** What shells exit with when they cannot find or run a command. */
export const NOT_RUNNABLE = [126, 127, 9009];
/** Descriptor 3 closes when this process ends, even by `kill -9`. A watcher then kills the program's whole group. */
const WATCHER = "( (read _ <&3; kill -KILL 0) </dev/null >/dev/null 2>&1 & ); exec 3<&-; ";

/** Ends a process and all that it started. On Windows that needs the process to be alive still: its children are found through it. */
export function killTree(
  pid: number,
  alive: boolean,
  platform: string = process.platform,
  run: typeof spawnSync = spawnSync,
): void {
  try {
    if (platform !== "win32") process.kill(-pid, "SIGKILL");
    else if (alive) run("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  } catch {
    // The group has gone already.
  }
}

/** Writes a message in one call to the system. The pieces must not change until it resolves. */
export function writePieces(stream: Writable, pieces: MessagePieces): Promise<unknown> {
  stream.cork();
  const written = pieces.map((piece) => new Promise((resolve) => stream.write(piece, resolve)));
  stream.uncork();
  return Promise.all(written);
}

let isGathering = false;

/** To wake this thread for each line of a batch costs a quick program a tenth of its speed. So it sleeps a moment, once all other work is done. */
function letLinesGather(): void {
  if (isGathering) return;
  isGathering = true;
  setImmediate(() => {
    isGathering = false;
    sleepSync(GATHER_MS);
  });
}

const running = new Set<ProgramProcess>();

function killAll(): void {
  for (const one of running) one.kill();
}

/** One process of a program, in a process group of its own so that all that it starts can be ended with it. */
export class ProgramProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** The lines that it has written and that have not been taken, blank ones aside, and the start of the next. */
  lines: string[] = [];
  partialLine = "";
  /** The end of what it has written to standard error. */
  stderrTail = "";
  answered = 0;
  /** How it ended, once it has. */
  ending: { how: string; status: number | null } | undefined;
  /** The limit that it was ended for, if it is confined. */
  excess: string | undefined;
  private readonly confined: boolean | undefined;
  private onChange: () => void = () => {};
  private readonly closed: Promise<void>;

  /** `pipes` become its descriptors from 4 on. */
  constructor({ command, folder, env, confined }: Launch, chatter: (text: string) => void, pipes: number[] = []) {
    const posix = process.platform !== "win32";
    const child = spawn(posix ? WATCHER + command : command, {
      shell: true,
      cwd: folder,
      env,
      detached: posix,
      windowsHide: true,
      stdio: [...new Array(posix ? 4 : 3).fill("pipe"), ...pipes],
    }) as ChildProcessWithoutNullStreams;
    this.child = child;
    this.confined = confined;
    const onExcess = (reason: string): void => {
      this.excess ??= reason;
      this.kill();
    };
    if (confined && child.pid) child.once("exit", watchUsage(child.pid, onExcess));
    if (running.add(this).size === 1) process.once("exit", killAll);
    for (const stream of child.stdio) stream?.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const parts = (this.partialLine + text).split("\n");
      this.partialLine = parts.pop() as string;
      for (const part of parts) if (part.trim() !== "") this.lines.push(part.trim());
      if (this.flooded) child.stdout.destroy();
      this.onChange();
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderrTail = (this.stderrTail + text).slice(-STDERR_TAIL_LENGTH);
      chatter(text);
    });
    this.closed = new Promise((resolve) => {
      const end = (how: string, status: number | null): void => {
        this.ending ??= { how, status };
        if (running.delete(this) && running.size === 0) process.off("exit", killAll);
        this.onChange();
        resolve();
      };
      // Whatever it left behind would hold the pipes open, and "close" would never come.
      child.on("exit", () => this.kill());
      child.on("error", (error) => end(messageOf(error), NOT_RUNNABLE[0]));
      child.on("close", (status, signal) =>
        end(signal ? `was killed by ${signal}` : `exited with status ${status}`, status),
      );
    });
  }

  get flooded(): boolean {
    return this.partialLine.length > MAX_ANSWER || this.lines.length > 4 * MAX_QUESTIONS;
  }

  /** How it ended, and why if it said. */
  get exitText(): string {
    const [cause, advice] = [causeIn(this.stderrTail), streamAdvice(this.stderrTail)];
    const text = `${this.ending?.how}${cause && ` (${messageOf(cause)})`}${advice ? `. ${advice}` : ""}`;
    return this.confined ? withRule(text) : text;
  }

  /**
   * Sends a message, and waits until it has written `count` lines, has flooded or has ended. False if a
   * line takes too long. `onWait` is told how many milliseconds the next one has taken so far.
   */
  sendAndWait(
    message: MessagePieces,
    count: number,
    seconds: number,
    onWait?: (waited: number) => void,
  ): Promise<boolean> {
    return new Promise((resolve) => {
      let waited = 0;
      let heard = this.lines.length;
      // Counted in ticks, not by the clock, so that a suspended run does not blame the program on waking.
      const timer = setInterval(() => {
        waited = this.lines.length > heard ? 0 : waited + TICK_MS;
        heard = this.lines.length;
        onWait?.(waited);
        if (waited <= seconds * 1000) return;
        clearInterval(timer);
        resolve(false);
      }, TICK_MS);
      this.onChange = () => {
        if (this.lines.length < count && !this.flooded && !this.ending) {
          if (this.lines.length > 0) letLinesGather();
          return;
        }
        clearInterval(timer);
        resolve(true);
      };
      writePieces(this.child.stdin, message);
      this.onChange();
    });
  }

  kill(): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined && !this.ending) killTree(pid, exitCode === null && signalCode === null);
  }

  /** True if it ends within this time. */
  async endsWithin(milliseconds: number): Promise<boolean> {
    await Promise.race([this.closed, sleep(milliseconds, undefined, { ref: false })]);
    return this.ending !== undefined;
  }

  /** Closes its input, as the protocol says, and kills it if that is not enough. */
  async stop(grace: number): Promise<void> {
    this.child.stdin.end();
    if (await this.endsWithin(grace)) return;
    this.kill();
    if (await this.endsWithin(EXIT_GRACE_MS)) return;
    for (const stream of this.child.stdio) stream?.destroy();
  }
}
