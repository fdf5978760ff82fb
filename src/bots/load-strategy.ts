import { type Blame, clauseOf, InputError, type MessageParts, quote, renderMessage, words } from "../base/errors.js";
import { builtIn } from "../built-ins.js";
import { checkStrategy, type Strategy, type StrategyOptions } from "../contract/strategy.js";
import type { Game } from "../games/game.js";
import type { Entrant } from "./entrant.js";
import type { EntrantModules } from "./modules.js";

async function defaultExport(modules: EntrantModules): Promise<unknown> {
  const loaded = (await modules.load()) as Record<string, unknown>;
  const commonJs = typeof loaded === "function" || (!loaded?.__esModule && loaded?.name !== undefined);
  return loaded?.default ?? (commonJs ? loaded : undefined);
}

type StrategyFactory = (options: StrategyOptions) => unknown;

/** A strategy cannot be loaded or prepared. `reason` says why without naming it, for a league to publish. */
export class LoadError extends InputError {
  constructor({ text }: Entrant, entrant: number, reason: string | MessageParts) {
    const blame: Blame = {
      kind: "broken",
      entrants: [entrant],
      reason: renderMessage(words`cannot be loaded: ${reason}`),
    };
    super(words`The strategy ${text} cannot be loaded: ${reason}`, { blame });
  }
}

/** Which options a strategy's function may go on to read as it plays, as far as its source shows. */
function laterReads(source: string, hasReadSome: boolean, modules?: EntrantModules): (name: string) => unknown {
  // A function with no parameter, or one that destructures it, has read all that it ever will.
  if (/^[^(=]*\(\s*[{)]/.test(source)) return () => false;
  const [head, parameter] = /^(?:async\s+)?(?:[^(=]*\()?\W*(\w+)/.exec(source) ?? ["", ""];
  const uses = (how: string): boolean => new RegExp(`(?<![\\w.])${parameter}${how}`).test(source.slice(head.length));
  const isIndexed = uses("(?:\\?\\.)?\\[");
  const isPassedOn = uses("(?![\\w.?])");
  // A computed key could be any name. So could whatever is read by code that the whole object is handed to.
  if (isIndexed || (isPassedOn && !hasReadSome)) return () => true;
  return (name) => modules?.mentions(new RegExp(`(?<!\\w)${name.replace(/\W/g, ".")}(?!\\w)`));
}

/** Calls a strategy's function, and refuses an option that it does not read, since that is all but surely misspelled. */
async function callFactory(
  factory: StrategyFactory,
  options: StrategyOptions,
  modules?: EntrantModules,
): Promise<unknown> {
  const read = new Set<string>();
  const get = (target: StrategyOptions, name: string | symbol): unknown => {
    if (typeof name === "string") read.add(name);
    return Reflect.get(target, name);
  };
  const made = await factory(new Proxy({ ...options }, { get }));
  const readsLater = laterReads(String(factory), read.size > 0, modules);
  const unread = Object.keys(options).find((name) => !read.has(name) && !readsLater(name));
  if (unread === undefined) return made;
  const known = read.size > 0 ? `Its options are: ${[...read].join(", ")}` : "It reads none as it loads";
  throw new InputError(`it has no option ${quote(unread)}. ${known}`);
}

/** A file, given its `modules`, or a built-in. `place` is the entrant's in its lineup. */
export async function loadStrategy(
  entrant: Entrant,
  place: number,
  game: Game,
  modules?: EntrantModules,
): Promise<Strategy> {
  const { target, options } = entrant;
  try {
    const exported = modules ? await defaultExport(modules) : builtIn(target);
    if (typeof exported === "function")
      return checkStrategy(await callFactory(exported as StrategyFactory, options, modules), game);
    const strategy = checkStrategy(exported, game);
    if (Object.keys(options).length === 0) return strategy;
    throw new InputError(`it takes no options.${modules ? " Export a function from options to a strategy." : ""}`);
  } catch (error) {
    throw new LoadError(entrant, place, `${clauseOf(error)}.`);
  }
}
