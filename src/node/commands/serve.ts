import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { InputError, messageOf, option, words } from "../../base/errors.js";
import { parseCount } from "../../text/numbers.js";
import { claimFiles } from "../store/claim.js";
import { packageFile } from "../store/package-files.js";
import { outFolder } from "../store/report-folder.js";
import { writeTogether } from "../store/write.js";

const LOOPBACK = "127.0.0.1";
/** The build puts a digest in these names, so a browser need never ask for them twice. */
const HASHED_NAME = /-[\w-]{8}\.\w+$/;

export interface ServeOptions {
  port?: string;
  export?: string;
  force?: boolean;
}

/** The page is a flat folder. Its index and its service worker name the other files, so they come last. */
function pageFiles(folder: string): [name: string, bytes: Buffer][] {
  const names = readdirSync(folder).sort((a, b) => Number(HASHED_NAME.test(b)) - Number(HASHED_NAME.test(a)));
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

/** Serves the page on the loopback address. sirv lists its files once, so no path in a request leads elsewhere. */
export async function servePage(options: ServeOptions): Promise<{ server: Server; url: string; folder: string }> {
  if (options.force) throw new InputError(words`${option("force")} goes with ${option("export")}. Leave it out.`);
  const folder = packageFile("dist/web");
  const port = parseCount(option("port"), options.port ?? 7218, 0, 65535);
  const setHeaders = (response: ServerResponse, path: string): void => {
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cache-Control", HASHED_NAME.test(path) ? "max-age=31536000, immutable" : "no-cache");
  };
  const server = createServer(sirv(folder, { setHeaders }));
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
