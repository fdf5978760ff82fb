import { quote } from "../base/errors.js";
import type { ProgressOptions } from "../base/progress.js";
import { protocolOf } from "../contract/exec-protocol.js";
import { type GameSpec, gameOf } from "../games/game.js";
import { streamAdvice } from "./complaint.js";
import { MAX_ANSWER, MAX_QUESTIONS, type ProgramAnswer, type Questions } from "./mailbox.js";
import { EXIT_GRACE_MS, NOT_RUNNABLE, ProgramProcess } from "./process.js";

/** How much of a program's standard error is passed on. */
const MAX_STDERR_LENGTH = 4 * 2 ** 20;
const SILENCE_NOTE_MS = 3000;
const FLUSH = "Flush after each line (in Python, print(…, flush=True))";
/** A batch is one write of at most this many characters, which a pipe takes whole. */
const BATCH_SIZE = 60_000;
/** Batches are kept this short, so that a program that answers them all at once is not taken for slow. */
const BATCH_MS = 100;
/** A program that takes each chunk of its input for one question may fall silent. It is waited for this many seconds. */
const FIRST_BATCH_TIMEOUT_SECONDS = 1;
/** The exit status with which a program refuses its arguments or options, as `caddie engine` does. */
const BAD_USAGE = 2;
/** After trouble, this many questions are put one at a time, so that each fault is laid on its own game. */
const ASKED_SINGLY = 2000;

export interface ProgramOptions extends ProgressOptions {
  timeout: number;
  startup: number;
  environment(): NodeJS.ProcessEnv;
  /** Counts an answer that did not come in time, and says whether that must end the run. */
  timedOut(): boolean;
  /** Passes on what it writes to standard error. */
  onChatter(text: string): void;
}

const isAnswer = (line: string): boolean => line.length <= MAX_ANSWER && line.startsWith("{") && line.endsWith("}");
const needsEndings = (line: string): boolean => /^\{\s*"need"\s*:\s*"endings"\s*\}$/.test(line);
const endsRun = ({ kind }: ProgramAnswer): boolean => kind === "missing" || kind === "stuck" || kind === "too-late";

/**
 * An `exec:` program as one worker sees it. It is sent several questions before it has answered, in batches that grow
 * for as long as it copes. After a fault that may have left it out of step, it is started afresh.
 */
export class Program {
  private readonly command: string;
  private readonly launch: string;
  private readonly folder: string;
  private readonly game: GameSpec;
  private readonly options: ProgramOptions;
  private process: ProgramProcess | undefined;
  /** A process that is silent over a batch, while another is tried. */
  private suspect: ProgramProcess | undefined;
  private started = 0;
  private chattered = 0;
  private stopped = false;
  /** The most characters that it has taken in one batch, and how many questions the next may have. */
  private proven = 0;
  private window = 2;
  /** How many more questions are to be put singly. */
  private toAskSingly = 0;

  constructor({ command, launch, folder, game }: Questions, options: ProgramOptions) {
    this.launch = launch;
    this.command = command;
    this.folder = folder;
    this.game = game;
    this.options = options;
  }

  private start(): ProgramProcess {
    // A program that dies in every game would bury the report under its stack traces.
    const quiet = ++this.started > 3;
    this.process = new ProgramProcess(this.launch, this.folder, this.options.environment(), (text) => {
      this.chattered += text.length;
      if (quiet || this.chattered > MAX_STDERR_LENGTH) return;
      this.options.onChatter(text);
      const advice = streamAdvice(text);
      if (advice) this.options.onNote?.(`exec:${this.command}: ${advice}.`);
    });
    return this.process;
  }

  private async discard(): Promise<void> {
    await this.process?.stop(0);
    this.process = undefined;
    this.toAskSingly = Math.max(this.toAskSingly, ASKED_SINGLY);
  }

  async ask(questions: readonly string[], singly: boolean): Promise<ProgramAnswer[]> {
    if (singly) await this.discard();
    const answers: ProgramAnswer[] = [];
    while (answers.length < questions.length) {
      const batch = this.nextBatch(questions.slice(answers.length));
      answers.push(...(await (batch.length > 1 ? this.askMany(batch) : this.askSingly(batch))));
      const last = answers.find(endsRun);
      if (last) return questions.map((_, i) => answers[i] ?? last);
    }
    return answers;
  }

  private nextBatch(questions: readonly string[]): string[] {
    const most = this.toAskSingly > 0 || !this.process?.answered ? 1 : this.window;
    let size = 0;
    return questions.slice(0, most).filter((question, i) => {
      size += question.length + 1;
      return i === 0 || size <= BATCH_SIZE;
    });
  }

  /** The seconds to wait for each answer to a batch. */
  private get batchTimeout(): number {
    return this.proven > 0 ? this.options.timeout : Math.min(this.options.timeout, FIRST_BATCH_TIMEOUT_SECONDS);
  }

  /** Whether the process answers a whole batch as it should. Its answers are left in its `lines`. */
  private async tryBatch(running: ProgramProcess, questions: readonly string[]): Promise<boolean> {
    const [text, began] = [questions.join("\n"), performance.now()];
    if (running.lines.length > 0) return false;
    await running.sendAndWait(text, questions.length, this.batchTimeout);
    if (!hasAnswered(running, questions.length)) return false;
    this.proven = Math.max(this.proven, text.length);
    const fitting = (questions.length * Math.min(BATCH_MS, 200 * this.options.timeout)) / (performance.now() - began);
    this.window = Math.max(2, Math.min(4 * this.window, MAX_QUESTIONS, Math.floor(fitting)));
    return true;
  }

  private async askMany(questions: readonly string[]): Promise<ProgramAnswer[]> {
    const running = this.process as ProgramProcess;
    if (!(await this.tryBatch(running, questions))) return this.diagnoseFailedBatch(running, questions);
    const answers = running.lines.splice(0).map((line): ProgramAnswer => ({ kind: "batched", text: line }));
    for (const [i, { text }] of answers.entries()) if (needsEndings(text)) answers[i] = await this.askOne(questions[i]);
    return answers;
  }

  /** A batch has gone wrong. Is that owed to one question, to a mishap that does not come again, or to batches as such? */
  private async diagnoseFailedBatch(running: ProgramProcess, questions: readonly string[]): Promise<ProgramAnswer[]> {
    const { timeout } = this.options;
    const isCutShort = (): boolean => running.lines.length < questions.length && running.lines.every(isAnswer);
    const cutShort = isCutShort();
    // It may yet answer within its time, so it is left running while a fresh process is asked.
    const waiting =
      cutShort && timeout > this.batchTimeout && running.sendAndWait("", questions.length, timeout - this.batchTimeout);
    if (waiting) [this.suspect, this.process] = [running, undefined];
    const mishap = (): { at: number; exitText?: string } | undefined =>
      isCutShort() ? { at: running.lines.length, exitText: running.ending && running.exitText } : undefined;
    const settled = waiting ? waiting.then(mishap) : mishap();
    try {
      await this.discard();
      const answers = await this.askSingly(questions);
      if (answers.some(({ kind }) => kind !== "line") || this.stopped) return answers;
      const fresh = this.process as ProgramProcess;
      if (cutShort && (questions.join("\n").length <= this.proven || (await this.tryBatch(fresh, questions)))) {
        fresh.lines.length = 0;
        this.toAskSingly = 0;
        const { at, exitText } = (await settled) ?? {};
        return at === undefined
          ? answers
          : answers.with(at, exitText ? { kind: "fault", text: `died: it ${exitText}` } : this.late());
      }
      if (cutShort) await this.discard();
      this.toAskSingly = Number.POSITIVE_INFINITY;
      this.options.onNote?.(
        `exec:${this.command} cannot take several questions at once, so it is asked one at a time. Reading its input line by line is much faster.`,
      );
      return answers;
    } finally {
      await this.suspect?.stop(0);
      this.suspect = undefined;
    }
  }

  private async askSingly(questions: readonly string[]): Promise<ProgramAnswer[]> {
    const answers: ProgramAnswer[] = [];
    for (const question of questions) {
      answers.push(await this.askOne(question));
      this.toAskSingly = Math.max(0, this.toAskSingly - 1);
      if (endsRun(answers[answers.length - 1])) break;
    }
    return answers;
  }

  private async askOne(question: string, withEndings = false): Promise<ProgramAnswer> {
    if (this.stopped) return { kind: "stuck", text: "was stopped" };
    const running = this.process ?? this.start();
    const { timeout, startup } = this.options;
    const unasked = running.lines.length > 0;
    const text = withEndings
      ? `${question.slice(0, -1)},"endings":${protocolOf(gameOf(this.game)).endings()}}`
      : question;
    const noteSilence = (waited: number): void => {
      if (running.answered === 0 && waited === SILENCE_NOTE_MS)
        this.options.onNote?.(
          `exec:${this.command} has not answered yet. If it is not still loading, it may not flush its output. ${FLUSH}.`,
        );
    };
    const inTime =
      unasked || (await running.sendAndWait(text, 1, running.answered === 0 ? startup : timeout, noteSilence));
    const [line = ""] = running.lines;
    const more = unasked || running.lines.length > 1 || running.partialLine.trim() !== "";
    if (inTime && !more && isAnswer(line)) {
      running.lines.length = 0;
      running.answered++;
      return needsEndings(line) && !withEndings ? this.askOne(question, true) : { kind: "line", text: line };
    }
    const answer = inTime ? await this.explain(running, line, more) : await this.explainSilence(running);
    await this.discard();
    return answer;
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
    const { exitText } = running;
    if (running.answered === 0 && this.started === 1 && !this.stopped) {
      if (NOT_RUNNABLE.includes(running.ending?.status ?? 0))
        return { kind: "missing", text: `does not exist or cannot be run: it ${exitText}` };
      const neverStarted = { kind: "missing", text: `died at start-up: it ${exitText}` } as const;
      if (running.ending?.status === BAD_USAGE) return neverStarted;
      // If it dies unasked too, no position is to blame.
      this.process = new ProgramProcess(this.launch, this.folder, this.options.environment(), () => {});
      if (await this.process.endsWithin(1500)) return neverStarted;
    }
    return fault(`died: it ${exitText}`);
  }

  private late(): ProgramAnswer {
    return { kind: this.options.timedOut() ? "too-late" : "late", text: "" };
  }

  /** A program that has its answer in a buffer gives it up when its input closes. One that hangs does not. */
  private async explainSilence(running: ProgramProcess): Promise<ProgramAnswer> {
    if (running.answered > 0 || this.started > 1) return this.late();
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

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([this.process?.stop(EXIT_GRACE_MS), this.suspect?.stop(0)]);
  }
}

function hasAnswered({ lines, partialLine }: ProgramProcess, count: number): boolean {
  return lines.length === count && partialLine.trim() === "" && lines.every(isAnswer);
}
