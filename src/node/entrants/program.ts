import { messageOf, quote } from "../../input/errors.js";
import { type Answer, MAX_ANSWER } from "../pool/mailbox.js";
import type { Work } from "../work.js";
import { EXIT_GRACE_MS, NOT_RUNNABLE, ProgramProcess } from "./process.js";

/** How much of a program's standard error is passed on. */
const MOST_CHATTER = 4 * 2 ** 20;
const TICK_MS = 50;
const SILENCE_NOTE_MS = 3000;
const FLUSH = "Flush after each line (in Python, print(…, flush=True))";

export interface Supervision extends Pick<Work, "timeout" | "startup" | "onNote"> {
  /** Counts an answer that did not come in time, and says whether that must end the run. */
  timedOut(): boolean;
}

/** An `exec:` program as one worker sees it. After a fault that may have left it out of step, it is started afresh. */
export class Program {
  private readonly command: string;
  private readonly folder: string;
  private readonly rules: Supervision;
  private copy: ProgramProcess | undefined;
  private started = 0;
  private chattered = 0;
  private stopped = false;

  constructor(command: string, folder: string, rules: Supervision) {
    this.command = command;
    this.folder = folder;
    this.rules = rules;
  }

  private start(): ProgramProcess {
    // A program that dies in every game would bury the report under its stack traces.
    const quiet = ++this.started > 3;
    this.copy = new ProgramProcess(this.command, this.folder, (text) => {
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
  private hear(copy: ProgramProcess, question: string): Promise<boolean> {
    return new Promise((resolve) => {
      const { timeout, startup, onNote } = this.rules;
      let waited = 0;
      // Counted in ticks, not by the clock, so that a suspended run does not blame the program on waking.
      const timer = setInterval(() => {
        waited += TICK_MS;
        if (copy.answered === 0 && waited === SILENCE_NOTE_MS)
          onNote?.(
            `exec:${this.command} has not answered yet. If it is not still loading, it may not flush its output. ${FLUSH}.`,
          );
        if (waited <= (copy.answered === 0 ? startup : timeout) * 1000) return;
        clearInterval(timer);
        resolve(false);
      }, TICK_MS);
      copy.onChange = () => {
        if (copy.output.length <= MAX_ANSWER) copy.output = copy.output.trimStart();
        if (!copy.output.includes("\n") && copy.output.length <= MAX_ANSWER && !copy.ending) return;
        clearInterval(timer);
        resolve(true);
      };
      copy.child.stdin.write(`${question}\n`);
      copy.onChange();
    });
  }

  private async explain(copy: ProgramProcess, line: string, more: boolean): Promise<Answer> {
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
      this.copy = new ProgramProcess(this.command, this.folder, () => {});
      if (await this.copy.endsWithin(1500)) return { kind: "missing", text: `died at start-up: it ${death}` };
    }
    return fault(`died: it ${death}`);
  }

  /** A program that has its answer in a buffer gives it up when its input closes. One that hangs does not. */
  private async explainSilence(copy: ProgramProcess): Promise<Answer> {
    if (copy.answered > 0 || this.started > 1) return { kind: this.rules.timedOut() ? "too-late" : "late", text: "" };
    const unended = copy.output !== "";
    await copy.stop(EXIT_GRACE_MS * 2);
    const silence = `gave no first answer within ${this.rules.startup} s`;
    if (unended)
      return {
        kind: "stuck",
        text: `${silence}: it wrote ${quote(copy.output)} but no newline. End each answer with one`,
      };
    if (copy.output.trim() === "")
      return { kind: "stuck", text: `${silence}: it hangs. Fix it, or allow it a longer startup` };
    return {
      kind: "stuck",
      text: `${silence}, but did once its input was closed: it does not flush. ${FLUSH}`,
    };
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.copy?.stop(EXIT_GRACE_MS);
  }
}
