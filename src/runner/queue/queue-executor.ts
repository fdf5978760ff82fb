import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import { InputError, messageOf, RunError } from "../../base/errors.js";
import { sum } from "../../base/lists.js";
import { digestOf } from "../../files/digest.js";
import { pluralize } from "../../text/numbers.js";
import type { Chunk, Executor, PlayedChunk } from "../job.js";
import type { Pool } from "../pool/pool.js";
import type { WorkOptions } from "../pool/work.js";
import { type TaskReply, unwrap } from "../thread/reply.js";
import { waitWithTimeout } from "./connection.js";
import { PREFIX, postManifest, readReplies, sweep, type WorkerReply, withdrawManifest } from "./keys.js";
import { fatalRedisError } from "./refusals.js";

interface Waiting {
  chunk: Chunk;
  /** How many times it has been queued again. It is part of the job's id. */
  attempt: number;
  checkedAt: number;
  settle(reply: TaskReply<PlayedChunk[]>): void;
}

const TICK_MS = 200;
/** A chunk that has been out this long is looked up, in case Redis has lost it. */
const OVERDUE_MS = 3000;
/** A worker whose beat has stood still this long no longer counts. */
const SILENT_MS = 5000;
const ONLY_REFUSALS_MS = 30_000;
const REDIS_GONE_MS = 120_000;
const REMIND_EVERY_MS = 30_000;
const MAX_CORES = 4096;
/** Several times what the chunks that are out can send. Older events have been read, and a result may be megabytes. */
const EVENTS_PER_CORE = 128;

/**
 * Has a run's chunks played by `caddie worker` processes, through a BullMQ queue of the run's own.
 * Redis holds nothing that matters: whatever it loses is queued again, and a chunk that comes back twice counts once.
 */
export class QueueExecutor implements Executor {
  private readonly redis: Redis;
  private readonly id: string;
  private readonly pool: Pool;
  private readonly onNote: Partial<WorkOptions>["onNote"];
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly waiting = new Map<number, Waiting>();
  private readonly workers = new Map<string, WorkerReply & { heardAt: number }>();
  private readonly timer: NodeJS.Timeout;
  /** Part of each job's id. A killed run leaves jobs and results behind, which may be of other work under the same index. */
  private readonly sitting = randomUUID();
  /** Names each job, so that a worker that still has an earlier lineup does not play it. */
  private readonly manifestDigest: string;
  private chunks = 0;
  private unsent: number[] = [];
  private tickedAt = performance.now();
  /** How long the tick under way has waited for Redis. It is counted in ticks, so that a suspended run is not failed. */
  private unanswered: number | undefined;
  private readonly patience: number;
  private remindedAt = Number.NEGATIVE_INFINITY;
  private closed = false;

  private everWorked = false;
  private refusedAt: number | undefined;

  /** `id` is the same when a run is resumed, so that it takes over the keys that it left. */
  constructor(redis: Redis, id: string, manifest: string, pool: Pool, patience = REDIS_GONE_MS) {
    this.patience = patience;
    this.manifestDigest = digestOf(manifest);
    this.redis = redis;
    this.id = id;
    this.pool = pool;
    this.onNote = pool.work.onNote;
    this.queue = new Queue(id, { connection: redis, prefix: PREFIX, streams: { events: { maxLen: 4000 } } });
    this.events = new QueueEvents(id, { connection: redis, prefix: PREFIX, lastEventId: "0" });
    this.queue.on("error", (error) => this.onRedisError(error));
    this.events.on("error", (error) => this.onRedisError(error));
    this.events.on("completed", ({ jobId, returnvalue }) => {
      const index = this.indexOf(jobId);
      this.waiting.get(index)?.settle(returnvalue as unknown as TaskReply<PlayedChunk[]>);
      this.waiting.delete(index);
    });
    // A job fails only when its worker is leaving.
    this.events.on("failed", ({ jobId }) => this.requeue(this.indexOf(jobId)));
    this.queue.drain().catch((error) => this.onRedisError(error));
    const tick = (): void => void this.tick(manifest).catch((error) => this.onRedisError(error));
    this.timer = setInterval(tick, TICK_MS);
    tick();
  }

  size(): number {
    return Math.min(MAX_CORES, Math.max(2, sum(this.live().map(({ cores }) => cores))));
  }

  play(chunk: Chunk): Promise<PlayedChunk[]> {
    const index = this.chunks++;
    const replied = new Promise<TaskReply<PlayedChunk[]>>((settle) => {
      this.waiting.set(index, { chunk, attempt: 0, checkedAt: performance.now(), settle });
    });
    this.send(index);
    return this.pool.guard(replied).then(unwrap);
  }

  private jobId(index: number): string {
    return `${index}-${this.waiting.get(index)?.attempt}-${this.sitting}`;
  }

  /** The chunk that a job is for, or −1 if the job is from before the run was resumed. */
  private indexOf(jobId: string): number {
    return jobId.endsWith(this.sitting) ? Number.parseInt(jobId, 10) : -1;
  }

  private live(): WorkerReply[] {
    return [...this.workers.values()].filter(({ refusal, heardAt }) => !refusal && this.tickedAt - heardAt < SILENT_MS);
  }

  private requeue(index: number): void {
    const waiting = this.waiting.get(index);
    if (!waiting) return;
    waiting.attempt++;
    this.send(index);
  }

  /** Chunks that are ready in one turn of the event loop go out together. */
  private send(index: number): void {
    if (this.unsent.push(index) > 1) return;
    setImmediate(() => {
      const jobs = this.unsent.splice(0).flatMap((next) => {
        const waiting = this.waiting.get(next);
        const opts = {
          jobId: this.jobId(next),
          lifo: Boolean(waiting?.attempt),
          removeOnComplete: true,
          removeOnFail: true,
        };
        return waiting ? [{ name: this.manifestDigest, data: waiting.chunk, opts }] : [];
      });
      if (!this.closed) this.queue.addBulk(jobs).catch((error) => this.onRedisError(error));
    });
  }

  private onRedisError(error: unknown): void {
    const refusal = fatalRedisError(error);
    if (refusal && !this.closed) this.pool.fail(refusal);
  }

  private async tick(manifest: string): Promise<void> {
    if (this.closed) return;
    if (this.unanswered !== undefined) {
      this.unanswered += TICK_MS;
      const patience = `${this.patience / 1000} s`;
      if (this.unanswered === SILENT_MS && this.redis.status === "ready")
        this.onNote?.(`Redis has stopped answering. The run waits for it for ${patience} in all.`);
      if (this.unanswered >= this.patience) this.pool.fail(new RunError(`Redis has not answered for ${patience}.`));
      return;
    }
    this.unanswered = 0;
    try {
      await postManifest(this.redis, this.id, manifest);
      this.updateWorkers(await readReplies(this.redis, this.id));
      await this.findLost();
      await this.queue.trimEvents(EVENTS_PER_CORE * this.size());
    } finally {
      this.unanswered = undefined;
    }
  }

  private updateWorkers(replies: Map<string, WorkerReply>): void {
    const now = performance.now();
    this.tickedAt = now;
    for (const worker of this.workers.keys()) if (!replies.has(worker)) this.workers.delete(worker);
    for (const [worker, reply] of replies) {
      const before = this.workers.get(worker);
      const name = messageOf(reply.name);
      if (reply.refusal && before?.refusal !== reply.refusal)
        this.onNote?.(`Worker ${name} refuses the run: ${messageOf(reply.refusal)}`);
      else if (!before) this.onNote?.(`Worker ${name} joins with ${pluralize(Number(reply.cores), "core")}.`);
      this.workers.set(worker, { ...reply, heardAt: before?.beat === reply.beat ? before.heardAt : now });
    }
    const working = this.live().length > 0;
    if (!working && now - this.remindedAt > REMIND_EVERY_MS) {
      this.onNote?.("Waiting for a worker. Start one with: caddie worker --redis URL [STRATEGY...]");
      this.remindedAt = now;
    }
    if (working) this.remindedAt = Number.NEGATIVE_INFINITY;
    this.everWorked ||= working;
    const refusal = [...this.workers.values()].find((worker) => worker.refusal)?.refusal;
    this.refusedAt = refusal && !working ? (this.refusedAt ?? now) : undefined;
    if (now - (this.refusedAt ?? now) > ONLY_REFUSALS_MS) {
      const message = `Every worker refuses the run. One says: ${messageOf(refusal)}`;
      this.pool.fail(this.everWorked ? new RunError(message) : new InputError(message));
    }
  }

  private async findLost(): Promise<void> {
    const overdue = [...this.waiting].filter(([, { checkedAt }]) => this.tickedAt - checkedAt > OVERDUE_MS);
    await Promise.all(
      overdue.map(async ([index, waiting]) => {
        waiting.checkedAt = this.tickedAt;
        const state = await this.queue.getJobState(this.jobId(index));
        if (state !== "waiting" && state !== "active") this.requeue(index);
      }),
    );
  }

  /** Takes the run off Redis. Workers get a moment to leave first, since a leaving worker may write a key. */
  async close(): Promise<void> {
    const { redis, id } = this;
    this.closed = true;
    clearInterval(this.timer);
    const leave = async (): Promise<void> => {
      await withdrawManifest(redis, id);
      for (let look = 0; look < 20 && (await readReplies(redis, id)).size > 0; look++) await sleep(20);
      await sweep(redis, id);
    };
    await waitWithTimeout(redis.status === "ready" ? 700 : 0, leave());
    await waitWithTimeout(100, Promise.all([this.events.close(), this.queue.close()]));
  }
}
