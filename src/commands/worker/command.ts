import { InputError } from "../../base/errors.js";
import type { Entrant } from "../../bots/entrant.js";
import { parseEntrants } from "../../bots/parse.js";
import { parseRedisUrl } from "../../runner/queue/redis-url.js";
import { defineCommand } from "../shared/command.js";
import { REDIS_OPTION, STRATEGY_LIST, STRATEGY_OPTIONS, WORKERS_OPTION } from "../shared/common-options.js";

export default defineCommand({
  name: "worker",
  summary: "play queued runs for the built-ins and the strategies named here",
  examples: ['worker --redis redis://localhost ./my-bot.ts "exec:python3 bot.py"'],
  options: {
    ...STRATEGY_LIST,
    redis: { ...REDIS_OPTION.redis, help: "the queue, as redis://:password@host:6379" },
    ...WORKERS_OPTION,
    ...STRATEGY_OPTIONS,
  },
  refuses: { flags: ["game", "rule", "seed", "out"], why: "that is chosen by each run" },
  async run({ options }): Promise<never> {
    const { strategies = [], redis, signal } = options;
    if (redis === undefined) throw new InputError("A worker needs a queue: caddie worker --redis redis://host:6379");
    const address = parseRedisUrl(redis);
    parseEntrants(strategies, options);
    // A folder is read again for each run, so that a late entry needs no restart.
    const offered = (): Entrant[] => parseEntrants(strategies, { ...options, onNote: undefined, lenient: true });
    const { serveQueue } = await import("../../runner/queue/queue-worker.js");
    return serveQueue(address, offered, { ...options, signal: signal as AbortSignal });
  },
});
