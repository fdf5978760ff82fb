import { readFileSync, realpathSync } from "node:fs";
import Module, { createRequire, isBuiltin } from "node:module";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { readIfThere } from "../files/files.js";
import { packageFile } from "../files/package-files.js";
import * as library from "../index.js";
import { decodeText, isObject } from "../text/json.js";
import { compileModule } from "./compile.js";
import { Resolver } from "./resolver.js";

interface Loaded {
  module: { exports: unknown };
  rewritten: boolean;
  /** Settles once its code has run. */
  done: unknown;
}

/** The library's entry points, by the name that they are imported as and the file that they are in. */
const ENTRIES = new Map([
  ["dice-caddie", "index.js"],
  ["dice-caddie/node", "node.js"],
]);

const FILE_SYSTEM = /^(?:node:)?fs(?:\/promises)?$/;
const USES_A_FILE = /^(?:(?:read|write|append)File|open|create(?:Read|Write)Stream)(?:Sync)?$/;
const LOOKS_AT_A_PATH = /^(?:exists|access|l?stat|readdir|opendir|mkdir|rm|unlink)(?:Sync)?$/;
const CLONING = /structuredClone|postMessage|workerData|serialize/;
/** The ways for a module to reach the world outside without importing anything. */
const OUTSIDE_GLOBALS = /\b(?:process|global|globalThis|fetch|eval)\b|\bimport\s*\./;

/** Told of each file that an entrant imports, reads or writes. */
export type FileListener = (path: string, writes: boolean) => void;

/** Node's `fs` or `fs/promises`, which reports the files that it is asked to open. With a `folder`, paths start from there. */
function watchedFileSystem(module: object, onFile: FileListener, folder?: string): object {
  const get = (_: object, name: string | symbol): unknown => {
    const member = Reflect.get(module, name);
    if (name === "promises") return watchedFileSystem(member, onFile, folder);
    const opens = USES_A_FILE.test(String(name));
    if (!opens && !(folder && LOOKS_AT_A_PATH.test(String(name)))) return member;
    return (given: unknown, ...rest: unknown[]): unknown => {
      const file = folder && typeof given === "string" ? resolve(folder, given) : given;
      const writes =
        /write|append/i.test(String(name)) || (/^open/.test(String(name)) && /^[wa]|\+/.test(`${rest[0]}`));
      if (opens && (typeof file === "string" || file instanceof URL))
        onFile(file instanceof URL ? fileURLToPath(file) : resolve(file), writes);
      return member(file, ...rest);
    };
  };
  return new Proxy(module, { get });
}

/** A copy of the plain objects in a built-in strategy, so that one entrant cannot alter another's. */
function ownCopy(value: unknown): unknown {
  if (!isObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, ownCopy(part)]));
}

/** What `import` gives for a module. As in Node, a CommonJS module's default export is all of its exports. */
function namespaceOf(exports: unknown, isModule: boolean): unknown {
  return isModule ? exports : { ...Object(exports), __esModule: true, default: exports };
}

/**
 * The modules of one entrant. Node's own loaders keep one copy of a module for the whole thread, so every file is run
 * here instead, packages included, and entrants share nothing. Any copy of the library stands for the running one.
 */
export class EntrantModules {
  /** Whether an imported module mentions `structuredClone` or the like. Those throw on the proxies that stand for cards. */
  clones = false;
  private reachesOutside = false;
  private readonly sources: string[] = [];
  private readonly onFile: FileListener;
  private readonly loaded = new Map<string, Loaded>();
  private readonly library = { ...(ownCopy({ ...library }) as object), __esModule: true };
  private readonly main: string;
  private readonly resolver: Resolver;
  /** Stands for the working folder, which all the entrants on a thread share. */
  private readonly folder: string | undefined;

  constructor(main: string, onFile: FileListener = () => {}, folder?: string) {
    this.folder = folder;
    this.main = realpathSync(main);
    this.resolver = new Resolver(this.main);
    this.onFile = onFile;
  }

  /** The files that have been imported so far, in that order. */
  get imported(): string[] {
    return [...this.loaded.keys()].slice(1);
  }

  /** Whether the text of any of its modules matches. */
  mentions(pattern: RegExp): boolean {
    return this.sources.some((source) => pattern.test(source));
  }

  /** Whether its play can depend on nothing but its modules and our library. */
  get isSelfContained(): boolean {
    return !this.reachesOutside && !this.mentions(OUTSIDE_GLOBALS);
  }

  /** The main file's exports. */
  async load(): Promise<unknown> {
    const { module, done } = this.run(this.main, true, []);
    await done;
    return module.exports;
  }

  /** A module's `import.meta`. None is the program's main one. `env` is there because bundlers offer it. */
  private metaOf(filename: string): ImportMeta {
    const urlOf = (given: string | URL): string => {
      const entry = ENTRIES.get(String(given));
      return entry ? pathToFileURL(packageFile(`dist/${entry}`)).href : this.resolver.urlOf(String(given), filename);
    };
    return {
      url: pathToFileURL(filename).href,
      filename,
      dirname: dirname(filename),
      main: false,
      env: process.env,
      resolve: urlOf,
    } as ImportMeta;
  }

  /** What is not run here: the library, and Node's own modules. */
  private shared(id: string): unknown {
    if (id === "dice-caddie") return this.library;
    this.reachesOutside ||= isBuiltin(id) || ENTRIES.has(id);
    if (FILE_SYSTEM.test(id)) return watchedFileSystem(createRequire(this.main)(id), this.onFile, this.folder);
    if (ENTRIES.has(id)) return createRequire(import.meta.url)(packageFile(`dist/${ENTRIES.get(id)}`));
    if (id.replace(/^node:/, "") !== "module") return isBuiltin(id) ? createRequire(this.main)(id) : undefined;
    const own = (from: string | URL): NodeJS.Require =>
      this.requireFrom(String(from).startsWith("file:") ? fileURLToPath(from) : String(from), []);
    return new Proxy(Module, { get: (target, key) => (key === "createRequire" ? own : Reflect.get(target, key)) });
  }

  /** The name of the library's entry point that a file is, in any installed copy. */
  private entryAt(path: string): string | undefined {
    const [name] = [...ENTRIES].find(([, file]) => path.endsWith(join(sep, "dist", file))) ?? [];
    const manifest = name && readIfThere(join(path, "../../package.json"));
    return manifest && /"name":\s*"dice-caddie"/.test(manifest.toString()) ? name : undefined;
  }

  /** `chain` is the modules that are waiting for this one. */
  private find(id: string, from: string, async: boolean, chain: readonly string[]): Loaded & { path?: string } {
    const ready = (exports: unknown): Loaded => ({
      module: { exports },
      rewritten: exports === this.library,
      done: undefined,
    });
    const shared = this.shared(id);
    if (shared) return ready(shared);
    const path = this.resolver.pathOf(id, from, async);
    // An alias, a link or a package may come to lead elsewhere, though no file that was imported has changed.
    this.reachesOutside ||= !path.startsWith(resolve(dirname(from), id).replace(/\.\w+$/, ""));
    const entry = this.entryAt(path);
    if (entry) return ready(this.shared(entry));
    // A native add-on cannot be loaded twice.
    if (path.endsWith(".node")) return ready(createRequire(from)(path));
    return { ...(this.loaded.get(path) ?? this.run(path, async, chain)), path };
  }

  private requireFrom(from: string, chain: readonly string[]): NodeJS.Require {
    const require = (id: string): unknown => this.find(id, from, false, chain).module.exports;
    return Object.assign(require, createRequire(from), { cache: {} });
  }

  private run(path: string, async: boolean, waiting: readonly string[]): Loaded {
    this.onFile(path, false);
    const chain = [...waiting, path];
    const require = this.requireFrom(path, chain);
    const module = { exports: {} as unknown, id: path, filename: path, path: dirname(path), parent: {}, require };
    const loaded: Loaded = { module, rewritten: false, done: undefined };
    if (path.endsWith(".json")) {
      module.exports = JSON.parse(decodeText(readFileSync(path)));
      this.loaded.set(path, loaded);
      return loaded;
    }
    const { body, rewritten, source } = compileModule(path, async);
    this.sources.push(source);
    this.clones ||= CLONING.test(source);
    loaded.rewritten = rewritten;
    this.loaded.set(path, loaded);
    const importFrom = async (given: string | URL): Promise<unknown> => {
      const id = String(given);
      if (id.startsWith("data:")) return { ...(await import(id)), __esModule: true };
      const found = this.find(id, path, true, chain);
      if (!chain.includes(found.path ?? "")) await found.done;
      const { exports } = found.module;
      return namespaceOf(exports, found.rewritten && Boolean(Object(exports).__esModule));
    };
    try {
      loaded.done = body.call(
        module.exports,
        module.exports,
        require,
        module,
        path,
        dirname(path),
        importFrom,
        this.metaOf(path),
      );
    } catch (error) {
      this.loaded.delete(path);
      throw error;
    }
    return loaded;
  }
}
