import { execFileSync, execSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../src/node/store/package-files.js";

/** The release that some commands are held against. */
export const EARLIER = { version: "1.1.0", commit: "0156b67" };

/** Builds that release in a folder, from git's history, and gives its program; or nothing, where that cannot be done. */
export function buildEarlier(folder: string): string | undefined {
  const cwd = join(folder, "earlier");
  mkdirSync(cwd);
  console.error(`building ${EARLIER.version}`);
  try {
    execFileSync("git", ["archive", "-o", join(cwd, "source.tar"), EARLIER.commit], { cwd: packageFile(".") });
    execSync("tar -xf source.tar && npm ci --include=dev --no-audit --no-fund", { cwd, stdio: "pipe" });
    return join(cwd, "dist/caddie.js");
  } catch {
    console.error(`Nothing is held against ${EARLIER.version}: building it takes a full git clone, tar and npm.`);
  }
}
