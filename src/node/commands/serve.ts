import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { extname, join } from "node:path";
import { InputError, messageOf, option, words } from "../../base/errors.js";
import { parseCount } from "../../text/numbers.js";
import { packageFile } from "../store/package-files.js";

const LOOPBACK = "127.0.0.1";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/**
 * Serves a flat folder of files on the loopback address. They are read once, at the start, and a request only ever
 * picks one by its name, so no path can lead anywhere else.
 */
export async function servePage(
  typed: string | number = 7218,
): Promise<{ server: Server; url: string; folder: string }> {
  const folder = packageFile("dist/web");
  const port = parseCount(option("port"), typed, 0, 65535);
  const files = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name))]));
  const server = createServer(({ url = "", method }, response) => {
    const path = url.replace(/[?#].*/s, "").replace(/^\/$/, "/index.html");
    const allowed = method === "GET" || method === "HEAD";
    const file = allowed ? files.get(path) : undefined;
    response.writeHead(file ? 200 : allowed ? 404 : 405, {
      "Content-Type": (file && TYPES[extname(path)]) ?? "text/plain; charset=utf-8",
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": "no-cache",
    });
    response.end(file ?? (allowed ? "Not found\n" : "Only GET and HEAD\n"));
  });
  await new Promise<void>((resolve, reject) => {
    server.once("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "EADDRINUSE" ? "is already in use" : `cannot be used (${messageOf(error)})`;
      reject(
        new InputError(words`Port ${port} ${cause}. Choose another, or take any free one with ${option("port", "0")}.`),
      );
    });
    server.listen(port, LOOPBACK, resolve);
  });
  return { server, folder, url: `http://${LOOPBACK}:${(server.address() as { port: number }).port}/` };
}
