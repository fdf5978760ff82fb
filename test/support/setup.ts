import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

/** One scratch folder for the whole run, which also stands in for the user's cache. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "caddie-test-"));
  process.env.CADDIE_TEST_SCRATCH = scratch;
  process.env.CADDIE_SEED ??= Date.now().toString(36);
  // Every new process would read these certificates, and no test needs them.
  delete process.env.NODE_EXTRA_CA_CERTS;
  process.env.CADDIE_CACHE = join(scratch, "cache");
  // A version manager's python3 is a script that looks for the real one each time, which takes longer than a test's bot.
  const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).stdout?.trim();
  if (python) process.env.PATH = dirname(python) + delimiter + process.env.PATH;
  return () => rmSync(scratch, { recursive: true, force: true });
}
