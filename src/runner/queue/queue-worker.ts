import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { Interrupted, messageOf } from "../../base/errors.js";
import { FailureLatch } from "../../base/progress.js";
import type { Entrant } from "../../bots/entrant.js";
import { Fingerprint } from "../../bots/fingerprint.js";
import { digestOf } from "../../files/digest.js";
import { pluralize } from "../../text/numbers.js";
import { type Chunk, entrantsIn, type PlayedChunk } from "../job.js";
import { loadLineup, startProgram } from "../pool/lineup-loader.js";
import { Pool } from "../pool/pool.js";
import { type WorkOptions, workOptionsOf } from "../pool/work.js";
import { failure, type TaskReply } from "../thread/reply.js";
import { connect, ignore, waitWithTimeout } from "./connection.js";
import { PREFIX, readManifests, reply, sweep } from "./keys.js";
import { findLocalEntrant, readManifest } from "./manifest.js";
import type { RedisAddress } from "./redis-url.js";
import { fatalRedisError } from "./refusals.js";
import { checkFiles, expectFiles, extraFileReporter } from "./shared-files.js";

const POLL_INTERVAL_MS = 100;
/** A chunk whose worker has not renewed its lock for this long goes back in the queue. */
const LOCK_MS = 4000;

/** This worker's part in one run: a pool of its own, fed from the run's queue. */
class RunWorker {
  readonly manifest: string;
  /** Undefined while it gets ready, null once it plays, or why it will not. */
  refusal: string | null | undefined;
  played = 0;
  private readonly stop = new AbortController();
  private readonly started: Promise<void>;
  private pool: Pool | undefined;
  private connection: Redis | undefined;
  private feeder: Worker | undefined;

  constructor(redis: Redis, id: string, manifest: string, offered: () => Entrant[], work: Partial<WorkOptions>) {
    this.manifest = manifest;
    this.started = this.start(redis, id, offered, work).catch((error) => {
      if (error instanceof Interrupted) return;
      this.refusal = messageOf(error);
      work.onNote?.(`Refused run ${id.slice(0, 8)}: ${this.refusal}`);
      return this.pool?.close();
    });
  }

  /** Whether a strategy has stuck or crashed, which leaves the pool of no more use. */
  get broken(): boolean {
    return this.refusal === null && this.pool?.failure !== undefined;
  }

  private async start(redis: Redis, id: string, offered: () => Entrant[], work: Partial<WorkOptions>): Promise<void> {
    const { game, seed, singleHole, judged, contest, timeout, startup, maxTimeouts, entrants } = readManifest(
      this.manifest,
    );
    const here = offered();
    const own = entrants.map((wanted) => findLocalEntrant(wanted, here));
    const limits = { timeout: work.timeout ?? timeout, startup: work.startup ?? startup, maxTimeouts };
    const pool = new Pool(workOptionsOf({ ...work, ...limits, signal: this.stop.signal }));
    this.pool = pool;
    const lineup = await loadLineup(pool, { game, entrants: own, singleHole, judged, contest });
    const fingerprints = own.map((entrant) => new Fingerprint(entrant));
    const fingerprintOf = (at: number): Fingerprint => fingerprints[at].include(pool.fileUseOf(at));
    for (const [at, wanted] of entrants.entries()) {
      await startProgram(pool, at, seed);
      checkFiles(wanted.files, expectFiles(wanted.files, fingerprintOf(at)));
    }
    const withExtraFiles = extraFileReporter(
      entrants.map(({ files }) => files),
      fingerprintOf,
    );
    lineup.names = entrants.map(({ label }) => label);
    const manifestDigest = digestOf(this.manifest);
    const play = async ({ name, data: chunk }: { name: string; data: Chunk }): Promise<TaskReply<PlayedChunk[]>> => {
      if (name !== manifestDigest) throw new Interrupted("The run has changed.");
      try {
        const value = withExtraFiles(chunk, await pool.run("play.chunk", { seed, chunk }));
        // With its pool failed, the worker leaves the run and joins it afresh, which compares the files again.
        if (entrantsIn(chunk).some((at) => fingerprints[at].hasReadAnEdit(pool.fileUseOf(at)))) {
          pool.fail(new Interrupted("A file has changed."));
          throw pool.failure;
        }
        this.played++;
        return { value };
      } catch (error) {
        // Failing the job hands it to another worker. Any other error is the run's, and goes to its coordinator.
        if (error instanceof Interrupted) throw error;
        return failure(error);
      }
    };
    if (this.stop.signal.aborted) return;
    // A connection of its own, because ending the run disconnects it.
    this.connection = redis.duplicate().on("error", ignore);
    this.feeder = new Worker(id, play, {
      connection: this.connection,
      prefix: PREFIX,
      // One chunk at hand for each core while the last one's result is on its way.
      concurrency: 2 * pool.work.workers,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 4,
      maxStalledCount: 1000,
      runRetryDelay: 500,
      drainDelay: 1,
    }).on("error", (error) => {
      const refusal = fatalRedisError(error)?.message;
      if (refusal && refusal !== this.refusal) work.onNote?.(refusal);
      this.refusal = refusal ?? this.refusal;
    });
    this.refusal = null;
    work.onNote?.(`Joined run ${id.slice(0, 8)}: ${messageOf(lineup.names.join(", "))} in ${game.name}.`);
  }

  async end(): Promise<void> {
    // The feeder stops taking jobs at once, and waits only for those that the abort is about to fail.
    const closing = this.feeder?.close();
    this.stop.abort();
    await this.started;
    await Promise.all([this.pool?.close(), closing && waitWithTimeout(400, closing)]);
    await waitWithTimeout(100, this.feeder?.disconnect() ?? Promise.resolve());
    this.connection?.disconnect();
  }
}

/** Plays chunks for every run on a Redis that it can, until the signal aborts. */
export async function serveQueue(
  address: RedisAddress,
  offered: () => Entrant[],
  work: Partial<WorkOptions> & { signal: AbortSignal },
): Promise<never> {
  const cores = workOptionsOf(work).workers;
  const redis = await connect(address, work);
  const me = randomUUID();
  const name = `${hostname()}/${process.pid}`;
  const runs = new Map<string, RunWorker>();
  const leave = async (id: string, run: RunWorker): Promise<void> => {
    runs.delete(id);
    await run.end();
    if (run.refusal === null) work.onNote?.(`Left run ${id.slice(0, 8)} after ${pluralize(run.played, "chunk")}.`);
    await waitWithTimeout(
      300,
      reply(redis, id, me, null).then(() => sweep(redis, id)),
    );
  };
  const look = async (beat: number): Promise<void> => {
    const manifests = await readManifests(redis);
    for (const [id, run] of runs) if (manifests.get(id) !== run.manifest || run.broken) await leave(id, run);
    for (const [id, manifest] of manifests) {
      if (work.signal.aborted) return;
      if (manifest === null) {
        await sweep(redis, id);
        continue;
      }
      const run = runs.get(id) ?? new RunWorker(redis, id, manifest, offered, work);
      runs.set(id, run);
      if (run.refusal !== undefined)
        await reply(redis, id, me, { name, cores, refusal: run.refusal ?? undefined, beat });
    }
  };
  work.onNote?.(
    `Connected to Redis at ${address.label} with ${pluralize(cores, "core")}. Waiting for a run; Ctrl-C stops.`,
  );
  const serving = new FailureLatch();
  const trouble = (error: unknown): void => {
    const refusal = fatalRedisError(error);
    if (refusal) serving.fail(refusal);
  };
  work.signal.addEventListener("abort", () => serving.fail(new Interrupted("Stopped.")));
  for (let beat = 0; !serving.failure; beat++) {
    const silence = setTimeout(
      () => redis.status === "ready" && work.onNote?.("Redis has stopped answering. Waiting for it."),
      5000,
    );
    const looking = look(beat).catch(trouble);
    await serving.guard(looking.then(() => sleep(POLL_INTERVAL_MS))).catch(ignore);
    clearTimeout(silence);
  }
  await Promise.all([...runs].map(([id, run]) => leave(id, run)));
  redis.disconnect();
  throw serving.failure;
}
