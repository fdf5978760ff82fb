// What coordinators and workers tell each other beside the queues. All of a run's keys start with caddie:<id>:,
// which is also where BullMQ puts the keys of its queue.
import type { Redis } from "ioredis";

export const PREFIX = "caddie";
const RUNS = `${PREFIX}:runs`;
/** A manifest lapses this long after its coordinator last renewed it. */
const MANIFEST_SECONDS = 15;
const RUN_ID = /^[0-9a-f-]{36}$/;

/** A worker's answer to a manifest: how many cores it brings, or why it cannot take part. */
export interface WorkerReply {
  name: string;
  cores: number;
  refusal?: string;
  /** Changes while the worker lives, so that no two clocks need agree. */
  beat: number;
}

const manifestKey = (id: string): string => `${PREFIX}:${id}:notice`;
const repliesKey = (id: string): string => `${PREFIX}:${id}:replies`;

export async function postManifest(redis: Redis, id: string, manifest: string): Promise<void> {
  // Not a transaction, whose refusal would hide its cause. The manifest comes first, or a worker could sweep the run away.
  await Promise.all([redis.set(manifestKey(id), manifest, "EX", MANIFEST_SECONDS), redis.sadd(RUNS, id)]);
}

export async function withdrawManifest(redis: Redis, id: string): Promise<void> {
  await redis.del(manifestKey(id));
}

/** Each listed run's manifest, or null if it has lapsed. */
export async function readManifests(redis: Redis): Promise<Map<string, string | null>> {
  const ids = (await redis.smembers(RUNS)).filter((id) => RUN_ID.test(id));
  const manifests = ids.length > 0 ? await redis.mget(ids.map(manifestKey)) : [];
  return new Map(ids.map((id, i) => [id, manifests[i]]));
}

export async function reply(redis: Redis, id: string, worker: string, answer: WorkerReply | null): Promise<void> {
  await (answer ? redis.hset(repliesKey(id), worker, JSON.stringify(answer)) : redis.hdel(repliesKey(id), worker));
}

export async function readReplies(redis: Redis, id: string): Promise<Map<string, WorkerReply>> {
  const replies = Object.entries(await redis.hgetall(repliesKey(id)));
  return new Map(replies.map(([worker, text]) => [worker, JSON.parse(text)]));
}

const DELETE_IF_OVER = `
if redis.call("exists", KEYS[1]) == 1 then return 0 end
redis.call("srem", KEYS[2], ARGV[1])
for i = 3, #KEYS do redis.call("del", KEYS[i]) end
return 1`;

/** Deletes every key of a run, unless its manifest is up. The last to leave a run calls it, whoever that is. */
export async function sweep(redis: Redis, id: string): Promise<void> {
  let cursor = "0";
  do {
    const [next, keys] = await redis.scan(cursor, "MATCH", `${PREFIX}:${id}:*`, "COUNT", 1000);
    await redis.eval(DELETE_IF_OVER, 2 + keys.length, manifestKey(id), RUNS, ...keys, id);
    cursor = next;
  } while (cursor !== "0");
}
