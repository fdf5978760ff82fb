import { readFileSync } from "node:fs";
import { builtIn } from "../../built-ins.js";
import { checkStrategy, type Strategy, type StrategyOptions } from "../../contract/strategy.js";
import type { Game } from "../../games/game.js";
import * as library from "../../index.js";
import { InputError, messageOf, quote, within } from "../../input/errors.js";
import { decodeText } from "../../input/json.js";
import { suggest } from "../../input/names.js";
import type { Entrant } from "../../runs/request.js";
import { programStrategy } from "../pool/program-strategy.js";

/** Every call runs the file afresh, so that two entrants from one file share no state. */
async function importFile(path: string): Promise<unknown> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(path, {
    interopDefault: false,
    moduleCache: false,
    virtualModules: { "dice-caddie": library },
  });
  // Transpiling even plain JavaScript is what lets a file anywhere on disk import this very copy of the library.
  const source = decodeText(readFileSync(path));
  const loaded = (await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true })) as Record<
    string,
    unknown
  >;
  const commonJs = typeof loaded === "function" || (!loaded?.__esModule && loaded?.name !== undefined);
  return loaded?.default ?? (commonJs ? loaded : undefined);
}

/** The first line of an error and, for a syntax error, the place that jiti gives on the next. */
function loadFailure(error: unknown): string {
  const place = error instanceof Error ? /:(\d+):\d+\s*$/.exec(error.message) : null;
  return `${messageOf(error).trim().replace(/\.$/, "")}${place ? ` (line ${place[1]})` : ""}`;
}

type Maker = (options: StrategyOptions) => unknown;

/** Calls a strategy's function. An option that it passes over while reading others is likely to be misspelled. */
async function make(maker: Maker, { options, text }: Entrant, notes: string[]): Promise<unknown> {
  const read = new Set<string>();
  const get = (target: StrategyOptions, name: string | symbol): unknown => {
    if (typeof name === "string") read.add(name);
    return Reflect.get(target, name);
  };
  const made = await maker(new Proxy({ ...options }, { get }));
  for (const name of Object.keys(options).filter((given) => read.size > 0 && !read.has(given))) {
    notes.push(`Warning: ${text} did not read its option ${quote(name)} as it loaded. ${suggest(name, [...read])}`);
  }
  return made;
}

export async function loadStrategy(entrant: Entrant, index: number, game: Game, notes: string[]): Promise<Strategy> {
  const { kind, target, options, text } = entrant;
  if (kind === "exec") return programStrategy(entrant, index);
  let exported: unknown;
  let made: unknown;
  try {
    exported = kind === "file" ? await importFile(target) : builtIn(target);
    made = typeof exported === "function" ? await make(exported as Maker, entrant, notes) : exported;
  } catch (error) {
    throw new InputError(`The strategy ${text} cannot be loaded: ${loadFailure(error)}.`);
  }
  return within(`The strategy ${text}`, () => {
    const strategy = checkStrategy(made, game);
    if (typeof exported === "function" || Object.keys(options).length === 0) return strategy;
    throw new InputError(
      `it takes no options.${kind === "file" ? " Export a function from options to a strategy." : ""}`,
    );
  });
}
