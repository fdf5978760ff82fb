import { once } from "node:events";
import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError, RunError } from "../base/errors.js";
import { sha256 } from "./digest.js";
import { absolute, causeOf } from "./files.js";

/** One path, however it is spelled and whether or not it exists yet. */
export function canonical(path: string): string {
  // A pipe, such as /dev/stdout may be, has no real path. It is refused once it is claimed.
  if (existsSync(path))
    return statSync(path).isFile() || statSync(path).isDirectory() ? realpathSync.native(path) : path;
  return dirname(path) === path ? path : join(canonical(dirname(path)), basename(path));
}

/** The name of a local socket that stands for a path. On Linux and Windows it has no file behind it. */
export function lockAddress(path: string, platform: string = process.platform): string {
  const real = canonical(absolute(path));
  const name = `dice-caddie-${sha256(platform === "linux" ? real : real.toLowerCase()).slice(0, 24)}`;
  return platform === "linux" ? `\0${name}` : platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
}

function listen(address: string): Promise<Server | null> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy());
    server.once("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(null) : reject(error),
    );
    server.listen({ path: address, exclusive: true }, () => resolve(server.unref()));
  });
}

/** Whether the address is a socket's file that its owner has left behind. */
async function isLeftOver(address: string): Promise<boolean> {
  if (!address.startsWith(tmpdir())) return false;
  const socket = connect(address);
  return once(socket, "connect").then(
    () => !socket.destroy(),
    (error) => error.code === "ECONNREFUSED",
  );
}

/**
 * The folders and files that a command owns while it runs. Each is held by listening on a local socket, which the
 * system gives up when the process ends, however it ends. So a lock is never stale, and there is no wait for one to lapse.
 */
export class Locks {
  private readonly held = new Map<string, Server>();

  async take(path: string, platform?: string): Promise<void> {
    const address = lockAddress(path, platform);
    if (this.held.has(address)) return;
    const attempt = (): Promise<Server | null> =>
      listen(address).catch((error) => Promise.reject(new RunError(`Cannot lock ${path}: ${causeOf(error)}.`)));
    let server = await attempt();
    if (!server && (await isLeftOver(address))) {
      rmSync(address, { force: true });
      server = await attempt();
    }
    if (!server)
      throw new InputError(`${path} is in use by another run. Wait for that to end, or choose another place.`);
    this.held.set(address, server);
  }

  release(): void {
    for (const server of this.held.values()) server.close();
    this.held.clear();
  }
}

export async function withLocks<T>(work: (locks: Locks) => Promise<T>): Promise<T> {
  const locks = new Locks();
  return work(locks).finally(() => locks.release());
}
