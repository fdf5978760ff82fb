// npm run bench:queue -- REDIS_URL: what the queue costs, and how many chunks one coordinator can take.
// Use a Redis with no other workers on it.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Worker } from "bullmq";
import { emptyTally } from "../src/arena/game-tally.js";
import type { GameChunk } from "../src/arena/games.js";
import { packageFile } from "../src/files/package-files.js";
import { getGame } from "../src/games/game.js";
import { tournament } from "../src/node.js";
import { withPool } from "../src/runner/pool/pool.js";
import { workOptionsOf } from "../src/runner/pool/work.js";
import { connect } from "../src/runner/queue/connection.js";
import { PREFIX } from "../src/runner/queue/keys.js";
import { QueueExecutor } from "../src/runner/queue/queue-executor.js";
import { parseRedisUrl } from "../src/runner/queue/redis-url.js";
import { playInOrder } from "../src/runner/schedule.js";
import { formatCount } from "../src/text/numbers.js";

const [url = "", instantQueue] = process.argv.slice(2);
const CHUNKS = 30_000;

/** Does some work while other processes of Node run with these arguments. */
async function beside<T>(commands: readonly string[][], work: () => Promise<T>): Promise<T> {
  const children = commands.map((args) => spawn(process.execPath, args, { stdio: "ignore" }));
  return work().finally(() => children.map((child) => child.kill()));
}

/** Answers every chunk at once with a tally of the usual size, so that only the queue is timed. */
async function answerInstantly(id: string): Promise<void> {
  const tally = [0, 1].map(() => emptyTally(getGame("golf"), 2));
  const connection = await connect(parseRedisUrl(url), {});
  new Worker(id, async () => ({ value: [{ tally }] }), { connection, prefix: PREFIX, concurrency: 64 });
}

async function chunksPerSecond(id: string): Promise<number> {
  const redis = await connect(parseRedisUrl(url), {});
  const chunk: GameChunk = { kind: "games", cell: { entrants: [0, 1], seats: 2 }, firstSet: 0, sets: 256, recorded: 0 };
  const job = { whole: { ...chunk, sets: CHUNKS * chunk.sets }, step: chunk.sets };
  return withPool(workOptionsOf({ workers: 1 }), async (pool) => {
    const executor = new QueueExecutor(redis, id, "{}", pool);
    const started = performance.now();
    for await (const _ of playInOrder([{ job, from: 0 }], { size: () => 64, play: executor.play.bind(executor) }));
    const seconds = (performance.now() - started) / 1000;
    await executor.close();
    redis.disconnect();
    return CHUNKS / seconds;
  });
}

async function main(): Promise<void> {
  const rate = async (redis?: string): Promise<number> =>
    (await tournament({ strategies: ["expectimax", "expectimax"], games: 400_000, workers: 2, redis })).run
      .gamesPerSecond ?? 0;
  const worker = [packageFile("dist/caddie.js"), "worker", "--redis", url, "--workers", "1"];
  parseRedisUrl(url);
  const best = { local: 0, queued: 0 };
  for (let round = 0; round < 2; round++) {
    best.local = Math.max(best.local, await rate());
    best.queued = Math.max(best.queued, await beside([worker, worker], () => rate(url)));
  }
  console.log(
    `two one-core workers ÷ two local workers: ${(best.queued / best.local).toFixed(2)} (${formatCount(best.queued)} games/s)`,
  );
  const id = randomUUID();
  const chunks = await beside([[fileURLToPath(import.meta.url), url, id]], () => chunksPerSecond(id));
  console.log(`one coordinator: ${formatCount(chunks)} chunks/s`);
}

await (instantQueue ? answerInstantly(instantQueue) : main());
