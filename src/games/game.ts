import { InputError } from "../input/errors.js";
import { pickName } from "../input/names.js";
import { type HouseRule, type RuleInput, type Rules, resolveRules } from "./house-rules.js";
import { MAX_PLAYERS, POKER_RULES, PokerDice } from "./poker/poker-dice.js";
import { PokerRound } from "./poker/round.js";
import { BUILT_IN_CARDS, customFamily } from "./scorecard/cards.js";
import type { CardDefinition } from "./scorecard/definition.js";
import { CardMatch } from "./scorecard/match.js";
import { Scorecard } from "./scorecard/scorecard.js";

export type Game = Scorecard | PokerDice;
/** A game in progress. */
export type Match = CardMatch | PokerRound;
export type CardId = "golf" | "yahtzee" | "yatzy" | "yacht";

/** A game as plain data, to send to a worker or to save: a built-in's id or a whole card, and the house rules. */
export interface GameSpec {
  source: string | CardDefinition;
  rules: RuleInput;
}

export const GAME_IDS: readonly string[] = ["golf", "poker-dice", "yahtzee", "yatzy", "yacht"];
const MOST_REMEMBERED = 256;

const games = new Map<string, Game>();
const origins = new WeakMap<Game, { spec: GameSpec; houseRules: readonly HouseRule[] }>();

/** The game of a spec. Equal specs give the same object, so what is worked out for it is worked out once. */
export function gameOf(spec: GameSpec): Game {
  const source = typeof spec.source === "string" ? pickName("game", spec.source, GAME_IDS) : spec.source;
  const family = typeof source === "string" ? BUILT_IN_CARDS[source] : customFamily(source);
  const houseRules = family?.houseRules ?? POKER_RULES;
  const rules: Rules = resolveRules(houseRules, spec.rules);
  const key = JSON.stringify([source, rules]);
  let game = games.get(key);
  if (!game) {
    if (games.size >= MOST_REMEMBERED) games.clear();
    game = family ? new Scorecard(family.define(rules), rules) : new PokerDice(rules);
    games.set(key, game);
    origins.set(game, { spec: { source, rules }, houseRules });
  }
  return game;
}

export function specOf(game: Game): GameSpec {
  return origins.get(game)?.spec as GameSpec;
}

/** The house rules that a game offers. */
export function houseRulesOf(game: Game): readonly HouseRule[] {
  return origins.get(game)?.houseRules ?? [];
}

/** The house rules that differ from the defaults, as `name=value`. */
export function changedRules(game: Game): string[] {
  const changed = houseRulesOf(game).filter(({ name, values }) => String(game.rules[name]) !== values[0]);
  return changed.map(({ name }) => `${name}=${game.rules[name]}`);
}

/** A built-in game under the given house rules: `getGame("golf", { "full-house": "strict" })`. */
export function getGame(id: "poker-dice", rules?: RuleInput): PokerDice;
export function getGame(id?: CardId, rules?: RuleInput): Scorecard;
export function getGame(id: string, rules?: RuleInput): Game;
export function getGame(id = "golf", rules: RuleInput = {}): Game {
  return gameOf({ source: String(id), rules });
}

/** Refuses a number of players that the game cannot seat. */
export function checkSeats(game: Game, players: number): void {
  const [least, most] = game.kind === "poker" ? [2, MAX_PLAYERS] : [game.winner === "total" ? 1 : 2, 2];
  if (players >= least && players <= most) return;
  const hint = players < least && game.kind === "scorecard" ? " To play alone, add the rule winner=total." : "";
  throw new InputError(`${game.name} seats ${least === most ? most : `${least} to ${most}`}, not ${players}.${hint}`);
}

export function newMatch(game: Game, players: number): Match {
  return game.kind === "poker" ? new PokerRound(game, players) : new CardMatch(game, players);
}

/** Wraps `build` so that it runs once for each game. Cheap enough to call at every decision. */
export function perGame<G extends Game, T>(build: (game: G) => T): (game: G) => T {
  const built = new WeakMap<G, T>();
  let lastGame: G | undefined;
  let last: T;
  return (game) => {
    if (game !== lastGame) {
      if (!built.has(game)) built.set(game, build(game));
      last = built.get(game) as T;
      lastGame = game;
    }
    return last;
  };
}
