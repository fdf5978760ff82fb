import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError, messageOf, option, words } from "../../base/errors.js";
import { lazily } from "../../base/lists.js";
import { parseCount } from "../../text/numbers.js";
import { claimFiles } from "../store/claim.js";
import { packageFile } from "../store/package-files.js";
import { outFolder } from "../store/report-folder.js";
import { writeTogether } from "../store/write.js";

const LOOPBACK = "127.0.0.1";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};
/** The build puts a digest in these names, so a browser need never ask for them twice. */
const LASTING = /-[\w-]{8}\.\w+$/;

export interface ServeOptions {
  port?: string;
  export?: string;
  force?: boolean;
}

/** The page is a flat folder. Its index and its service worker name the other files, so they come last. */
function pageFiles(folder: string): [name: string, bytes: Buffer][] {
  const names = readdirSync(folder).sort((a, b) => Number(LASTING.test(b)) - Number(LASTING.test(a)));
  return names.map((name) => [name, readFileSync(join(folder, name))]);
}

/** Writes the page to a folder. Other files there are left alone. */
export function exportPage({ export: typed = "", force, port }: ServeOptions): { folder: string } {
  if (port !== undefined)
    throw new InputError(words`${option("export")} writes the page and serves nothing. Leave out ${option("port")}.`);
  if (typed === "") throw new InputError(words`${option("export")} needs the name of a folder.`);
  const [folder, files] = [outFolder(typed), pageFiles(packageFile("dist/web"))];
  claimFiles(folder, files.map(([name]) => name).reverse(), force);
  writeTogether(Object.fromEntries(files.map(([name, bytes]) => [join(folder, name), bytes])));
  return { folder };
}

/** Serves the page on the loopback address. It is read once, and a request only picks a file by its name, so no path leads elsewhere. */
export async function servePage(options: ServeOptions): Promise<{ server: Server; url: string; folder: string }> {
  if (options.force) throw new InputError(words`${option("force")} goes with ${option("export")}. Leave it out.`);
  const folder = packageFile("dist/web");
  const port = parseCount(option("port"), options.port ?? 7218, 0, 65535);
  const files = new Map(
    pageFiles(folder).map(([name, bytes]) => [`/${name}`, { bytes, zipped: lazily(() => gzipSync(bytes)) }]),
  );
  const server = createServer(({ url = "", method, headers }, response) => {
    const path = url.replace(/[?#].*/s, "").replace(/^\/$/, "/index.html");
    const allowed = method === "GET" || method === "HEAD";
    const file = allowed ? files.get(path) : undefined;
    const zips = file && /\bgzip\b/.test(String(headers["accept-encoding"]));
    response.writeHead(file ? 200 : allowed ? 404 : 405, {
      "Content-Type": (file && TYPES[extname(path)]) ?? "text/plain; charset=utf-8",
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": file && LASTING.test(path) ? "max-age=31536000, immutable" : "no-cache",
      ...(zips && { "Content-Encoding": "gzip" }),
    });
    response.end(zips ? file.zipped() : (file?.bytes ?? (allowed ? "Not found\n" : "Only GET and HEAD\n")));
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
