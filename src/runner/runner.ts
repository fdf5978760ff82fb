// The one loop that plays every run: it finds what the journal has of some jobs, and plays the rest.

import { truncateSync } from "node:fs";
import type { Redis } from "ioredis";
import { LUCK_REVISION } from "../arena/game-tally.js";
import { FAULTS_SHOWN } from "../arena/games.js";
import { RunError, words } from "../base/errors.js";
import { sum, unique } from "../base/lists.js";
import type { Progress } from "../base/progress.js";
import type { Fingerprint } from "../bots/fingerprint.js";
import { blameForSlowness, describeFault, tooManyTimeouts } from "../contract/fault.js";
import { digestOf } from "../files/digest.js";
import { intactLength } from "../files/files.js";
import { appendWhole } from "../files/write.js";
import { addTally } from "../stats/tally.js";
import {
  type Chunk,
  type Executor,
  entrantsIn,
  type Job,
  type JobResult,
  type PlayedChunk,
  playsPerUnit,
  sliceOf,
  unitsIn,
} from "./job.js";
import type { Journal } from "./journal.js";
import { askOneQuestion, type EntrantLoader, loaderOn } from "./pool/lineup-loader.js";
import { Pool } from "./pool/pool.js";
import type { WorkOptions } from "./pool/work.js";
import type { QueueExecutor } from "./queue/queue-executor.js";
import { parseRedisUrl } from "./queue/redis-url.js";
import { type PendingJob, playInOrder } from "./schedule.js";
import { ENTRANTS_AT_A_TIME, groupOf } from "./thread/memory.js";
import type { Lineup } from "./thread/thread.js";
import { TrackedEntrant } from "./versions.js";

export interface RunnerSetup {
  lineup: Lineup;
  seed: string;
  work: WorkOptions;
  journal: Journal;
  /** The file in which the lines of a record grow, job by job. */
  record?: string;
  /** A Redis to queue the chunks on, and the name of the queue. */
  queue?: { url: string; id: string };
}

type StoredResult<Counts> = JobResult<Counts> & { type: "job" };
type JobState<Counts> = PendingJob & { job: Job<Counts>; name: string; result: JobResult<Counts>; stored: number };

/** How long a result that has been counted may wait to be stored. */
const SAVE_AFTER_MS = 250;

function isFinished<Counts>({ job, result }: JobState<Counts>): boolean {
  return result.done >= unitsIn(job.whole) || (result.done > 0 && job.isSettled?.(result.tally) === true);
}

/** Orders jobs by the group that their first entrant is in, and then by their last entrant. */
function playOrderOf({ whole }: Job<unknown>): number {
  const entrants = entrantsIn(whole);
  return groupOf(entrants) * 2 ** 16 + Math.max(...entrants);
}

export class Runner {
  readonly lineup: Lineup;
  readonly journal: Journal;
  readonly entrants: TrackedEntrant[];
  /** By each job's name, the units of it that this call has played and stored. */
  readonly unitsPlayed = new Map<string, number>();
  /** Each job that the present pool has been given, with how many of its units were dispatched. */
  readonly dispatched = new Map<Job<unknown>, number>();
  readonly setup: RunnerSetup;
  /** The turns or games that this call has played and stored. */
  played = 0;
  /** By name, the jobs that have been asked for since the pool started. */
  private readonly states = new Map<string, JobState<unknown>>();
  private readonly faultsShown = new Map<number, number>();
  private local: { pool: Pool; load: EntrantLoader } | undefined;
  private redis: Redis | undefined;
  private queue: QueueExecutor | undefined;

  private constructor(setup: RunnerSetup) {
    this.setup = setup;
    this.lineup = setup.lineup;
    this.journal = setup.journal;
    this.entrants = setup.lineup.entrants.map((entrant) => new TrackedEntrant(entrant));
  }

  /** Does some work with a runner, and then ends its threads, programs and connections. */
  static async using<T>(setup: RunnerSetup, use: (runner: Runner) => Promise<T>): Promise<T> {
    const { queue, work } = setup;
    const runner = new Runner(setup);
    // Nothing of Redis is loaded without a URL.
    if (queue) runner.redis = await (await import("./queue/connection.js")).connect(parseRedisUrl(queue.url), work);
    return use(runner).finally(() => runner.closePool().finally(() => runner.redis?.disconnect()));
  }

  private open(): { pool: Pool; load: EntrantLoader } {
    if (this.local) return this.local;
    const pool = new Pool(this.setup.work);
    this.local = { pool, load: loaderOn(pool, this.lineup) };
    return this.local;
  }

  /** This machine's threads, whoever plays the chunks. They start when they are first wanted. */
  get pool(): Pool {
    return this.open().pool;
  }

  /** Whatever is played next gets new threads. */
  async closePool(): Promise<void> {
    const { local, queue } = this;
    [this.local, this.queue] = [undefined, undefined];
    this.dispatched.clear();
    this.states.clear();
    await Promise.all([local?.pool.close(), queue?.close()]);
  }

  readonly load: EntrantLoader = (entrant) => this.open().load(entrant);

  /** Plays a chunk on this machine, and stores nothing. */
  readonly playHere = (chunk: Chunk): Promise<PlayedChunk[]> =>
    this.pool.run("play.chunk", { seed: this.setup.seed, chunk });

  /** The jobs that have been asked for since the pool started. */
  get jobs(): Job<unknown>[] {
    return [...this.states.values()].map(({ job }) => job);
  }

  /** The jobs that the present pool has begun and not finished. */
  get jobsUnderWay(): Job<unknown>[] {
    return [...this.states.values()].flatMap((state) =>
      this.dispatched.has(state.job) && !isFinished(state) ? state.job : [],
    );
  }

  /** For each entrant, a figure of the jobs' results, summed. `place` is the entrant's in the job. */
  totalsOf(figure: (result: JobResult<unknown>, place: number, job: Job<unknown>) => number): number[] {
    const totals = this.entrants.map(() => 0);
    for (const { job, result } of this.states.values())
      for (const [place, entrant] of entrantsIn(job.whole).entries()) totals[entrant] += figure(result, place, job);
    return totals;
  }

  /** Resolves to each job's result. `describe` may put the progress of these jobs in terms of the whole run. */
  async play<Counts>(
    jobs: readonly Job<Counts>[],
    describe = (progress: Progress, _: Counts | undefined): Progress => progress,
  ): Promise<JobResult<Counts>[]> {
    const { states, recordBytes } = this.restore(jobs);
    const missing = states.filter((state) => !isFinished(state));
    if (missing.length === 0) return states.map(({ result }) => result);
    if (this.setup.record) truncateSync(this.setup.record, recordBytes);
    else if (this.entrants.length > ENTRANTS_AT_A_TIME) missing.sort((a, b) => playOrderOf(a.job) - playOrderOf(b.job));
    const playsIn = (some: JobState<Counts>[], units: (state: JobState<Counts>) => number): number =>
      sum(some.map((state) => units(state) * playsPerUnit(state.job.whole)));
    const [unit, total] = [jobs[0].whole.kind, playsIn(states, ({ job }) => unitsIn(job.whole))];
    const [before, playedBefore] = [playsIn(states, ({ from }) => from), this.played];
    await this.playMissing(missing, ({ job, result, stored }) => {
      const done = before + this.played - playedBefore + (result.done - stored) * playsPerUnit(job.whole);
      this.setup.work.onProgress?.(describe({ unit, done, total }, result.tally));
    });
    return states.map(({ result }) => result);
  }

  /** Finds the most of each job that the journal has. A record cannot be mended in the middle, so with one, nothing is kept after a gap. */
  private restore<Counts>(jobs: readonly Job<Counts>[]): { states: JobState<Counts>[]; recordBytes: number } {
    const { record } = this.setup;
    let room = record ? intactLength(record) : Number.POSITIVE_INFINITY;
    let recordBytes = 0;
    const states = jobs.map((job): JobState<Counts> => {
      const entrants = entrantsIn(job.whole);
      const ids = entrants.map((entrant) => this.entrants[entrant].version?.id);
      const name = job.name ?? digestOf(ids, { ...job.whole, sets: 0, plain: 0 });
      const [found] = this.journal
        .find<StoredResult<Counts>>("job", name)
        .filter((stored) => stored.done <= unitsIn(job.whole) && recordBytes + stored.recordBytes <= room)
        .flatMap((stored) => (job.reuse ? (job.reuse(stored) ?? []) : stored))
        .sort((a, b) => b.done - a.done);
      const lists = { faults: entrants.map(() => []), seconds: entrants.map(() => 0), timeouts: entrants.map(() => 0) };
      const result = found ?? { done: 0, tally: undefined, ...lists, recordBytes: 0 };
      const state = { job, name, result, from: result.done, stored: result.done };
      this.states.set(name, state);
      recordBytes += result.recordBytes;
      if (record && !isFinished(state)) room = -1;
      return state;
    });
    return { states, recordBytes };
  }

  private async executorFor(needed: readonly number[]): Promise<Executor> {
    const { lineup, redis, pool } = this;
    const { work, seed, queue } = this.setup;
    await Promise.all((lineup.judged ? [...needed, lineup.entrants.length] : needed).map(this.load));
    if (!redis || !queue) return { size: () => work.workers, play: this.playHere };
    const { QueueExecutor } = await import("./queue/queue-executor.js");
    const { writeManifest } = await import("./queue/manifest.js");
    const { checkingExtraFiles } = await import("./queue/shared-files.js");
    const fingerprintOf = (at: number): Fingerprint => this.entrants[at].fingerprint.include(pool.fileUseOf(at));
    if (!this.queue) {
      // Each strategy file makes one decision here, so that the manifest lists any file that it opens on first use.
      await Promise.all(needed.map((at) => lineup.entrants[at].kind === "file" && askOneQuestion(pool, at, seed)));
      const fingerprints = this.entrants.map((_, at) => (needed.includes(at) ? fingerprintOf(at) : undefined));
      this.queue = new QueueExecutor(redis, queue.id, writeManifest(lineup, fingerprints, seed, work), pool);
    }
    return checkingExtraFiles(this.queue, this.playHere, fingerprintOf, (note) => pool.noteOnce(note));
  }

  private async playMissing<Counts>(
    missing: JobState<Counts>[],
    report: (state: JobState<Counts>) => void,
  ): Promise<void> {
    const executor = await this.executorFor(unique(missing.flatMap(({ job }) => entrantsIn(job.whole))));
    const { pool, dispatched } = this;
    // Time that was lost in trials is not held against an entrant.
    pool.timeouts = this.totalsOf((result, place) => result.timeouts[place]);
    const onDispatch = ({ job }: PendingJob, chunk: Chunk): unknown =>
      dispatched.set(job, (dispatched.get(job) ?? 0) + unitsIn(chunk));
    let [current] = missing;
    const saving = setInterval(() => {
      try {
        this.save(current);
      } catch (error) {
        pool.fail(error as Error);
      }
    }, SAVE_AFTER_MS);
    try {
      report(current);
      for await (const [state, played] of playInOrder(missing, executor, onDispatch)) {
        current = state;
        this.count(state, played);
        this.reportFaults(played);
        if (isFinished(state)) this.save(state);
        report(state);
        if (pool.failure) throw pool.failure;
        if (isFinished(state) && state === missing.at(-1)) return;
      }
    } finally {
      clearInterval(saving);
      this.save(current);
    }
  }

  private count<Counts>({ job, result }: JobState<Counts>, played: PlayedChunk): void {
    const { record, work } = this.setup;
    const chunk = sliceOf(job, result.done);
    // A timeout, or a program that dies, may be the machine's doing.
    const repeatable = !played.faults?.some(
      ({ entrant, timedOut }) => timedOut || this.lineup.entrants[entrant].kind === "exec",
    );
    if (record && played.record) appendWhole(record, played.record);
    for (const [place, entrant] of entrantsIn(chunk).entries()) {
      const { fingerprint } = this.entrants[entrant];
      if (repeatable) this.entrants[entrant].extendTrial(chunk, played);
      for (const { entrant: faulty, cause, position } of played.faults ?? [])
        if (faulty === entrant && result.faults[place].length < FAULTS_SHOWN)
          result.faults[place].push({ cause: fingerprint.publishable(cause), position });
      result.seconds[place] = Number((result.seconds[place] + (played.seconds?.[entrant] ?? 0)).toPrecision(6));
      result.timeouts[place] += played.timeouts?.filter((late) => late === entrant).length ?? 0;
    }
    if (played.timeouts?.length) result.timeout = work.timeout;
    result.luck = this.lineup.judged && !("plain" in chunk && chunk.plain) ? LUCK_REVISION : undefined;
    result.recordBytes += Buffer.byteLength(played.record ?? "");
    result.tally = (job.add ?? addTally)(result.tally as never, played.tally as never) as Counts;
    result.done += unitsIn(chunk);
  }

  /** Shows each entrant's first faults, and ends the work if one has run out of time too often. A contest has a report of faults instead. */
  private reportFaults({ faults = [], timeouts = [] }: PlayedChunk): void {
    const { names, contest } = this.lineup;
    const { maxTimeouts, onNote } = this.setup.work;
    for (const fault of contest ? [] : faults) {
      const shown = this.faultsShown.get(fault.entrant) ?? 0;
      this.faultsShown.set(fault.entrant, shown + 1);
      if (shown < FAULTS_SHOWN) onNote?.(`Forfeit: ${describeFault(fault, names[fault.entrant])}`);
    }
    const totals = timeouts.length > 0 ? this.totalsOf((result, place) => result.timeouts[place]) : [];
    const late = timeouts.find((entrant) => totals[entrant] > maxTimeouts);
    if (late === undefined) return;
    const blame = blameForSlowness(
      late,
      faults.find(({ entrant, timedOut }) => entrant === late && timedOut),
    );
    throw new RunError(words`${names[late]} is too slow. ${tooManyTimeouts(maxTimeouts)}`, { blame });
  }

  /** Stores what has been counted of a job, and before that the versions that played it. */
  private save<Counts>(state: JobState<Counts>): void {
    const { job, name, result, stored } = state;
    if (result.done === stored) return;
    for (const entrant of entrantsIn(job.whole))
      this.entrants[entrant].save(this.journal, this.pool.fileUseOf(entrant), this.lineup.contest);
    const finished = isFinished(state);
    if (finished || this.journal.folder) this.journal.add({ ...result, type: "job", key: name, partial: !finished });
    this.played += (result.done - stored) * playsPerUnit(job.whole);
    this.unitsPlayed.set(name, (this.unitsPlayed.get(name) ?? 0) + result.done - stored);
    state.stored = result.done;
  }
}
