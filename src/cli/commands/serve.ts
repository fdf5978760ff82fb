import { once } from "node:events";
import { Interrupted } from "../../base/errors.js";
import { exportPage, type ServeOptions, servePage } from "../../node/commands/serve.js";
import { type Flags, print } from "../output.js";
import { working } from "../working.js";

export async function run(_: string[], flags: Flags<ServeOptions>): Promise<void> {
  if (flags.export !== undefined) {
    const page = exportPage(flags);
    return print({ page: [page] }, flags.json, () => [
      `The page is in ${page.folder}. Put that folder on any static host. Over HTTPS, it works offline after one visit.`,
    ]);
  }
  const { server, url, folder } = await servePage(flags);
  await working(flags, async ({ signal }) => {
    print({ page: [{ url, folder }] }, flags.json, () => [
      `Play at ${url}\nCtrl-C stops the server. To put the page on a host for your phone: caddie serve --export DIR`,
    ]);
    await once(signal, "abort");
    server.close();
    server.closeAllConnections();
    throw new Interrupted("Stopped.");
  });
}
