import { setTimeout as sleep } from "node:timers/promises";
import { Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import { InputError, messageOf, RunError } from "../../input/errors.js";
import { counted, sum } from "../../input/numbers.js";
import type { Chunk, PlayedChunk } from "../../runs/chunks.js";
import type { WorkOptions } from "../../runs/request.js";
import type { Executor } from "../../runs/schedule.js";
import type { Pool } from "../pool/pool.js";
import { type Reply as TaskReply, unwrap } from "../pool/tasks.js";
import { atMost, ignore } from "./connection.js";
import { PREFIX, postManifest, type Reply, readReplies, sweep, withdrawManifest } from "./keys.js";

interface Waiting {
  chunk: Chunk;
  /** How many times it has been queued again. It is part of the job's id. */
  attempt: number;
  checkedAt: number;
  settle(reply: TaskReply<PlayedChunk>): void;
}

const TICK_MS = 200;
/** A chunk that has been out this long is looked up, in case Redis has lost it. */
const OVERDUE_MS = 3000;
/** A worker whose beat has stood still this long no longer counts. */
const SILENT_MS = 5000;
const ONLY_REFUSALS_MS = 30_000;
const REDIS_GONE_MS = 120_000;
const MOST_CORES = 4096;

/**
 * Has a run's chunks played by `caddie worker` processes, through a BullMQ queue of the run's own.
 * Redis holds nothing that matters: whatever it loses is queued again, and a chunk that comes back twice counts once.
 */
export class QueueExecutor implements Executor {
  private readonly redis: Redis;
  private readonly id: string;
  private readonly pool: Pool;
  private readonly onNote: WorkOptions["onNote"];
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly waiting = new Map<number, Waiting>();
  private readonly workers = new Map<string, Reply & { heardAt: number }>();
  private readonly timer: NodeJS.Timeout;
  private unsent: number[] = [];
  private tickedAt = performance.now();
  private ticking = false;
  private closed = false;
  private state: "new" | "waiting" | "working" = "new";
  private everWorked = false;
  private refusedAt: number | undefined;

  /** `id` is the same when a run is resumed, so that it takes over the keys that it left. */
  constructor(redis: Redis, id: string, manifest: string, pool: Pool) {
    this.redis = redis;
    this.id = id;
    this.pool = pool;
    this.onNote = pool.work.onNote;
    this.queue = new Queue(id, { connection: redis, prefix: PREFIX, streams: { events: { maxLen: 4000 } } });
    this.events = new QueueEvents(id, { connection: redis, prefix: PREFIX, lastEventId: "0" });
    this.queue.on("error", ignore);
    this.events.on("error", ignore);
    this.events.on("completed", ({ jobId, returnvalue }) => {
      const index = Number.parseInt(jobId, 10);
      this.waiting.get(index)?.settle(returnvalue as unknown as TaskReply<PlayedChunk>);
      this.waiting.delete(index);
    });
    // A job fails only when its worker is leaving.
    this.events.on("failed", ({ jobId }) => this.requeue(Number.parseInt(jobId, 10)));
    const tick = (): void => void this.tick(manifest).catch((error) => this.trouble(error));
    this.timer = setInterval(tick, TICK_MS);
    tick();
  }

  size(): number {
    return Math.min(MOST_CORES, Math.max(2, sum(this.live().map(({ cores }) => cores))));
  }

  play(index: number, chunk: Chunk): Promise<PlayedChunk> {
    const replied = new Promise<TaskReply<PlayedChunk>>((settle) => {
      this.waiting.set(index, { chunk, attempt: 0, checkedAt: performance.now(), settle });
    });
    this.send(index);
    return this.pool.guard(replied).then(unwrap);
  }

  private live(): Reply[] {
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
          jobId: `${next}-${waiting?.attempt}`,
          lifo: Boolean(waiting?.attempt),
          removeOnComplete: true,
          removeOnFail: true,
        };
        return waiting ? [{ name: "chunk", data: waiting.chunk, opts }] : [];
      });
      if (!this.closed) this.queue.addBulk(jobs).catch((error) => this.trouble(error));
    });
  }

  /** Redis refuses commands for a moment as it starts. Any other refusal, such as being full, ends the run. */
  private trouble(error: unknown): void {
    const refused = (error as Error)?.name === "ReplyError" && !/LOADING|NOSCRIPT|BUSY/.test(messageOf(error));
    if (refused) this.pool.fail(new RunError(`Redis refused a command: ${messageOf(error)}`));
  }

  private async tick(manifest: string): Promise<void> {
    if (this.redis.status !== "ready" && performance.now() - this.tickedAt > REDIS_GONE_MS) {
      this.pool.fail(new RunError(`Redis has been gone for ${REDIS_GONE_MS / 1000} s.`));
    }
    if (this.ticking || this.closed) return;
    this.ticking = true;
    try {
      await postManifest(this.redis, this.id, manifest);
      this.hear(await readReplies(this.redis, this.id));
      await this.findLost();
    } finally {
      this.ticking = false;
    }
  }

  private hear(replies: Map<string, Reply>): void {
    const now = performance.now();
    this.tickedAt = now;
    for (const worker of this.workers.keys()) if (!replies.has(worker)) this.workers.delete(worker);
    for (const [worker, reply] of replies) {
      const before = this.workers.get(worker);
      const name = messageOf(reply.name);
      if (reply.refusal && before?.refusal !== reply.refusal)
        this.onNote?.(`Worker ${name} refuses the run: ${messageOf(reply.refusal)}`);
      else if (!before) this.onNote?.(`Worker ${name} joins with ${counted(Number(reply.cores), "core")}.`);
      this.workers.set(worker, { ...reply, heardAt: before?.beat === reply.beat ? before.heardAt : now });
    }
    const state = this.live().length > 0 ? "working" : "waiting";
    if (state === "waiting" && this.state !== state) {
      this.onNote?.("Waiting for a worker. Start one with: caddie worker --redis URL [STRATEGY...]");
    }
    this.state = state;
    this.everWorked ||= state === "working";
    const refusal = [...this.workers.values()].find((worker) => worker.refusal)?.refusal;
    this.refusedAt = refusal ? (this.refusedAt ?? now) : undefined;
    if (!this.everWorked && now - (this.refusedAt ?? now) > ONLY_REFUSALS_MS) {
      this.pool.fail(new InputError(`Every worker refuses the run. One says: ${messageOf(refusal)}`));
    }
  }

  private async findLost(): Promise<void> {
    const overdue = [...this.waiting].filter(([, { checkedAt }]) => this.tickedAt - checkedAt > OVERDUE_MS);
    await Promise.all(
      overdue.map(async ([index, waiting]) => {
        waiting.checkedAt = this.tickedAt;
        const state = await this.queue.getJobState(`${index}-${waiting.attempt}`);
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
    await atMost(redis.status === "ready" ? 700 : 0, leave());
    await atMost(100, Promise.all([this.events.close(), this.queue.close()]));
  }
}
