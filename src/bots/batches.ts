import { quote } from "../base/errors.js";
import { encodeFrame, fieldsIn, wrongShape } from "../contract/array-protocol.js";
import { type FrameRows, MAX_QUESTIONS, MAX_ROWS, type ProgramAnswer } from "./mailbox.js";
import type { ProgramProcess } from "./process.js";
import { isAnswer, needIn, Program } from "./program.js";

/** A batch is one write of at most this many characters, which a pipe takes whole. */
const BATCH_SIZE = 60_000;
/** Batches are kept this short, so that a program that answers them all at once is not taken for slow. */
const BATCH_MS = 100;
/** A program that has never taken a batch, and is silent over one for this many seconds, may be waiting for more input. */
const FIRST_BATCH_SECONDS = 1;
/** After trouble, this many questions are put one at a time, so that each fault is laid on its own game. */
const ASKED_SINGLY = 2000;

/** Whether there is no use in asking more: the run is to end, or the program wants arrays. */
const isFinal = ({ kind, text }: ProgramAnswer): boolean =>
  kind === "line" ? needIn(text) === "arrays" : !["batched", "fault", "late"].includes(kind);

/** A program that is asked about many games at once, in batches that grow for as long as it copes. */
export class BatchedProgram extends Program {
  /** The most characters that it has taken in one batch, and how many questions the next may have. */
  private proven = 0;
  private window = 2;
  /** How many more lines are to be put singly. */
  private toAskSingly = 0;

  override async discard(): Promise<void> {
    await super.discard();
    this.toAskSingly = Math.max(this.toAskSingly, ASKED_SINGLY);
  }

  /** Sizes the next batch by the last, to take about `milliseconds`, and no more than a fifth of the time limit. */
  private resize(count: number, began: number, milliseconds: number): void {
    const fitting = (count * Math.min(milliseconds, 200 * this.options.timeout)) / (performance.now() - began);
    this.window = Math.max(2, Math.min(4 * this.window, MAX_ROWS, Math.floor(fitting)));
  }

  /** An action for each row of a frame, or what went wrong. */
  private async askFrame(
    { subject, arrays }: FrameRows,
    from: number,
    rows: number,
  ): Promise<(ProgramAnswer | number)[] | ProgramAnswer> {
    const answer = await this.exchange(encodeFrame(subject, arrays, from, from + rows), rows === 1);
    if (answer.kind !== "line") return answer;
    const { actions, error } = fieldsIn(answer.text);
    if (typeof error === "string") return { kind: "fault", text: error };
    const text = wrongShape(actions, rows);
    if (text) return { kind: "broken", text };
    return (actions as unknown[]).map((action) =>
      typeof action === "number"
        ? action
        : { kind: "fault", text: `gave the action ${quote(action)}, which is not a number` },
    );
  }

  /** A frame says how long it is, so nothing need be guessed. If one fails, each of its rows is asked alone. */
  async askRows(all: FrameRows, from = 0, to = all.count, most = MAX_ROWS): Promise<(ProgramAnswer | number)[]> {
    const answers: (ProgramAnswer | number)[] = [];
    for (let at = from; at < to; at = from + answers.length) {
      const [rows, began] = [this.process?.answered ? Math.min(this.window, most, to - at) : 1, performance.now()];
      const answer = await this.askFrame(all, at, rows);
      if (Array.isArray(answer)) {
        answers.push(...answer);
        if (rows >= this.window) this.resize(rows, began, Number.POSITIVE_INFINITY);
      } else if (rows === 1 || isFinal(answer)) answers.push(answer);
      else {
        const alone = await this.askRows(all, at, at + rows, 1);
        if (alone.every((one) => typeof one === "number"))
          this.note(`was asked about some rows one at a time, because given them together it ${answer.text}.`);
        answers.push(...alone);
        this.window = 2;
      }
      const last = answers[answers.length - 1];
      if (typeof last === "object" && isFinal(last)) break;
    }
    return answers;
  }

  /** The answers stop short at one that is final. */
  async askLines(questions: readonly string[], singly: boolean): Promise<ProgramAnswer[]> {
    if (singly) await this.discard();
    const answers: ProgramAnswer[] = [];
    while (answers.length < questions.length) {
      const most = this.toAskSingly > 0 || !this.process?.answered ? 1 : Math.min(this.window, MAX_QUESTIONS);
      let size = 0;
      const batch = questions.slice(answers.length, answers.length + most).filter((question, i) => {
        size += question.length + 1;
        return i === 0 || size <= BATCH_SIZE;
      });
      const more = await (batch.length > 1 ? this.askMany(batch) : this.askSingly(batch));
      answers.push(...more);
      if (more.some(isFinal)) break;
    }
    return answers;
  }

  /** Whether the process answers a whole batch as it should. Its answers are left in its `lines`. */
  private async tryBatch(running: ProgramProcess, questions: readonly string[]): Promise<boolean> {
    const [text, began] = [`${questions.join("\n")}\n`, performance.now()];
    if (running.lines.length > 0) return false;
    // One that has dropped some lines ends when its input does, and so need not be waited for. One that is slow goes on.
    const closeInput = (waited: number): unknown =>
      this.proven === 0 && waited === FIRST_BATCH_SECONDS * 1000 && running.child.stdin.end();
    await running.sendAndWait([text], questions.length, this.options.timeout, closeInput);
    const { lines, partialLine, child } = running;
    if (child.stdin.writableEnded || lines.length !== questions.length || partialLine.trim() || !lines.every(isAnswer))
      return false;
    this.proven = Math.max(this.proven, text.length);
    this.resize(questions.length, began, BATCH_MS);
    return true;
  }

  private async askMany(questions: readonly string[]): Promise<ProgramAnswer[]> {
    const running = this.process as ProgramProcess;
    if (!(await this.tryBatch(running, questions))) return this.diagnoseFailedBatch(running, questions);
    const answers = running.lines.splice(0).map((line): ProgramAnswer => ({ kind: "batched", text: line }));
    for (const [i, { text }] of answers.entries()) if (needIn(text)) answers[i] = await this.ask(questions[i]);
    return answers;
  }

  /** A batch has gone wrong. Is that owed to one question, to a mishap that does not come again, or to batches as such? */
  private async diagnoseFailedBatch(running: ProgramProcess, questions: readonly string[]): Promise<ProgramAnswer[]> {
    const [reached, exitText] = [running.lines.length, running.ending && running.exitText];
    const wasOrderly = reached <= questions.length && running.lines.every(isAnswer);
    await this.discard();
    const answers = await this.askSingly(questions);
    const fresh = this.process;
    if (!fresh || answers.some(({ kind }) => kind !== "line")) return answers;
    if (wasOrderly && (questions.join("\n").length < this.proven || (await this.tryBatch(fresh, questions)))) {
      fresh.lines.length = 0;
      this.toAskSingly = 0;
      if (reached === questions.length) return answers;
      return answers.with(reached, exitText ? { kind: "fault", text: `died: it ${exitText}` } : this.late(true));
    }
    if (wasOrderly) await this.discard();
    this.toAskSingly = Number.POSITIVE_INFINITY;
    this.note(
      "cannot take several questions at once, so it is asked one at a time. Reading its input line by line is much faster.",
    );
    return answers;
  }

  private async askSingly(questions: readonly string[]): Promise<ProgramAnswer[]> {
    const answers: ProgramAnswer[] = [];
    for (const question of questions) {
      answers.push(await this.ask(question));
      this.toAskSingly = Math.max(0, this.toAskSingly - 1);
      if (isFinal(answers[answers.length - 1])) break;
    }
    return answers;
  }
}
