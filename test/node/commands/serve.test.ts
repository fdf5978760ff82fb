import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { Folder, until } from "../../support/caddie.js";

async function serve() {
  const run = new Folder().start("serve --port 0");
  await until(() => expect(run.stdout).toMatch(/http:\/\/127\.0\.0\.1:\d+\//));
  return new URL(/http\S+/.exec(run.stdout)[0]);
}

describe("serve", () => {
  test("gives out the page's own files and nothing else", async () => {
    const { hostname, port } = await serve();
    const status = (path, method = "GET") =>
      new Promise((resolve) =>
        request({ hostname, port, path, method }, (response) => resolve(response.resume().statusCode)).end(),
      );
    expect([await status("/"), await status("/index.html?x"), await status("/", "POST")]).toEqual([200, 200, 405]);
    for (const path of ["/../caddie.js", "/..%2f..%2fpackage.json", "/%", "/parts/"])
      expect(await status(path)).toBe(404);
  });

  test("a port in use gets a clear message", async () => {
    const { port } = await serve();
    await new Folder().fails(`serve --port ${port}`, 2, `Port ${port} is already in use`);
  });
});
