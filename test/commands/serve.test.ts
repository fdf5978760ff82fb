import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Folder, ROOT, until } from "../support/caddie.js";

async function serve() {
  const run = new Folder().start("serve --port 0");
  await until(() => expect(run.stdout).toMatch(/http:\/\/127\.0\.0\.1:\d+\//));
  return new URL(/http\S+/.exec(run.stdout)[0]);
}

describe("serve", () => {
  test("gives out the page's own files and nothing else", async () => {
    const { hostname, port } = await serve();
    const status = (path) =>
      new Promise((resolve) =>
        request({ hostname, port, path }, (response) => resolve(response.resume().statusCode)).end(),
      );
    expect([await status("/dice-caddie/"), await status("/dice-caddie/index.html?x")]).toEqual([200, 200]);
    for (const path of ["/", "/index.html?x", "/dice-caddie"])
      expect((await fetch(`http://${hostname}:${port}${path}`)).url).toBe(`http://${hostname}:${port}/dice-caddie/`);
    for (const path of ["/../caddie.js", "/..%2f..%2fpackage.json", "/%", "/parts/"])
      expect([await status(path), await status(`/dice-caddie${path}`)]).toEqual([404, 404]);
  });

  test("--export writes the whole page beside what is there, and overwrites only when told to", async () => {
    const folder = new Folder({ "site/notes.txt": "mine" });
    await folder.ok("serve --export site");
    const names = readdirSync(join(ROOT, "dist/web"));
    expect(readdirSync(join(folder.path, "site"))).toEqual([...names, "notes.txt"].sort());
    for (const name of names)
      expect(folder.read(`site/${name}`)).toBe(readFileSync(join(ROOT, "dist/web", name), "utf8"));
    await folder.fails("serve --export site", 2, "add --force");
    await folder.ok("serve --export site --force");
    await folder.fails("serve --export other --port 80", 2, "Leave out --port");
    await folder.fails("serve --force", 2, "--force goes with --export");
  });

  test("a port in use gets a clear message", async () => {
    const { port, href } = await serve();
    const said = `Port ${port} is already in use. If you have played there, open ${href}`;
    await new Folder().fails(`serve --port ${port}`, 2, said);
  });
});
