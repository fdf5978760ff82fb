import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { Interrupted, option, RunError, words } from "../../base/errors.js";
import type { WorkOptions } from "../pool/work.js";
import { PREFIX } from "./keys.js";
import type { RedisAddress } from "./redis-url.js";
import { explainRedis } from "./refusals.js";

const CONNECT_MS = 4000;
const MIN_VERSION = 5;

export function ignore(): void {}

/** Waits for some work, but no longer than this. With Redis gone, its commands wait for ever. */
export async function waitWithTimeout(milliseconds: number, work: Promise<unknown>): Promise<void> {
  const timer = new AbortController();
  await Promise.race([work.catch(ignore), sleep(milliseconds, undefined, { signal: timer.signal }).catch(ignore)]);
  timer.abort();
}

/** Tries what the queue will need, since BullMQ would wait for ever on some refusals. */
async function tryServer(redis: Redis, onNote: Partial<WorkOptions>["onNote"]): Promise<void> {
  const info = await redis.info();
  const field = (name: string): string => new RegExp(`^${name}:(\\S*)`, "m").exec(info)?.[1] ?? "";
  if (field("cluster_enabled") === "1") throw new Error("it runs in cluster mode");
  if (Number.parseInt(field("redis_version"), 10) < MIN_VERSION)
    throw new Error(`it is of version ${field("redis_version")}, and ${MIN_VERSION} or later is needed`);
  if (field("maxmemory_policy").startsWith("allkeys") && Number(field("maxmemory")) > 0)
    onNote?.(
      "This Redis evicts keys when it is full. Lost chunks are queued again, but maxmemory-policy noeviction is safer.",
    );
  await redis.client("SETNAME", "dice-caddie");
  await redis.eval('redis.call("set", KEYS[1], 1) return redis.call("del", KEYS[1])', 1, `${PREFIX}:probe`);
}

/** Connects within seconds or fails. Once connected, it reconnects for as long as it takes, and says so. */
export async function connect(
  { label, options }: RedisAddress,
  { onNote, signal }: Partial<WorkOptions>,
): Promise<Redis> {
  const redis = new Redis({
    ...options,
    // BullMQ needs commands to wait out a lost connection, not fail.
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => Math.min(100 * attempt, 1000),
    disconnectTimeout: 100,
    disableClientInfo: true,
  });
  let trouble: { cause: string; fix?: string } = { cause: "it does not answer" };
  let ready = false;
  await waitWithTimeout(
    CONNECT_MS,
    new Promise<void>((resolve) => {
      const refused = (error: unknown): void => {
        trouble = explainRedis(error);
        resolve();
      };
      redis.on("error", refused);
      redis.once("ready", () =>
        tryServer(redis, onNote).then(() => {
          ready = true;
          resolve();
        }, refused),
      );
      signal?.addEventListener("abort", () => resolve(), { once: true });
    }),
  );
  if (!ready || signal?.aborted) {
    redis.disconnect();
    if (signal?.aborted) throw new Interrupted("Interrupted.");
    const cause = trouble.cause.replaceAll(options.password ?? "\0", "***");
    const fix = trouble.fix ?? words`Check that it is running, and the address in ${option("redis")}`;
    throw new RunError(words`Cannot use Redis at ${label}: ${cause}. ${fix}.`);
  }
  let lost = false;
  redis.on("reconnecting", () => {
    if (!lost) onNote?.(`Lost Redis at ${label}. Waiting for it to come back.`);
    lost = true;
  });
  redis.on("ready", () => {
    if (lost) onNote?.(`Redis at ${label} is back.`);
    lost = false;
  });
  return redis;
}
