import { expect } from "vitest";
import { Folder, until } from "./caddie.js";

export async function serve() {
  const run = new Folder().start("serve --port 0");
  await until(() => expect(run.stdout).toMatch(/http:\/\/127\.0\.0\.1:\d+\//));
  return new URL(/http\S+/.exec(run.stdout)[0]);
}
