import { InputError } from "../../base/errors.js";
import type { Entrant, WorkOptions } from "../../runs/request.js";
import { parseEntrants } from "../entrants/parse.js";
import { parseRedisUrl } from "../queue/redis-url.js";

export type WorkerOptions = WorkOptions & { redis?: string; python?: string; sandbox?: string };

/** Plays queued runs for the built-ins and these strategies, until the signal aborts. */
export async function workForQueue(
  strategies: readonly string[],
  options: WorkerOptions & { signal: AbortSignal },
): Promise<never> {
  if (options.redis === undefined)
    throw new InputError("A worker needs a queue: caddie worker --redis redis://host:6379");
  const address = parseRedisUrl(options.redis);
  parseEntrants(strategies, options);
  // A folder is read again for each run, so that a late entry needs no restart.
  const offered = (): Entrant[] => parseEntrants(strategies, { ...options, onNote: undefined, lenient: true });
  return (await import("../queue/queue-worker.js")).serveQueue(address, offered, options);
}
