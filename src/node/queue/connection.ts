import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { Interrupted, messageOf, option, RunError, words } from "../../input/errors.js";
import type { WorkOptions } from "../../runs/request.js";
import type { RedisAddress } from "./redis-url.js";

const CONNECT_MS = 4000;

export function ignore(): void {}

/** Waits for some work, but no longer than this. With Redis gone, its commands wait for ever. */
export async function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  const timer = new AbortController();
  await Promise.race([work.catch(ignore), sleep(milliseconds, undefined, { signal: timer.signal }).catch(ignore)]);
  timer.abort();
}

/** Connects within seconds or fails. Once connected, it reconnects for as long as it takes, and says so. */
export async function connect({ label, options }: RedisAddress, { onNote, signal }: WorkOptions): Promise<Redis> {
  const redis = new Redis({
    ...options,
    // BullMQ needs commands to wait out a lost connection, not fail.
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => Math.min(100 * attempt, 1000),
    disconnectTimeout: 100,
  });
  let cause = "it does not answer";
  let ready = false;
  await atMost(
    CONNECT_MS,
    new Promise<void>((resolve) => {
      redis.on("error", (error) => {
        cause = messageOf(error)
          .replaceAll(options.password ?? "\0", "***")
          .replace(/\.$/, "");
        if (/^NOAUTH/.test(cause)) cause = "it needs a password";
        resolve();
      });
      redis.once("ready", () => {
        ready = true;
        resolve();
      });
      signal?.addEventListener("abort", () => resolve(), { once: true });
    }),
  );
  if (!ready || signal?.aborted) {
    redis.disconnect();
    if (signal?.aborted) throw new Interrupted("Interrupted.");
    throw new RunError(
      words`Cannot use Redis at ${label}: ${cause}. Check that it is running, and the address and password in ${option("redis")}.`,
    );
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
