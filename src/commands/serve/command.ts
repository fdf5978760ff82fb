import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { InputError, Interrupted, messageOf, option, words } from "../../base/errors.js";
import { checkWritable } from "../../files/claim.js";
import { outFolder } from "../../files/files.js";
import { packageFile } from "../../files/package-files.js";
import { writeAllAtomic } from "../../files/write.js";
import { defineCommand, type Output } from "../shared/command.js";
import { FOLDER_OPTIONS } from "../shared/common-options.js";
import { text, wholeNumber } from "../shared/schema.js";

const LOOPBACK = "127.0.0.1";
/** A browser's offline copy takes over every address under the page's own, so the page leaves the rest of its port alone. */
const PAGE_PATH = "/dice-caddie/";
/** Up to version 1.2 the page was at the root. This replaces the service worker that a browser may still have there. */
const RETIRING_WORKER = "skipWaiting(); onactivate = () => registration.unregister();";
/** The build puts a digest in these names, so a browser need never ask for them twice. */
const HASHED_NAME = /-[\w-]{8}\.\w+$/;

/** The page is a flat folder. Its index and its service worker name the other files, so they come last. */
function pageFiles(folder: string): [name: string, bytes: Buffer][] {
  const names = readdirSync(folder).sort((a, b) => Number(HASHED_NAME.test(b)) - Number(HASHED_NAME.test(a)));
  return names.map((name) => [name, readFileSync(join(folder, name))]);
}

/** Writes the page to a folder. Other files there are left alone. */
function exportPage(typed: string, force: boolean | undefined): string {
  if (typed === "") throw new InputError("--export needs the name of a folder.");
  const [folder, files] = [outFolder(typed), pageFiles(packageFile("dist/web"))];
  checkWritable(folder, files.map(([name]) => name).reverse(), force);
  writeAllAtomic(Object.fromEntries(files.map(([name, bytes]) => [join(folder, name), bytes])));
  return folder;
}

const addressAt = (port: number): string => `http://${LOOPBACK}:${port}${PAGE_PATH}`;

/** Serves the page on the loopback address. sirv lists its files once, so no path in a request leads elsewhere. */
export async function servePage(port: number): Promise<{ server: Server; url: string; folder: string }> {
  const folder = packageFile("dist/web");
  const setHeaders = (response: ServerResponse, path: string): void => {
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cache-Control", HASHED_NAME.test(path) ? "max-age=31536000, immutable" : "no-cache");
  };
  const serveFile = sirv(folder, { setHeaders });
  const server = createServer((request, response) => {
    const { url = "" } = request;
    if (url.startsWith(PAGE_PATH))
      serveFile(Object.assign(request, { url: url.slice(PAGE_PATH.length - 1) }), response);
    else if (url === "/service-worker.js")
      response.writeHead(200, { "Content-Type": "text/javascript" }).end(RETIRING_WORKER);
    else if (/^\/(?:dice-caddie|index\.html)?(?:\?|$)/.test(url))
      response.writeHead(302, { Location: PAGE_PATH }).end();
    else response.writeHead(404).end();
  });
  await new Promise<void>((resolve, reject) => {
    server.once("error", (error: NodeJS.ErrnoException) => {
      const inUse = words`is already in use. If you have played there, open ${addressAt(port)}: the browser has the page and your past games. Otherwise choose another ${option("port")}, which starts with no past games.`;
      const refused = words`cannot be used (${messageOf(error)}). Choose another ${option("port")}.`;
      reject(new InputError(words`Port ${port} ${error.code === "EADDRINUSE" ? inUse : refused}`));
    });
    server.listen(port, LOOPBACK, resolve);
  });
  return { server, folder, url: addressAt((server.address() as { port: number }).port) };
}

export default defineCommand({
  name: "serve",
  summary: "play in the browser",
  examples: ["serve --port 8080", "serve --export site"],
  options: {
    port: {
      ...wholeNumber("on 127.0.0.1; each has its own past games, and 0 takes any free one", 0, 65535),
      default: 7218,
    },
    export: text("<dir>", "write the page to a folder, for any static host, and do not serve it"),
    force: FOLDER_OPTIONS.force,
  },
  refuses: { flags: ["game", "rule", "seed", "out"], why: "that is chosen on the page" },
  async run({ options, given }): Promise<Output & { result: { page: { url?: string; folder: string }[] } }> {
    if (options.export !== undefined) {
      if (given.port !== undefined)
        throw new InputError("--export writes the page and serves nothing. Leave out --port.");
      return { result: { page: [{ folder: exportPage(options.export, options.force) }] } };
    }
    if (options.force) throw new InputError("--force goes with --export. Leave it out.");
    const { server, url, folder } = await servePage(options.port);
    const serveUntilStopped = async (): Promise<never> => {
      if (!options.signal?.aborted) await once(options.signal as AbortSignal, "abort");
      server.close();
      server.closeAllConnections();
      throw new Interrupted("Stopped.");
    };
    return { result: { page: [{ url, folder }] }, afterwards: serveUntilStopped };
  },
  print: ({ result: { page } }) => [
    page[0].url
      ? `Play at ${page[0].url}\nCtrl-C stops the server. To put the page on a host for your phone: caddie serve --export DIR`
      : `The page is in ${page[0].folder}. Put that folder on any static host. Over HTTPS, it works offline after one visit.`,
  ],
});
