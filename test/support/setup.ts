import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One scratch folder for the whole run, which also stands in for the user's cache. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "caddie-test-"));
  process.env.CADDIE_TEST_SCRATCH = scratch;
  // Every new process would read these certificates, and no test needs them.
  delete process.env.NODE_EXTRA_CA_CERTS;
  process.env.CADDIE_CACHE = join(scratch, "cache");
  return () => rmSync(scratch, { recursive: true, force: true });
}
