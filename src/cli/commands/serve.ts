import { once } from "node:events";
import { Interrupted } from "../../base/errors.js";
import { servePage } from "../../node/commands/serve.js";
import { type Flags, print } from "../output.js";
import { working } from "../working.js";

export async function run(_: string[], flags: Flags<{ port?: string }>): Promise<void> {
  const { server, url, folder } = await servePage(flags.port);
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
