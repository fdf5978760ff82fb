import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of a file that ships in the package, whether this code runs from the bundle or from the source. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("#manifest")), path);
}
