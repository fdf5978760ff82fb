import { quote } from "../base/errors.js";
import type { ProgressOptions } from "../base/progress.js";
import type { MessagePieces } from "../contract/array-protocol.js";
import { protocolOf } from "../contract/exec-protocol.js";
import { type GameSpec, gameOf } from "../games/game.js";
import { streamAdvice } from "./complaint.js";
import { type Entrant, type Launch, runsEngine } from "./entrant.js";
import { MAX_ANSWER, type ProgramAnswer } from "./mailbox.js";
import { EXIT_GRACE_MS, NOT_RUNNABLE, ProgramProcess } from "./process.js";

/** How much of a program's standard error is passed on. */
const MAX_STDERR_LENGTH = 4 * 2 ** 20;
const SILENCE_NOTE_MS = 3000;
const FLUSH = "Flush after each line (in Python, print(…, flush=True))";
/** The exit status with which a program refuses its arguments or options, as `caddie engine` does. */
const BAD_USAGE = 2;

export interface ProgramOptions extends ProgressOptions {
  timeout: number;
  startup: number;
  launch(): Launch;
  /** Counts an answer that did not come in time, and says whether that must end the run. */
  timedOut(): boolean;
  /** Passes on what it writes to standard error. */
  onChatter(text: string): void;
}

export const isAnswer = (line: string): boolean =>
  line.length <= MAX_ANSWER && line.startsWith("{") && line.endsWith("}");
/** What an answer asks for, if it is such a request. */
export const needIn = (line: string): string | undefined => /"need"\s*:\s*"(endings|arrays)"/.exec(line)?.[1];

/** An `exec:` program as one worker sees it. After a fault that may have left it out of step, it is started afresh. */
export class Program {
  private readonly entrant: Entrant;
  private readonly game: GameSpec;
  protected readonly options: ProgramOptions;
  protected process: ProgramProcess | undefined;
  private started = 0;
  private chattered = 0;
  private stopped = false;
  /** The limit that one of its processes has been ended for. It is not started again. */
  private excess: string | undefined;

  constructor(entrant: Entrant, game: GameSpec, options: ProgramOptions) {
    this.entrant = entrant;
    this.game = game;
    this.options = options;
  }

  /** Passes on a note, in words that follow the program's name. */
  protected note(text: string): void {
    this.options.onNote?.(`exec:${this.entrant.target} ${text}`);
  }

  private spawn(chatter: (text: string) => void, pipes?: number[]): ProgramProcess {
    this.process = new ProgramProcess(this.options.launch(), chatter, pipes);
    return this.process;
  }

  /** With `pipes`, it is a confined strategy file, and a worker asks it directly. */
  start(pipes?: number[]): ProgramProcess {
    // A program that dies in every game would bury the report under its stack traces.
    const quiet = ++this.started > 3;
    return this.spawn((text) => {
      this.chattered += text.length;
      if (quiet || this.chattered > MAX_STDERR_LENGTH) return;
      this.options.onChatter(text);
      const advice = streamAdvice(text);
      if (advice) this.options.onNote?.(`exec:${this.entrant.target}: ${advice}.`);
    }, pipes);
  }

  async discard(): Promise<void> {
    await this.process?.stop(0);
    this.excess ??= this.process?.excess;
    this.process = undefined;
  }

  /** Asks one JSON question, and again with the endings if the program wants those. */
  protected async ask(question: string): Promise<ProgramAnswer> {
    const answer = await this.exchange([`${question}\n`], true);
    if (needIn(answer.text) !== "endings") return answer;
    return this.exchange([`${question.slice(0, -1)},"endings":${protocolOf(gameOf(this.game)).endings()}}\n`], true);
  }

  /** Sends a line or a frame, and waits for one line. Lateness counts against the program only if it is over `oneDecision`. */
  protected async exchange(message: MessagePieces, oneDecision: boolean): Promise<ProgramAnswer> {
    if (this.stopped) return { kind: "stuck", text: "was stopped" };
    if (this.excess) return { kind: "excess", text: this.excess };
    const running = this.process ?? this.start();
    const { timeout, startup } = this.options;
    const unasked = running.lines.length > 0;
    const noteSilence = (waited: number): void => {
      // An engine that is silent is solving its card.
      if (running.answered > 0 || waited !== SILENCE_NOTE_MS || runsEngine(this.entrant)) return;
      const isLine = message.length === 1;
      const cause = isLine ? `may not flush its output. ${FLUSH}` : "hangs";
      this.note(`has not answered yet. If it is not still loading, it ${cause}.`);
    };
    const inTime =
      unasked || (await running.sendAndWait(message, 1, running.answered === 0 ? startup : timeout, noteSilence));
    const [line = ""] = running.lines;
    const more = unasked || running.lines.length > 1 || running.partialLine.trim() !== "";
    if (inTime && !more && isAnswer(line)) {
      running.lines.length = 0;
      // A program may ask for arrays before it has loaded, so its first frame has the time of a first answer.
      if (needIn(line) !== "arrays") running.answered++;
      return { kind: "line", text: line };
    }
    const isLate = running.answered > 0 || this.started > 1;
    const answer = inTime
      ? await this.explain(running, line, more)
      : isLate
        ? this.late(oneDecision)
        : await this.explainSilence(running);
    await this.discard();
    return this.excess ? { kind: "excess", text: this.excess } : answer;
  }

  private async explain(running: ProgramProcess, line: string, more: boolean): Promise<ProgramAnswer> {
    const fault = (text: string): ProgramAnswer => ({ kind: "fault", text });
    if (running.flooded || line.length > MAX_ANSWER || running.lines.length > 20)
      return fault("flooded its output. Answer each question with one short line, and log to standard error");
    if (line !== "") {
      return more && line.startsWith("{")
        ? fault("flooded its output with more than one line for a question. Log to standard error")
        : fault(`answered nonsense: ${quote(line)} is not a JSON object. Log to standard error`);
    }
    const { exitText, excess } = running;
    if (!excess && running.answered === 0 && this.started === 1 && !this.stopped) {
      if (NOT_RUNNABLE.includes(running.ending?.status ?? 0))
        return { kind: "missing", text: `does not exist or cannot be run: it ${exitText}` };
      const advice = running.ending?.status === 0 ? ". It must wait for questions, as play(policy) does" : "";
      const neverStarted = { kind: "missing", text: `died at start-up: it ${exitText}${advice}` } as const;
      if (running.ending?.status === BAD_USAGE) return neverStarted;
      // If it dies unasked too, no position is to blame.
      if (await this.spawn(() => {}).endsWithin(1500)) return neverStarted;
    }
    return fault(`died: it ${exitText}`);
  }

  protected late(counts: boolean): ProgramAnswer {
    return { kind: counts && this.options.timedOut() ? "too-late" : "late", text: "ran out of time" };
  }

  /** A program that has its answer in a buffer gives it up when its input closes. One that hangs does not. */
  private async explainSilence(running: ProgramProcess): Promise<ProgramAnswer> {
    const { partialLine } = running;
    await running.stop(EXIT_GRACE_MS * 2);
    const silence = `gave no first answer within ${this.options.startup} s`;
    if (partialLine.trim() !== "")
      return {
        kind: "stuck",
        text: `${silence}: it wrote ${quote(partialLine)} but no newline. End each answer with one`,
      };
    if (running.lines.length === 0) return { kind: "stuck", text: `${silence}: it hangs. Fix it` };
    return { kind: "stuck", text: `${silence}, but did once its input was closed: it does not flush. ${FLUSH}` };
  }

  /** Resolves to how it ended, as words that follow its name. Only a program takes the end of its input as a sign to exit. */
  async stop(waits = this.entrant.kind === "exec"): Promise<string> {
    this.stopped = true;
    await this.process?.stop(waits ? EXIT_GRACE_MS : 0);
    return this.process?.excess ?? `died: it ${this.process?.exitText}`;
  }
}
