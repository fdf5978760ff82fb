import { InputError, messageOf, quote, within } from "../../base/errors.js";
import { builtIn } from "../../built-ins.js";
import { checkStrategy, type Strategy, type StrategyOptions } from "../../contract/strategy.js";
import type { Game } from "../../games/game.js";
import type { Entrant } from "../../runs/request.js";
import { suggest } from "../../text/names.js";
import type { EntrantModules } from "./modules.js";

async function defaultExport(modules: EntrantModules): Promise<unknown> {
  const loaded = (await modules.load()) as Record<string, unknown>;
  const commonJs = typeof loaded === "function" || (!loaded?.__esModule && loaded?.name !== undefined);
  return loaded?.default ?? (commonJs ? loaded : undefined);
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
  for (const name of Object.keys(options).filter(
    (given) => (read.size > 0 || maker.length === 0) && !read.has(given),
  )) {
    notes.push(
      `Warning: ${text} did not read its option ${quote(name)} as it loaded. ${read.size > 0 ? suggest(name, [...read]) : "It read none."}`,
    );
  }
  return made;
}

/** A file, given its `modules`, or a built-in. */
export async function loadStrategy(
  entrant: Entrant,
  modules: EntrantModules | undefined,
  game: Game,
  notes: string[],
): Promise<Strategy> {
  const { kind, target, options, text } = entrant;
  let exported: unknown;
  let made: unknown;
  try {
    exported = modules ? await defaultExport(modules) : builtIn(target);
    made = typeof exported === "function" ? await make(exported as Maker, entrant, notes) : exported;
  } catch (error) {
    throw new InputError(`The strategy ${text} cannot be loaded: ${messageOf(error).trim().replace(/\.$/, "")}.`);
  }
  return within(`The strategy ${text}`, () => {
    const strategy = checkStrategy(made, game);
    if (typeof exported === "function" || Object.keys(options).length === 0) return strategy;
    throw new InputError(
      `it takes no options.${kind === "file" ? " Export a function from options to a strategy." : ""}`,
    );
  });
}
