import type { Executor } from "../../runs/plan.js";
import type { LoadedLineup } from "../pool/load-lineup.js";
import type { Pool } from "../pool/pool.js";
import type { Work } from "../pool/work.js";
import type { QueueExecutor } from "../queue/queue-executor.js";
import { parseRedisUrl } from "../queue/redis-url.js";

/** `id` names the queue, if there is one. Making an executor ends the one before. */
export type ExecutorMaker = (pool: Pool, loaded: LoadedLineup, seed: string, id: string) => Promise<Executor>;

export function localExecutor(pool: Pool, seed: string): Executor {
  return { size: () => pool.work.workers, play: (_, chunk) => pool.run("play.chunk", { seed, chunk }) };
}

/** Does some work whose chunks are played on its pool or, with a `url`, by the workers on a Redis. */
export async function withExecutors<T>(
  url: string | undefined,
  work: Work,
  use: (executorFor: ExecutorMaker) => Promise<T>,
): Promise<T> {
  if (url === undefined) return use(async (pool, _, seed) => localExecutor(pool, seed));
  // Nothing of Redis is loaded without a URL.
  const redis = await (await import("../queue/connection.js")).connect(parseRedisUrl(url), work);
  let queue: QueueExecutor | undefined;
  return use(async (pool, loaded, seed, id) => {
    await queue?.close();
    queue = (await import("../queue/queue-executor.js")).queueFor(redis, pool, loaded, seed, id);
    return queue;
  }).finally(async () => {
    await queue?.close();
    redis.disconnect();
  });
}
