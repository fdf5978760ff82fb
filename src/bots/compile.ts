import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { Script } from "node:vm";
import type { Jiti } from "jiti";
import { clauseOf } from "../base/errors.js";
import { memoize } from "../base/lists.js";
import { cacheFolder } from "../files/cache.js";
import { sha256 } from "../files/digest.js";
import { readIfThere } from "../files/files.js";
import { writeAtomic } from "../files/write.js";
import { VERSION } from "../generated/version.js";
import { decodeText } from "../text/json.js";

/** A module's code as a function. jiti's compiler writes imports as calls of `require`, or of `jitiImport`. */
export type ModuleBody = (
  exports: unknown,
  require: NodeJS.Require,
  module: { exports: unknown },
  filename: string,
  folder: string,
  jitiImport: (id: string) => Promise<unknown>,
  meta: ImportMeta,
) => unknown;

const requireHere = createRequire(import.meta.url);

/** jiti serves to resolve and to compile. It is slow to load, and a strategy that is in the cache may need neither. */
export function jitiFor(path: string, tsconfigPaths = false): Jiti {
  return requireHere("jiti").createJiti(path, { fsCache: false, moduleCache: false, tsconfigPaths });
}

const META = "caddieImportMeta";

/** The little of Babel's tree that is used here. */
type NodePath = { node: { meta: { name: string } }; traverse(visitor: object): void; replaceWith(node: object): void };

/** A Babel plugin that makes `import.meta` an argument. It goes before jiti's own, which know only some of its uses. */
const metaAsArgument = {
  pre({ path }: { path: NodePath }): void {
    path.traverse({
      MetaProperty(found: NodePath): void {
        if (found.node.meta.name === "import") found.replaceWith({ type: "Identifier", name: META });
      },
    });
  },
};

function asFunction(code: string, filename: string, async: boolean): ModuleBody {
  const head = `(${async ? "async " : ""}function (exports, require, module, __filename, __dirname, jitiImport, ${META}) { `;
  return new Script(`${head}${code.replace(/^#!/, "//")}\n});`, { filename }).runInThisContext();
}

/** Compiled code by its key. A confined entry has no cache, and is handed this. */
export const precompiled: Map<string, string> = new Map();

/** A module's key, and its code as the body of a function. */
export function transpile(source: string, filename: string, async: boolean): [key: string, code: string] {
  const ts = /\.[cm]?tsx?$/i.test(filename);
  const key = sha256(JSON.stringify([VERSION, source, ts, async])).slice(0, 32);
  if (precompiled.has(key)) return [key, precompiled.get(key) as string];
  const cached = join(cacheFolder(), "compiled", `${key}.js`);
  const saved = readIfThere(cached)?.toString() ?? "";
  if (saved.slice(0, 64) === sha256(saved.slice(64))) return [key, saved.slice(64)];
  const code = jitiFor(filename).transform({ source, filename, ts, async, babel: { plugins: [metaAsArgument] } });
  const failed = /^exports\.__JITI_ERROR__ = (.*)/.exec(code);
  if (failed) {
    const { message, line } = JSON.parse(failed[1]);
    throw new SyntaxError(`${clauseOf(message)} (${basename(filename)}, line ${line})`);
  }
  try {
    writeAtomic(cached, sha256(code) + code, false);
  } catch {
    // It is compiled again next time.
  }
  return [key, code];
}

/** Plain CommonJS runs as it is; `rewritten` is true for the rest. */
type Compiled = { body: ModuleBody; rewritten: boolean; source: string };

const compiled = new Map<string, Compiled>();

/**
 * Compiles a module of any kind, once on each thread. Entrants from one file each run it, and so share no state, but V8
 * can then treat their functions as one: it inlines them, and need not optimise them again when `tune` changes an option.
 */
export function compileModule(path: string, async: boolean): Compiled {
  const source = decodeText(readFileSync(path));
  return memoize(compiled, JSON.stringify([path, async, sha256(source)]), () => compile(source, path, async));
}

function compile(source: string, path: string, async: boolean): Compiled {
  if (/\.c?js$/i.test(path) && !/\bimport\s*\(/.test(source)) {
    try {
      return { body: asFunction(source, path, false), rewritten: false, source };
    } catch {
      // It is an ES module, or has a mistake that the compiler will place.
    }
  }
  return { body: asFunction(transpile(source, path, async)[1], path, async), rewritten: true, source };
}
