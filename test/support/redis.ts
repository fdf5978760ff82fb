import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "vitest";
import { Folder, installed, until } from "./caddie.js";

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
