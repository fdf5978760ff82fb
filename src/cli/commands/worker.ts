import { InputError } from "../../base/errors.js";
import { parseEntrants } from "../../node/entrants/parse.js";
import { readWork } from "../../node/pool/work.js";
import { parseRedisUrl } from "../../node/queue/redis-url.js";
import type { CommonFlags } from "../output.js";
import { working } from "../working.js";

export async function run(strategies: string[], flags: CommonFlags & { redis?: string }): Promise<void> {
  if (flags.redis === undefined)
    throw new InputError("A worker needs a queue: caddie worker --redis redis://host:6379");
  const address = parseRedisUrl(flags.redis);
  const offered = parseEntrants(strategies);
  readWork(flags);
  await working(flags, async (work) =>
    (await import("../../node/queue/queue-worker.js")).serveQueue(address, offered, work),
  );
}
