import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import { Folder, installed, until, workForQueue } from "./caddie.js";

export const redisServer = installed(["redis-server"], "the tests of many machines");

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts a Redis that saves nothing, and resolves to its process once it is ready. */
export async function spawnRedis(port, ...settings) {
  const child = spawn(redisServer, ["--port", port, "--bind", "127.0.0.1", "--save", "", ...settings], {
    cwd: new Folder().path,
  });
  let log = "";
  child.stdout.on("data", (text) => (log += text));
  await until(() => expect(log).toMatch(/ready to accept/i));
  return child;
}

/** Starts a Redis and a worker for a strategy or a folder, until the test ends. Resolves to the flag that sends a run there. */
export async function queueFor(strategy) {
  const port = await freePort();
  const child = await spawnRedis(port);
  const [redis, stop] = [`redis://127.0.0.1:${port}`, new AbortController()];
  const worker = workForQueue([strategy], { redis, workers: 1, signal: stop.signal }).catch(() => {});
  onTestFinished(async () => {
    stop.abort();
    await worker;
    child.kill("SIGKILL");
  });
  return `--redis ${redis}`;
}
