import { InputError } from "../../input/errors.js";
import { parseEntrants } from "../../runner/entrants.js";
import { parseRedisUrl } from "../../runner/queue/redis-url.js";
import { timeoutOf } from "../../runner/work.js";
import type { CommonFlags } from "../output.js";
import { working } from "../working.js";

export async function run(strategies: string[], flags: CommonFlags & { redis?: string }): Promise<void> {
  if (flags.redis === undefined)
    throw new InputError("A worker needs a queue: caddie worker --redis redis://host:6379");
  const address = parseRedisUrl(flags.redis);
  const offered = parseEntrants(strategies);
  timeoutOf(flags);
  await working(flags, async (work) =>
    (await import("../../runner/queue/queue-worker.js")).serveQueue(address, offered, work),
  );
}
