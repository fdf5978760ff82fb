import { realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Jiti } from "jiti";
import { clauseOf, quote } from "../base/errors.js";
import { lazily } from "../base/lists.js";
import { tsconfigAbove } from "../files/files.js";
import { jitiFor } from "./compile.js";

/** Finds the files that an entrant imports, following the `paths` of a tsconfig.json above it. */
export class Resolver {
  private readonly main: string;
  /** Why the tsconfig.json cannot be read. That matters only if a module is not found without it. */
  private trouble: string | undefined;
  private readonly jiti = lazily((): Jiti => {
    try {
      return jitiFor(this.main, true);
    } catch (error) {
      this.trouble = clauseOf(error);
      return jitiFor(this.main);
    }
  });

  constructor(main: string) {
    this.main = main;
  }

  pathOf(id: string, from: string, async: boolean): string {
    if (!async) {
      try {
        return createRequire(from).resolve(id);
      } catch {
        // It may be TypeScript, or named in tsconfig.json.
      }
    }
    try {
      const url = this.jiti().esmResolve(id.replace(/(?<=\.[cm]?[jt]s)[?#].*/, ""), { parentURL: pathToFileURL(from) });
      return realpathSync(fileURLToPath(url));
    } catch (error) {
      if (this.trouble === undefined || isPath(id)) throw error;
      throw new Error(
        `${quote(id)} is not found. If it is a path alias, mend ${tsconfigAbove(this.main)}, which cannot be read (${this.trouble})`,
      );
    }
  }

  /** As Node's `import.meta.resolve`: a path or a URL need not lead to a file, and only a package is looked for. */
  urlOf(id: string, from: string): string {
    if (isBuiltin(id)) return id.replace(/^(?:node:)?/, "node:");
    if (isPath(id) || URL.canParse(id)) return new URL(id, pathToFileURL(from)).href;
    return pathToFileURL(this.pathOf(id, from, true)).href;
  }
}

function isPath(id: string): boolean {
  return /^\.{0,2}\/|^\.{1,2}$/.test(id);
}
