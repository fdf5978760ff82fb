import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, quote } from "../../input/errors.js";
import { type Answer, MAX_ANSWER } from "../pool/mailbox.js";

/** How long a program gets to finish once its input is closed. */
const GRACE_MS = 300;
/** How much of a program's standard error is passed on. */
const MOST_CHATTER = 4 * 2 ** 20;
/** What shells exit with when they cannot find or run a command. */
const NOT_RUNNABLE = [126, 127, 9009];

const running = new Set<Copy>();
process.once("exit", () => {
  for (const copy of running) copy.kill();
});

/** One process of a program, in a process group of its own so that all that it starts can be ended with it. */
class Copy {
  readonly child: ChildProcessWithoutNullStreams;
  readonly closed: Promise<void>;
  output = "";
  lastComplaint = "";
  answered = 0;
  /** How it ended, once it has. */
  ending: { how: string; status: number | null } | undefined;
  onChange: () => void = () => {};

  constructor(command: string, folder: string, chatter: (text: string) => void) {
    const child = spawn(command, {
      shell: true,
      cwd: folder,
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.child = child;
    running.add(this);
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.output += text;
      if (this.output.length > MAX_ANSWER) child.stdout.destroy();
      this.onChange();
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.lastComplaint = text.trim().split("\n").at(-1) || this.lastComplaint;
      chatter(text);
    });
    this.closed = new Promise((resolve) => {
      const end = (how: string, status: number | null): void => {
        this.ending ??= { how, status };
        running.delete(this);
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

  kill(): void {
    const { pid } = this.child;
    if (pid === undefined || this.ending) return;
    try {
      if (process.platform === "win32") execFile("taskkill", ["/pid", String(pid), "/t", "/f"], () => {});
      else process.kill(-pid, "SIGKILL");
    } catch {
      // The group has gone already.
    }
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
    if (await this.endsWithin(GRACE_MS)) return;
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }
}

/** An `exec:` program as one worker sees it. After a fault that may have left it out of step, it is started afresh. */
export class Program {
  private readonly command: string;
  private readonly folder: string;
  private readonly timeout: number;
  private copy: Copy | undefined;
  private started = 0;
  private chattered = 0;
  private stopped = false;

  constructor(command: string, folder: string, timeout: number) {
    this.command = command;
    this.folder = folder;
    this.timeout = timeout;
  }

  private start(): Copy {
    // A program that dies in every game would bury the report under its stack traces.
    const quiet = ++this.started > 3;
    this.copy = new Copy(this.command, this.folder, (text) => {
      this.chattered += text.length;
      if (!quiet && this.chattered <= MOST_CHATTER) process.stderr.write(text);
    });
    return this.copy;
  }

  async ask(question: string): Promise<Answer> {
    if (this.stopped) return { kind: "stuck", text: "was stopped" };
    const copy = this.copy ?? this.start();
    const unasked = copy.output.trim() !== "";
    const inTime = unasked || (await this.hear(copy, question));
    const end = copy.output.indexOf("\n");
    const line = copy.output
      .slice(0, end)
      .replace(/^\uFEFF/, "")
      .trim();
    const more = unasked || copy.output.slice(end + 1).trim() !== "";
    if (inTime && end >= 0 && end < MAX_ANSWER / 4 && !more && /^\{.*\}$/.test(line)) {
      copy.output = "";
      copy.answered++;
      return { kind: "line", text: line };
    }
    const answer = inTime ? await this.explain(copy, line, more) : await this.explainSilence(copy);
    await this.copy?.stop(0);
    this.copy = undefined;
    return answer;
  }

  /** Sends a question, and waits for a line, a flood or the program's end. False if time runs out first. */
  private hear(copy: Copy, question: string): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.timeout * 1000, false);
      copy.onChange = () => {
        if (copy.output.length <= MAX_ANSWER) copy.output = copy.output.trimStart();
        if (!copy.output.includes("\n") && copy.output.length <= MAX_ANSWER && !copy.ending) return;
        clearTimeout(timer);
        resolve(true);
      };
      copy.child.stdin.write(`${question}\n`);
      copy.onChange();
    });
  }

  private async explain(copy: Copy, line: string, more: boolean): Promise<Answer> {
    const { output, ending, answered, lastComplaint } = copy;
    const fault = (text: string): Answer => ({ kind: "fault", text });
    if (output.length >= MAX_ANSWER / 4 || output.split("\n").length > 20) {
      return fault("flooded its output. Answer each question with one short line, and log to standard error");
    }
    if (output.includes("\n")) {
      return more && line.startsWith("{")
        ? fault("flooded its output with more than one line for a question. Log to standard error")
        : fault(`answered nonsense: ${quote(line)} is not a JSON object. Log to standard error`);
    }
    const death = `${ending?.how}${lastComplaint && ` (${messageOf(lastComplaint)})`}`;
    if (answered === 0 && this.started === 1 && !this.stopped) {
      if (NOT_RUNNABLE.includes(ending?.status ?? 0))
        return { kind: "missing", text: `does not exist or cannot be run: it ${death}` };
      // If it dies unasked too, no position is to blame.
      this.copy = new Copy(this.command, this.folder, () => {});
      if (await this.copy.endsWithin(1500)) return { kind: "missing", text: `died at start-up: it ${death}` };
    }
    return fault(`died: it ${death}`);
  }

  /** A program that has its answer in a buffer gives it up when its input closes. One that hangs does not. */
  private async explainSilence(copy: Copy): Promise<Answer> {
    const unended = copy.output !== "";
    await copy.stop(GRACE_MS * 2);
    const silence = `gave no answer within ${this.timeout} s`;
    if (unended)
      return {
        kind: "stuck",
        text: `${silence}: it wrote ${quote(copy.output)} but no newline. End each answer with one`,
      };
    if (copy.output.trim() === "")
      return { kind: "stuck", text: `${silence}: it hangs. Fix it, or allow it more time` };
    return {
      kind: "stuck",
      text: `${silence}, but did once its input was closed: it does not flush. Flush after each line (in Python, print(…, flush=True))`,
    };
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.copy?.stop(GRACE_MS);
  }
}
