import { createRequire } from "node:module";
import { totalmem } from "node:os";
import { pathToFileURL } from "node:url";
import type { Piscina } from "piscina";
import { entrantOfHeartbeat, isLoading } from "../../contract/heartbeat.js";
import { Interrupted, messageOf, option, RunError, words } from "../../input/errors.js";
import { formatCount } from "../../input/numbers.js";
import type { Program } from "../entrants/program.js";
import { packageFile } from "../package-files.js";
import type { Work } from "../work.js";
import { Mailbox, type WorkerMessage } from "./mailbox.js";
import { type TaskInput, type TaskName, type TaskOutput, unwrap } from "./tasks.js";

// Required, not imported: scanning it for named exports would delay every pool.
const piscina: { Piscina: typeof Piscina } = createRequire(import.meta.url)("piscina");

const WATCH_MS = 50;
/** Added to the time limit while a strategy loads. */
const COMPILING_SECONDS = 5;
const MEGABYTE = 2 ** 20;

/** In megabytes, for all the workers together. */
function memoryLimitFor(workers: number): number {
  const machine = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.round(Math.min(1024 + 256 * workers, (0.8 * machine) / MEGABYTE));
}

/** A piscina pool, watched from the main thread for decisions that never end and for runaway memory. */
export class Pool {
  readonly work: Work;
  /** For messages: what each entrant is called. */
  names: readonly string[] = [];

  private readonly memoryLimit: number;
  private readonly piscina: Piscina;
  private readonly threads = new Map<number, { mailbox: Mailbox; heartbeat: number; watched: number }>();
  private readonly programs = new Map<string, Program>();
  private readonly pending = new Set<(error: Error) => void>();
  private readonly release: () => void;
  private readonly memoryAtStart = process.memoryUsage.rss();
  private failure: Error | undefined;

  constructor(work: Work) {
    const { signal, workers } = work;
    this.work = work;
    this.memoryLimit = memoryLimitFor(workers);
    if (signal?.aborted) throw new Interrupted("Interrupted.");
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
      resourceLimits: { maxOldGenerationSizeMb: 2 * this.memoryLimit + 1024, maxYoungGenerationSizeMb: 24 },
    });
    this.piscina.on("error", (error) => this.fail(this.crashed(error)));
    this.piscina.on("message", (message: WorkerMessage) => this.receive(message).catch((error) => this.fail(error)));
    const watch = setInterval(() => this.watch(), WATCH_MS);
    const abort = (): void => this.fail(new Interrupted("Interrupted."));
    signal?.addEventListener("abort", abort);
    this.release = () => {
      clearInterval(watch);
      signal?.removeEventListener("abort", abort);
    };
  }

  private crashed(error: unknown): RunError {
    return new RunError(
      `A worker stopped: ${messageOf(error)}. A strategy may have exited or thrown outside a decision.`,
    );
  }

  private async receive(message: WorkerMessage): Promise<void> {
    if (typeof message?.thread !== "number") return;
    if ("shared" in message) {
      this.threads.set(message.thread, { mailbox: new Mailbox(message.shared), heartbeat: 0, watched: 0 });
      return;
    }
    const { thread, entrant, command, folder, question } = message;
    const key = `${thread} ${entrant}`;
    if (!this.programs.has(key)) {
      const { Program } = await import("../entrants/program.js");
      this.programs.set(key, new Program(command, folder, this.work.timeout));
    }
    const program = this.failure ? undefined : this.programs.get(key);
    if (program) this.threads.get(thread)?.mailbox.put(await program.ask(question));
  }

  private watch(): void {
    const deciding = new Set<string>();
    for (const thread of this.threads.values()) {
      const heartbeat = Atomics.load(thread.mailbox.heartbeat, 0);
      // Counted in looks, not by the clock, so that a suspended process does not time out on waking.
      thread.watched = heartbeat === thread.heartbeat ? thread.watched + WATCH_MS : 0;
      thread.heartbeat = heartbeat;
      if (heartbeat === 0) continue;
      const name = this.names[entrantOfHeartbeat(heartbeat)];
      deciding.add(name);
      const limit = this.work.timeout + (isLoading(heartbeat) ? COMPILING_SECONDS : 0);
      if (thread.watched < limit * 1000) continue;
      const what = isLoading(heartbeat)
        ? "to load. Move slow work to prepare"
        : "over one decision. Look for an endless loop";
      this.fail(new RunError(words`${name} took longer than ${limit} s ${what}, or raise ${option("timeout")}.`));
    }
    if (process.memoryUsage.rss() - this.memoryAtStart > this.memoryLimit * MEGABYTE) {
      const culprit = deciding.size > 0 ? [...deciding].join(" or ") : this.names.join(" or ") || "The run";
      this.fail(
        new RunError(
          `${culprit} ran out of memory: the limit is ${formatCount(this.memoryLimit)} MB. Look for a list or cache that only grows.`,
        ),
      );
    }
  }

  get failed(): boolean {
    return this.failure !== undefined;
  }

  /** Ends all work, now and to come, with this error. */
  fail(error: Error): void {
    this.failure ??= error;
    for (const reject of this.pending) reject(this.failure);
    this.pending.clear();
  }

  /** Settles as `work` does, unless the pool fails or is interrupted first. */
  guard<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      if (this.failure) this.fail(this.failure);
      work.then(resolve, reject).finally(() => this.pending.delete(reject));
    });
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (this.failure) throw this.failure;
    const work = this.piscina.run({ name, input }).catch((error) => Promise.reject(this.crashed(error)));
    return unwrap<TaskOutput<Name>>(await this.guard(work));
  }

  async close(): Promise<void> {
    this.fail(new Interrupted("The pool is closed."));
    this.release();
    await Promise.all([this.piscina.destroy(), ...[...this.programs.values()].map((program) => program.stop())]);
  }
}

/** Does some work on a pool, and leaves no thread or child process behind. */
export async function withPool<T>(options: Work, work: (pool: Pool) => Promise<T>): Promise<T> {
  const pool = new Pool(options);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}
