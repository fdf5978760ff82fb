import { once } from "node:events";
import { Interrupted, option } from "../../base/errors.js";
import { servePage } from "../../node/commands/serve.js";
import { packageFile } from "../../node/store/package-files.js";
import { parseCount } from "../../text/numbers.js";
import { type CommonFlags, print } from "../output.js";
import { working } from "../working.js";

export async function run(_: string[], flags: CommonFlags & { port?: string }): Promise<void> {
  const folder = packageFile("dist/web");
  const { server, url } = await servePage(folder, parseCount(option("port"), flags.port ?? 7218, 0, 65535));
  await working(flags, async ({ signal }) => {
    print({ page: [{ url, folder }] }, flags.json, () => [
      `Play at ${url}\nCtrl-C stops the server. The page is static: any host can serve ${folder}`,
    ]);
    await once(signal, "abort");
    server.close();
    server.closeAllConnections();
    throw new Interrupted("Stopped.");
  });
}
