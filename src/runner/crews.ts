import type { Enlisted } from "./enlist.js";
import type { Crew } from "./play-plan.js";
import type { Pool } from "./pool.js";
import { parseRedisUrl } from "./queue/redis-url.js";
import { timeoutOf, type WorkOptions } from "./work.js";

/** Where a run's chunks will be played. */
export interface Venue {
  /** `id` names the run's queue, if it has one. */
  hire(pool: Pool, enlisted: Enlisted, seed: string, id: string): Crew;
  leave(): Promise<void>;
}

const here: Venue = {
  hire: (pool, { field }, seed) => ({
    size: () => pool.workers,
    play: (_, chunk) => pool.run("playChunk", { field, seed, chunk }),
  }),
  leave: async () => {},
};

/** The local pool or, given a URL, a queue. Nothing of Redis is loaded without one. */
export async function openVenue(url: string | undefined, work: WorkOptions): Promise<Venue> {
  if (url === undefined) return here;
  const address = parseRedisUrl(url);
  const [{ connect }, { QueueCrew }, { writeNotice }] = await Promise.all([
    import("./queue/connection.js"),
    import("./queue/queue-crew.js"),
    import("./queue/notice.js"),
  ]);
  const redis = await connect(address, work);
  let crew: InstanceType<typeof QueueCrew> | undefined;
  return {
    hire(pool, enlisted, seed, id) {
      crew = new QueueCrew(redis, id, writeNotice(enlisted, seed, timeoutOf(work)), pool, work);
      return crew;
    },
    async leave() {
      await crew?.close();
      redis.disconnect();
    },
  };
}
