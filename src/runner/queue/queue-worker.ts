import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { Interrupted, messageOf } from "../../input/errors.js";
import { counted } from "../../input/numbers.js";
import { enlist } from "../enlist.js";
import type { Entrant } from "../entrants.js";
import { Pool } from "../pool.js";
import { type WorkOptions, workerCount } from "../work.js";
import type { Chunk, PlayedChunk } from "../worker/strategy-tasks.js";
import { failure, type Reply } from "../worker/tasks.js";
import { atMost, connect, ignore } from "./connection.js";
import { checkFiles, findOwn, readNotice } from "./notice.js";
import { PREFIX, readNotices, reply, sweep } from "./notice-board.js";
import type { RedisAddress } from "./redis-url.js";

const LOOK_EVERY_MS = 100;
/** A chunk whose worker has not renewed its lock for this long goes back in the queue. */
const LOCK_MS = 4000;

/** This worker's part in one run: a pool of its own, fed from the run's queue. */
class Shift {
  readonly notice: string;
  /** Undefined while it gets ready, null once it plays, or why it will not. */
  refusal: string | null | undefined;
  played = 0;
  private readonly stop = new AbortController();
  private readonly started: Promise<void>;
  private pool: Pool | undefined;
  private connection: Redis | undefined;
  private feeder: Worker | undefined;

  constructor(redis: Redis, id: string, notice: string, offered: readonly Entrant[], work: WorkOptions) {
    this.notice = notice;
    this.started = this.start(redis, id, offered, work).catch((error) => {
      if (error instanceof Interrupted) return;
      this.refusal = messageOf(error);
      work.onNote?.(`Refused run ${id.slice(0, 8)}: ${this.refusal}`);
      return this.pool?.close();
    });
  }

  /** Whether a strategy has stuck or crashed, which leaves the pool of no more use. */
  get broken(): boolean {
    return this.refusal === null && this.pool?.failed === true;
  }

  private async start(redis: Redis, id: string, offered: readonly Entrant[], work: WorkOptions): Promise<void> {
    const { game, seed, singleHole, timeout, entrants } = readNotice(this.notice);
    const own = entrants.map((wanted) => findOwn(wanted, offered));
    const pool = new Pool({ ...work, timeout: work.timeout ?? timeout, signal: this.stop.signal });
    this.pool = pool;
    const { field, sources } = await enlist(pool, game, own, singleHole, work);
    for (const [index, wanted] of entrants.entries()) checkFiles(wanted, sources[index], true);
    field.names = entrants.map(({ label }) => label);
    pool.names = field.names;
    const play = async ({ data: chunk }: { data: Chunk }): Promise<Reply<PlayedChunk>> => {
      try {
        const value = await pool.run("playChunk", { field, seed, chunk });
        this.played++;
        return { value };
      } catch (error) {
        // Failing the job hands it to another worker. Any other error is the run's, and goes to its coordinator.
        if (error instanceof Interrupted) throw error;
        return failure(error);
      }
    };
    if (this.stop.signal.aborted) return;
    // A connection of its own, because ending the shift disconnects it.
    this.connection = redis.duplicate().on("error", ignore);
    this.feeder = new Worker(id, play, {
      connection: this.connection,
      prefix: PREFIX,
      // One chunk at hand for each core while the last one's result is on its way.
      concurrency: 2 * pool.workers,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 4,
      maxStalledCount: 1000,
      runRetryDelay: 500,
      drainDelay: 1,
    }).on("error", ignore);
    this.refusal = null;
    work.onNote?.(`Joined run ${id.slice(0, 8)}: ${messageOf(field.names.join(", "))} in ${game.name}.`);
  }

  async end(): Promise<void> {
    // The feeder stops taking jobs at once, and waits only for those that the abort is about to fail.
    const closing = this.feeder?.close();
    this.stop.abort();
    await this.started;
    await Promise.all([this.pool?.close(), closing && atMost(400, closing)]);
    await atMost(100, this.feeder?.disconnect() ?? Promise.resolve());
    this.connection?.disconnect();
  }
}

/** Plays chunks for every run on a Redis that it can, until the signal aborts. */
export async function serveQueue(
  address: RedisAddress,
  offered: readonly Entrant[],
  work: WorkOptions & { signal: AbortSignal },
): Promise<never> {
  const cores = workerCount(work);
  const redis = await connect(address, work);
  const me = randomUUID();
  const name = `${hostname()}/${process.pid}`;
  const shifts = new Map<string, Shift>();
  const leave = async (id: string, shift: Shift): Promise<void> => {
    shifts.delete(id);
    await shift.end();
    if (shift.refusal === null) work.onNote?.(`Left run ${id.slice(0, 8)} after ${counted(shift.played, "chunk")}.`);
    await atMost(
      300,
      reply(redis, id, me, null).then(() => sweep(redis, id)),
    );
  };
  const look = async (beat: number): Promise<void> => {
    const notices = await readNotices(redis);
    for (const [id, shift] of shifts) if (notices.get(id) !== shift.notice || shift.broken) await leave(id, shift);
    for (const [id, notice] of notices) {
      if (work.signal.aborted) return;
      if (notice === null) {
        await sweep(redis, id);
        continue;
      }
      const shift = shifts.get(id) ?? new Shift(redis, id, notice, offered, work);
      shifts.set(id, shift);
      if (shift.refusal !== undefined)
        await reply(redis, id, me, { name, cores, refusal: shift.refusal ?? undefined, beat });
    }
  };
  work.onNote?.(
    `Connected to Redis at ${address.label} with ${counted(cores, "core")}. Waiting for a run; Ctrl-C stops.`,
  );
  let wake = ignore;
  work.signal.addEventListener("abort", () => wake());
  for (let beat = 0; !work.signal.aborted; beat++) {
    await new Promise<void>((resolve) => {
      wake = resolve;
      look(beat)
        .catch(ignore)
        .then(() => sleep(LOOK_EVERY_MS))
        .then(resolve);
    });
  }
  await Promise.all([...shifts].map(([id, shift]) => leave(id, shift)));
  redis.disconnect();
  throw new Interrupted("Stopped.");
}
