import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Piscina } from "piscina";
import { type Blame, Interrupted, type MessageParts, messageOf, option, RunError, words } from "../../base/errors.js";
import { type Stall, TASK } from "../../base/heartbeat.js";
import { memoize } from "../../base/lists.js";
import { checkSignal, FailureLatch } from "../../base/progress.js";
import type { BatchedProgram } from "../../bots/batches.js";
import { createOutputLimiter, printableLines } from "../../bots/chatter.js";
import { runsOnThreads } from "../../bots/entrant.js";
import { FileUse } from "../../bots/file-use.js";
import { deliver, type MailboxAddress, type ProgramReply, type WorkerMessage } from "../../bots/mailbox.js";
import type { ProgramOptions } from "../../bots/program.js";
import { blameForSlowness, tooManyTimeouts } from "../../contract/fault.js";
import { sha256 } from "../../files/digest.js";
import { packageFile } from "../../files/package-files.js";
import type { Chunk } from "../job.js";
import { unwrap } from "../thread/reply.js";
import type { Lineup, SentLineup } from "../thread/thread.js";
import type { TaskInput, TaskMessage, TaskName, TaskOutput, ThreadReply } from "../thread/worker.js";
import { memoryLimitFor, Watchdog } from "./watchdog.js";
import type { WorkOptions } from "./work.js";

// Required, not imported: scanning it for named exports would delay every pool.
const piscina: { Piscina: typeof Piscina } = createRequire(import.meta.url)("piscina");

/** Node can abort if a thread is ended while V8 still compiles for it in the background, so threads get this long to settle. */
const SETTLE_MS = 300;
/** A pool that has lasted this long is waited for as it settles, so that its memory is free before large reports are made. */
const LONG_LIVED_MS = 15_000;

/** A task that is being run, perhaps not for the first time. */
interface Attempt {
  /** Whether a decision that runs out of time loses just its game. */
  forfeits: boolean;
  stalls: Stall[];
  stop: AbortController;
}

/** What the main thread holds for one worker. */
interface Watched {
  heartbeat: Int32Array;
  mailbox: MailboxAddress;
  /** Its copy of each entrant's process. */
  programs: Map<number, BatchedProgram>;
}

const texts = new WeakMap<Lineup["entrants"], Pick<SentLineup, "json" | "digest">>();

function toSend({ entrants, ...rest }: Lineup): SentLineup {
  let text = texts.get(entrants);
  if (!text) {
    const json = JSON.stringify(entrants);
    text = { json, digest: sha256(json) };
    texts.set(entrants, text);
  }
  return { ...rest, ...text };
}

/** A piscina pool under a watchdog, and the programs that its threads ask. */
export class Pool extends FailureLatch {
  readonly work: WorkOptions;
  /** Who plays, once they are loaded. It goes with every task. */
  lineup: Lineup | undefined;
  /** For each entrant, its decisions that have run out of time. */
  timeouts: number[] = [];
  private readonly piscina: Piscina;
  private readonly watchdog: Watchdog;
  private readonly threads = new Map<number, Watched>();
  private readonly attempts = new Map<number, Attempt>();
  private readonly limitOutput = createOutputLimiter();
  private readonly noted = new Set<string>();
  private readonly abort = (): void => this.fail(new Interrupted("Interrupted."));
  private readonly closed = new Int32Array(new SharedArrayBuffer(4));
  private readonly fileUses = new Map<number, FileUse>();
  private readonly startedAt = performance.now();
  private tasks = 0;

  constructor(work: WorkOptions) {
    super();
    const { signal, workers } = work;
    checkSignal(work);
    this.work = work;
    this.piscina = new piscina.Piscina({
      filename: pathToFileURL(packageFile("dist/worker.js")).href,
      minThreads: workers,
      maxThreads: workers,
      // The caller's flags, such as --input-type, may not suit a worker.
      execArgv: [],
      recordTiming: false,
      // Chunks are counted in order, so one that is put back behind later ones would hold up the count.
      stricterFIFO: true,
      // Above the watchdog's limit, because V8 aborts the whole process at its own.
      resourceLimits: { maxOldGenerationSizeMb: 2 * memoryLimitFor(workers) + 1024, maxYoungGenerationSizeMb: 24 },
    });
    this.piscina.on("error", (error) => this.fail(this.crashed(error)));
    this.piscina.on("message", (message: WorkerMessage) => this.receive(message).catch((error) => this.fail(error)));
    this.watchdog = new Watchdog(work, this);
    signal?.addEventListener("abort", this.abort);
  }

  private crashed(error: unknown): RunError {
    // Node's own flag for the size of the heap overrules the limit that the threads were given.
    if ((error as NodeJS.ErrnoException)?.code === "ERR_WORKER_OUT_OF_MEMORY")
      return this.watchdog.outOfMemory("Node's max-old-space-size");
    const cause = messageOf(error);
    const blame: Blame = { kind: "crash", entrants: this.watchdog.suspects(), reason: `ended its thread: ${cause}` };
    return new RunError(`A worker stopped: ${cause}. A strategy may have exited or thrown outside a decision.`, {
      blame,
    });
  }

  /** A pool without a lineup is timing a classifier, which has no name. */
  nameOf(entrant: number): string {
    return this.lineup?.names[entrant] ?? "it";
  }

  fileEntrants(): number[] {
    if (!this.lineup) return this.threads.size > 0 ? [0] : [];
    return this.lineup.entrants.flatMap((given, entrant) => (runsOnThreads(given) ? entrant : []));
  }

  /** Passes on a note that several threads or entrants may have. */
  noteOnce(note: string): void {
    if (!this.noted.has(note)) this.work.onNote?.(note);
    this.noted.add(note);
  }

  fileUseOf(entrant: number): FileUse {
    return memoize(this.fileUses, entrant, () => new FileUse());
  }

  timedOut(entrant: number, task: number): boolean {
    this.timeouts[entrant] = (this.timeouts[entrant] ?? 0) + 1;
    return !this.attempts.get(task)?.forfeits || this.timeouts[entrant] > this.work.maxTimeouts;
  }

  restart(thread: number, task: number, stall: Stall): void {
    const attempt = this.attempts.get(task);
    // The last attempt at a task is only to learn the position. If it hangs elsewhere, the error gives no position.
    if (!attempt || attempt.stalls.some(({ fatal }) => fatal)) this.fail(this.stuck(stall.entrant, attempt));
    attempt?.stalls.push(stall);
    attempt?.stop.abort();
    for (const program of this.threads.get(thread)?.programs.values() ?? []) program.stop();
  }

  private stuck(entrant: number, attempt: Attempt | undefined): RunError {
    const what = `${this.nameOf(entrant)} took longer than ${this.work.timeout} s over one decision.`;
    return new RunError(words`${what}\n${this.timeoutAdvice(attempt)}`, { blame: blameForSlowness(entrant) });
  }

  private timeoutAdvice(attempt: Attempt | undefined): MessageParts {
    return attempt?.forfeits
      ? tooManyTimeouts(this.work.maxTimeouts)
      : words`Look for an endless loop, or raise ${option("timeout")}.`;
  }

  private async receive(message: WorkerMessage): Promise<void> {
    if (typeof message?.thread !== "number") return;
    const { thread } = message;
    if ("mailbox" in message) {
      const { mailbox, heartbeat } = message;
      this.threads.set(thread, { heartbeat, mailbox, programs: new Map() });
      this.watchdog.watch(thread, heartbeat);
      return;
    }
    if ("path" in message) return this.fileUseOf(message.entrant).note(message.path, message.writes);
    const watched = this.threads.get(thread) as Watched;
    const [{ entrant }, began] = [message, performance.now()];
    const { BatchedProgram } = await import("../../bots/batches.js");
    if (this.failure) return;
    const program = memoize(watched.programs, entrant, () => {
      const { entrants, game } = this.lineup as Lineup;
      return new BatchedProgram(entrants[entrant], game, this.programOptions(entrant, watched));
    });
    let answers: ProgramReply["answers"] = [];
    if ("rows" in message) answers = await program.askRows(message.rows);
    else if ("lines" in message) answers = await program.askLines(message.lines.split("\n"), message.singly);
    else if (message.pipes.length > 0) program.start(message.pipes);
    else answers = [{ kind: "fault", text: await program.stop(true).finally(() => watched.programs.delete(entrant)) }];
    deliver(watched.mailbox, { entrant, answers, seconds: (performance.now() - began) / 1000 });
  }

  private programOptions(entrant: number, { heartbeat }: Watched): ProgramOptions {
    const { contest, entrants } = this.lineup as Lineup;
    const shown = (text: string): string => (entrants[entrant].access ? printableLines(text) : text);
    return {
      ...this.work,
      onNote: (note) => this.noteOnce(note),
      onChatter: (text) => {
        if (entrants[entrant].access) this.noteOnce(`${entrants[entrant].text} prints:`);
        process.stderr.write(contest ? this.limitOutput(entrant, text) : shown(text));
      },
      timedOut: () => this.timedOut(entrant, heartbeat[TASK]),
      launch: () => this.fileUseOf(entrant).launch(entrants[entrant]),
    };
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const task = ++this.tasks;
    const forfeits = "probe" in Object(input) || (input as { chunk?: Chunk }).chunk?.kind === "games";
    const attempt: Attempt = { forfeits, stalls: [], stop: new AbortController() };
    this.attempts.set(task, attempt);
    try {
      for (;;) {
        if (this.failure) throw this.failure;
        const { signal } = attempt.stop;
        const lineup = this.lineup && toSend(this.lineup);
        const message: TaskMessage = {
          name,
          input,
          lineup,
          task,
          seconds: this.work.timeout,
          stalls: attempt.stalls,
          closed: this.closed,
        };
        const running = this.piscina.run(message, { signal });
        const reply = await this.guard(running.catch((error) => signal.aborted || Promise.reject(this.crashed(error))));
        if (!signal.aborted) return this.settle(reply, attempt);
        attempt.stop = new AbortController();
      }
    } finally {
      this.attempts.delete(task);
    }
  }

  /** An entrant that is stuck for good ends all the work at once, not when its chunk comes to be counted. */
  private settle<Value>(reply: ThreadReply<Value>, attempt: Attempt): Value {
    for (const { entrant, path, writes } of reply.fileReports) this.fileUseOf(entrant).note(path, writes);
    const fatal = attempt.stalls.find((stall) => stall.fatal);
    if ("error" in reply && reply.blame?.kind === "slow")
      this.fail(new RunError(words`${reply.error}\n${this.timeoutAdvice(attempt)}`, { blame: reply.blame }));
    else if (fatal) this.fail(this.stuck(fatal.entrant, attempt));
    else {
      const value = unwrap(reply);
      // The task's promise keeps `reply` alive until V8's next full collection. This lets a large value be freed sooner.
      Object.assign(reply, { value: undefined });
      return value;
    }
    throw this.failure;
  }

  async close(): Promise<void> {
    const programs = [...this.threads.values()].flatMap((thread) => [...thread.programs.values()]);
    // A thread that is stuck, has swollen, or waits for a program will not settle.
    const endNow = this.failure !== undefined || (programs.length > 0 && this.attempts.size > 0);
    this.fail(new Interrupted("The pool is closed."));
    this.closed[0] = 1;
    this.watchdog.stop();
    this.work.signal?.removeEventListener("abort", this.abort);
    const ending: Promise<unknown>[] = programs.map((program) => program.stop());
    const endThreads = (): Promise<void> => this.piscina.destroy();
    if (endNow) ending.push(endThreads());
    else if (performance.now() - this.startedAt > LONG_LIVED_MS) ending.push(sleep(SETTLE_MS).then(endThreads));
    else setTimeout(endThreads, SETTLE_MS).unref();
    await Promise.all(ending);
    for (const use of this.fileUses.values()) use.close();
  }
}

/** Does some work on a pool, and then ends its threads and child processes. */
export async function withPool<T>(options: WorkOptions, work: (pool: Pool) => Promise<T>): Promise<T> {
  const pool = new Pool(options);
  return work(pool).finally(() => pool.close());
}
