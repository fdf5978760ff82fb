import { expect, test, vi } from "vitest";
import { killTree } from "../../src/bots/process.js";

test("on Windows, taskkill is run while the shell lives, and never after", () => {
  const run = vi.fn();
  killTree(7, false, "win32", run);
  killTree(8, true, "win32", run);
  expect(run.mock.calls.map(([name, args]) => [name, ...args].join(" "))).toEqual(["taskkill /pid 8 /t /f"]);
});
