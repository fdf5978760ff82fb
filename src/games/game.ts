import { InputError, type OptionName, option, textOf, words } from "../base/errors.js";
import { memoize } from "../base/lists.js";
import { pack } from "../dice/packed.js";
import { type DiceInput, formatPacked, parseFaces } from "../dice/text.js";
import { normalizeName, pickName } from "../text/names.js";
import { parseCount } from "../text/numbers.js";
import { type HouseRule, type RuleInput, type Rules, resolveRules } from "./house-rules.js";
import type { Objective } from "./objective.js";
import { POKER_RULES, PokerDice } from "./poker/poker-dice.js";
import { BUILT_IN_CARDS, customFamily } from "./scorecard/cards.js";
import { type CardDefinition, usesThrows } from "./scorecard/definition.js";
import { Scorecard } from "./scorecard/scorecard.js";

export type Game = Scorecard | PokerDice;
export type CardId = "golf" | "yahtzee" | "yatzy" | "yacht";

/** A game as plain data, to send to a worker or to save: a built-in's id or a whole card, and the house rules. */
export interface GameSpec {
  source: string | CardDefinition;
  rules: RuleInput;
}

/** House rules as an object, or as `name=value` texts. */
export type RuleOption = RuleInput | string | readonly string[];

export const GAME_IDS: readonly string[] = ["golf", "poker-dice", "yahtzee", "yatzy", "yacht"];
const MAX_REMEMBERED = 256;

const games = new Map<string, Game>();
const origins = new WeakMap<Game, { spec: GameSpec; houseRules: readonly HouseRule[] }>();

/** The game of a spec. Equal specs give the same object, so what is worked out for it is worked out once. */
export function gameOf(spec: GameSpec): Game {
  const source = typeof spec.source === "string" ? pickName("game", spec.source, GAME_IDS) : spec.source;
  const family = typeof source === "string" ? BUILT_IN_CARDS[source] : customFamily(source);
  const houseRules = family?.houseRules ?? POKER_RULES;
  const rules: Rules = resolveRules(houseRules, spec.rules);
  const make = (): Game => {
    const game = family ? new Scorecard(family.define(rules), rules) : new PokerDice(rules);
    origins.set(game, { spec: { source, rules }, houseRules });
    return game;
  };
  return memoize(games, JSON.stringify([source, rules]), make, MAX_REMEMBERED);
}

export function specOf(game: Game): GameSpec {
  return origins.get(game)?.spec as GameSpec;
}

/** The house rules that a game offers. */
export function houseRulesOf(game: Game): readonly HouseRule[] {
  return origins.get(game)?.houseRules ?? [];
}

export function ruleValue(game: Game, { name, values }: HouseRule): string {
  return String(game.rules[name] ?? values[0]);
}

export function rulesChangedIn(game: Game): HouseRule[] {
  return houseRulesOf(game).filter((rule) => ruleValue(game, rule) !== rule.values[0]);
}

/** The house rules that differ from the defaults, as `name=value`. */
export function changedRules(game: Game): string[] {
  return rulesChangedIn(game).map(({ name }) => `${name}=${game.rules[name]}`);
}

/**
 * The game in which a strategy is deciding on this thread. A `const` holder and not a `let`, so that V8 can treat the
 * reference as a constant.
 */
const now: { game: Game | undefined } = { game: undefined };

/**
 * Makes some decisions. Meanwhile the game's id stands for the game as it is being played, house rules and all, since
 * that id is what a strategy finds in `position.game`.
 */
export function whilePlaying<T>(game: Game, decide: () => T): T {
  const outer = now.game;
  now.game = game;
  try {
    return decide();
  } finally {
    now.game = outer;
  }
}

const byId = new Map<string, Game>();

/** The game that an id stands for: the one being played, or else a built-in one under its default rules. */
function gameNamed(id: string): Game {
  if (id === now.game?.id) return now.game;
  const game = memoize(byId, id, () => gameOf({ source: id, rules: {} }), MAX_REMEMBERED);
  return game.id === now.game?.id ? now.game : game;
}

/** A game under the given house rules: `getGame("golf", { "full-house": "strict" })`. Without any, what its id stands for. */
export function getGame(id: "poker-dice", rules?: RuleInput): PokerDice;
export function getGame(id?: CardId, rules?: RuleInput): Scorecard;
export function getGame(id: string, rules?: RuleInput): Game;
export function getGame(id = "golf", rules?: RuleInput): Game {
  const game = gameNamed(textOf(id));
  return rules === undefined ? game : gameOf({ source: specOf(game).source, rules });
}

/** A game, or its id. Whatever the library offers for a game takes either. */
export type GameOrId = Game | string;

export function gameFrom(game: GameOrId): Game {
  if (typeof game === "string") return gameNamed(game);
  if (origins.has(game)) return game;
  throw new InputError('Pass a game, as from getGame("golf"), or its id.');
}

/** The game, where nothing but a scorecard will do. `fix` ends the complaint about any other. */
export function requireCard(game: Game, fix = "."): Scorecard {
  if (game.kind === "scorecard") return game;
  throw new InputError(`${game.name} has no scorecard${fix}`);
}

/** The game, where nothing but poker dice will do. `what` is the option that is for it alone. */
export function requirePoker(game: Game, what: OptionName): PokerDice {
  if (game.kind === "poker") return game;
  throw new InputError(words`${what} is for poker dice. Add ${option("game", "poker-dice")}.`);
}

/** What a table of this many plays for; without a number, the game's largest table. */
export function objectiveOf(game: Game, players?: number): Objective {
  const { objectives } = game;
  return objectives.find(({ seats }) => seats.most >= (players ?? Number.NaN)) ?? objectives[objectives.length - 1];
}

/**
 * Faces, low to high, from dice written in any usual way: `445631`, `[4, 4, 5]`, `4-4-5`, `kkqja`, `10 J Q K A`.
 * Card faces 9 to A are 1 to 6; with a `game`, they are accepted only if it is poker dice.
 */
export function parseDice(input: DiceInput, game?: GameOrId): number[] {
  return parseFaces(input, game ? gameFrom(game) : {});
}

/** Faces low to high with no separator: `134456` or, for poker dice, `TJQKA`. */
export function formatDice(faces: readonly number[], game?: GameOrId): string {
  return formatPacked(pack(faces), game ? gameFrom(game) : {});
}

/** The same game with some house rules changed. */
export function withRules(game: GameOrId, rules: RuleInput = {}): Game {
  const old = gameFrom(game);
  const own = rulesChangedIn(old).map(({ name }): [string, string | number] => [name, old.rules[name]]);
  const stays = ([name]: [string, unknown]): boolean =>
    Object.keys(rules).every((given) => normalizeName(given) !== normalizeName(name));
  return gameOf({ source: specOf(old).source, rules: { ...Object.fromEntries(own.filter(stays)), ...rules } });
}

export function sameGame(a: Game, b: Game): boolean {
  return a === b || JSON.stringify(specOf(a)) === JSON.stringify(specOf(b));
}

/** A game's name, with any house rules that were changed. */
export function titleOf(game: Game): string {
  const changed = changedRules(game);
  return changed.length > 0 ? `${game.name} (${changed.join(", ")})` : game.name;
}

/** A game, its house rules and its size of table, as in "Yacht alone" or "Poker dice for 3". */
export function kindOf(game: Game, seats: number): string {
  return `${titleOf(game)} ${seats === 1 ? "alone" : `for ${seats}`}`;
}

/** Reads the option `throws`, and returns how many are unused. It is an error unless some score depends on the throws. */
export function unusedAfter(game: Game, throws: unknown): number {
  // Under some house rules, a card that names the throws scores alike after any number of them.
  if (game.rules.rolls === 1 || (game.kind === "scorecard" && game.definition.holes.some(usesThrows)))
    return game.rules.rolls - parseCount(option("throws"), throws, 1, game.rules.rolls);
  throw new InputError(
    words`${option("throws")} has no meaning in ${titleOf(game)}, where no score depends on them. Leave it out.`,
  );
}

/** The size of table where none is given. */
export function usualSeats(game: Game): number {
  return Math.min(2, game.seats.most);
}

/** The size of the table. Unless it is given, a single entrant plays alone if the game allows that. */
export function seatsFor(
  game: Game,
  { players, against }: { players?: number; against?: unknown },
  entrants = 2,
): number {
  const seats = players ?? (entrants === 1 && game.seats.least === 1 ? 1 : usualSeats(game));
  checkSeats(game, seats);
  if (seats === 1 && against !== undefined)
    throw new InputError(words`A card played alone has no opponent. Leave out ${option("against")}.`);
  return seats;
}

/** Refuses a number of players that the game cannot seat. */
export function checkSeats(game: Game, players: number): void {
  const { least, most, hint = "" } = game.seats;
  if (players >= least && players <= most) return;
  throw new InputError(
    `${most === 1 ? titleOf(game) : game.name} seats ${least === most ? most : `${least} to ${most}`}, not ${players}.${hint}`,
  );
}

/** Wraps `build` so that it runs once for each game. Cheap enough to call at every decision. */
export function perGame<G extends Game, T>(build: (game: G) => T): (game: G) => T {
  const built = new WeakMap<G, T>();
  let lastGame: G | undefined;
  let last: T;
  return function once(game: G): T {
    if (game !== lastGame) {
      if (typeof game === "string") return once(gameNamed(game) as G);
      if (!built.has(game)) built.set(game, build(game));
      last = built.get(game) as T;
      lastGame = game;
    }
    return last;
  };
}
