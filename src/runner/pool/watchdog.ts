import { type Blame, option, RunError, words } from "../../base/errors.js";
import {
  BEAT,
  entrantOfBeat,
  isLoading,
  MEMORY,
  OVERDUE,
  PLACE,
  STEP,
  type Stall,
  TASK,
} from "../../base/heartbeat.js";
import { sum } from "../../base/lists.js";
import { formatCount } from "../../text/numbers.js";
import { bytesHeld, machineMemory } from "../thread/memory.js";
import type { WorkOptions } from "./work.js";

/** What the watchdog can do about a thread. */
export interface WatchdogHost {
  /** Ends the whole run. */
  fail(error: Error): void;
  /** Counts a decision that has run out of time, and says whether that must end the run. */
  timedOut(entrant: number, task: number): boolean;
  /** Stops the thread, and has its task run again without that decision. */
  restart(thread: number, task: number, stall: Stall): void;
  nameOf(entrant: number): string;
  /** The entrants whose code is the user's and runs on the threads. No other can use up their memory. */
  fileEntrants(): number[];
}

type WatchedThread = { words: Int32Array; beat: number; watched: number; late: boolean; megabytes: number };

const WATCH_MS = 50;
/** How long a decision that has run out of time may go on. If it ends by then, its thread need not be replaced. */
const GRACE_MS = 2000;
const MEGABYTE = 2 ** 20;

/** In megabytes, for all the workers together. */
export function memoryLimitFor(workers: number): number {
  return Math.round(Math.min(1024 + 256 * workers, (0.8 * machineMemory()) / MEGABYTE));
}

/** Watches a pool's threads, from the main one, for decisions that do not end and for runaway memory. */
export class Watchdog {
  private readonly work: WorkOptions;
  private readonly pool: WatchdogHost;
  private readonly threads = new Map<number, WatchedThread>();
  private readonly memoryLimit: number;
  private readonly memoryAtStart = process.memoryUsage.rss();
  private readonly heldAtStart = bytesHeld();
  /**
   * The most that the main thread's memory has grown since the baseline. A host program's own use is not blamed on a
   * strategy. Memory that it has let go of may not have left the process.
   */
  private addedHere = 0;
  private readonly timer: NodeJS.Timeout;

  constructor(work: WorkOptions, pool: WatchdogHost) {
    this.work = work;
    this.pool = pool;
    this.memoryLimit = memoryLimitFor(work.workers);
    this.timer = setInterval(() => this.poll(), WATCH_MS);
  }

  watch(thread: number, words: Int32Array): void {
    this.threads.set(thread, { words, beat: 0, watched: 0, late: false, megabytes: 0 });
  }

  private poll(): void {
    const { work, pool } = this;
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
      if (isLoading(beat)) {
        if (thread.watched < work.startup * 1000) continue;
        const fix = words`Move slow work to prepare, or raise ${option("startup")}.`;
        const reason = `took longer than ${work.startup} s to load`;
        const blame: Blame = { kind: "stuck", entrants: [entrant], reason };
        pool.fail(new RunError(words`${name} ${reason}. ${fix}`, { blame }));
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
    if (pool.fileEntrants().length > 0 && this.megabytesUsed() > this.memoryLimit)
      pool.fail(this.outOfMemory(`${formatCount(this.memoryLimit)} MB`));
  }

  private megabytesUsed(): number {
    const resident = process.memoryUsage.rss();
    this.addedHere = Math.max(this.addedHere, bytesHeld() - this.heldAtStart);
    // Threads that reuse what an earlier pool has freed make the process no larger, so in a large one they are asked too.
    for (const thread of resident > this.memoryLimit * MEGABYTE ? this.threads.values() : [])
      thread.megabytes = Math.max(thread.megabytes, Atomics.exchange(thread.words, MEMORY, -1));
    const reported = sum([...this.threads.values()].map(({ megabytes }) => megabytes));
    return Math.max(reported, (resident - this.memoryAtStart - this.addedHere) / MEGABYTE);
  }

  /** The file entrants that are in a decision or, if none is, all the file entrants. */
  suspects(): number[] {
    const files = this.pool.fileEntrants();
    const deciding = [...this.threads.values()].map(({ words }) => entrantOfBeat(words[BEAT]));
    const caught = files.filter((entrant) => deciding.includes(entrant));
    return caught.length > 0 ? caught : files;
  }

  outOfMemory(limit: string): RunError {
    const entrants = this.suspects();
    const who = entrants.map((entrant) => this.pool.nameOf(entrant)).join(" or ") || "The run";
    const fix = entrants.length > 0 ? "Look for a list or cache that only grows." : "Raise it.";
    const blame: Blame = { kind: "memory", entrants, reason: `ran out of memory. ${fix}` };
    return new RunError(`${who} ran out of memory: the limit is ${limit}. ${fix}`, { blame });
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
