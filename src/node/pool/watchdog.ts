import { totalmem } from "node:os";
import { option, RunError, words } from "../../base/errors.js";
import { BEAT, entrantOfBeat, isLoading, OVERDUE, PLACE, STEP, type Stall, TASK } from "../../contract/heartbeat.js";
import { formatCount } from "../../text/numbers.js";
import type { Work } from "./work.js";

/** What the watchdog can do about a thread. */
export interface Interventions {
  /** Ends the whole run. */
  fail(error: Error): void;
  /** Counts a decision that has run out of time, and says whether that must end the run. */
  timedOut(entrant: number, task: number): boolean;
  /** Stops the thread, and has its task run again without that decision. */
  restart(thread: number, task: number, stall: Stall): void;
  nameOf(entrant: number): string;
}

const WATCH_MS = 50;
/** How long a decision that has run out of time may go on. If it ends by then, its thread need not be replaced. */
const GRACE_MS = 2000;
const MEGABYTE = 2 ** 20;

/** In megabytes, for all the workers together. */
export function memoryLimitFor(workers: number): number {
  const machine = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.round(Math.min(1024 + 256 * workers, (0.8 * machine) / MEGABYTE));
}

/** Watches a pool's threads, from the main one, for decisions that do not end and for runaway memory. */
export class Watchdog {
  private readonly work: Work;
  private readonly pool: Interventions;
  private readonly threads = new Map<number, { words: Int32Array; beat: number; watched: number; late: boolean }>();
  private readonly memoryLimit: number;
  private readonly memoryAtStart = process.memoryUsage.rss();
  private readonly timer: NodeJS.Timeout;

  constructor(work: Work, pool: Interventions) {
    this.work = work;
    this.pool = pool;
    this.memoryLimit = memoryLimitFor(work.workers);
    this.timer = setInterval(() => this.look(), WATCH_MS);
  }

  watch(thread: number, words: Int32Array): void {
    this.threads.set(thread, { words, beat: 0, watched: 0, late: false });
  }

  private look(): void {
    const { work, pool } = this;
    const deciding = new Set<string>();
    for (const [id, thread] of this.threads) {
      const { words: heartbeat } = thread;
      const beat = Atomics.load(heartbeat, BEAT);
      // Counted in looks, not by the clock, so that a suspended process does not time out on waking.
      thread.watched = beat === thread.beat ? thread.watched + WATCH_MS : 0;
      thread.late &&= beat === thread.beat;
      thread.beat = beat;
      if (beat === 0) continue;
      const entrant = entrantOfBeat(beat);
      const name = pool.nameOf(entrant);
      deciding.add(name);
      if (isLoading(beat)) {
        if (thread.watched < work.startup * 1000) continue;
        const fix = words`Move slow work to prepare, or raise ${option("startup")}.`;
        pool.fail(new RunError(words`${name} took longer than ${work.startup} s to load. ${fix}`));
      } else if (thread.watched >= work.timeout * 1000) {
        const fatal = !thread.late && pool.timedOut(entrant, heartbeat[TASK]);
        const stall = { entrant, place: heartbeat[PLACE], step: heartbeat[STEP], fatal };
        thread.late = true;
        if (!fatal) Atomics.store(heartbeat, OVERDUE, beat);
        if (!fatal && thread.watched < work.timeout * 1000 + GRACE_MS) continue;
        this.threads.delete(id);
        pool.restart(id, heartbeat[TASK], stall);
      }
    }
    if (process.memoryUsage.rss() - this.memoryAtStart > this.memoryLimit * MEGABYTE) {
      const culprit = [...deciding].join(" or ") || "The run";
      const limit = `the limit is ${formatCount(this.memoryLimit)} MB`;
      pool.fail(new RunError(`${culprit} ran out of memory: ${limit}. Look for a list or cache that only grows.`));
    }
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
