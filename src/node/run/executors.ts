import type { Executor } from "../../runs/schedule.js";
import type { LoadedLineup } from "../pool/load-lineup.js";
import type { Pool } from "../pool/pool.js";
import type { Work } from "../pool/work.js";
import { parseRedisUrl } from "../queue/redis-url.js";

/** A source of executors for one run: the local pool, or a connection to a queue. */
export interface Executors {
  /** `id` names the run's queue, if it has one. */
  create(pool: Pool, loaded: LoadedLineup, seed: string, id: string): Executor;
  close(): Promise<void>;
}

const local: Executors = {
  create: (pool, { lineup }, seed) => ({
    size: () => pool.work.workers,
    play: (_, chunk) => pool.run("play.chunk", { lineup, seed, chunk }),
  }),
  close: async () => {},
};

/** The local pool or, given a URL, a queue. Nothing of Redis is loaded without one. */
export async function openExecutors(url: string | undefined, work: Work): Promise<Executors> {
  if (url === undefined) return local;
  const address = parseRedisUrl(url);
  const [{ connect }, { QueueExecutor }, { writeManifest }] = await Promise.all([
    import("../queue/connection.js"),
    import("../queue/queue-executor.js"),
    import("../queue/manifest.js"),
  ]);
  const redis = await connect(address, work);
  let executor: InstanceType<typeof QueueExecutor> | undefined;
  return {
    create(pool, loaded, seed, id) {
      executor = new QueueExecutor(redis, id, writeManifest(loaded, seed, work), pool);
      return executor;
    },
    async close() {
      await executor?.close();
      redis.disconnect();
    },
  };
}
