import { InputError, option, quote, words } from "../base/errors.js";
import type { Packed } from "../dice/packed.js";
import type { Game } from "../games/game.js";
import type { Hand } from "../games/poker/poker-dice.js";
import type { PokerPosition, PokerTurn } from "../games/poker/position.js";
import type { AnyPosition } from "../games/position-data.js";
import type { ScorecardPosition, ScorecardTurn } from "../games/scorecard/position.js";
import type { Side } from "../games/scorecard/side.js";
import type { TargetChances } from "../solver/targets.js";
import type { ValueFunction } from "../solver/whole-card.js";
import { isObject } from "../text/json.js";
import { normalizeName } from "../text/names.js";

/** Deciding each step yourself. */
export interface ScorecardSteps {
  /** The dice to set aside. Returning all of them ends the turn. */
  keep(turn: ScorecardTurn): readonly number[];
  /** The id of the hole to write in. The default is the one with the highest score. */
  hole?(turn: ScorecardTurn): string;
}

/** Sets `worth[ending]` for every ending of every open hole, in one call. Given a `roll`, only its endings are read. */
export type BulkValue = (position: ScorecardPosition, worth: Float64Array, roll?: Packed) => void;

/** What writing `score` in `hole`, and so earning `bonus`, is worth. Higher is better. */
export interface EndingValue {
  (position: ScorecardPosition, hole: string, score: number, bonus: number): number;
  /** Set by `inBulk`. The engine calls it in place of the function itself. */
  bulk?: BulkValue;
  /** @internal Set if `bulk` only stands in for a plain `value`, whose worths may be memoized hole by hole. */
  memoizable?: boolean;
  /** @internal Set by `champion`. Below the top level, the engine makes second choices now and then. */
  playsAtLevel?: number;
}

/** Saying what each ending is worth; the engine finds the best keeps and hole. */
export interface ScorecardValues {
  value: EndingValue;
}

export interface PokerSteps {
  keep(turn: PokerTurn): readonly number[];
}

export interface PokerValues {
  /** `throws` is given to the first seat under the pub rule: the throws used to make the hand. */
  value(position: PokerPosition, hand: Hand, throws?: number): number;
}

/** A scorecard solved for the best mean total of one player alone. */
export interface SolvedCard {
  /** False on a card that is too large, where the figures are a fitted estimate. */
  readonly exact: boolean;
  /** The best mean total of a whole card; for an estimate, the mean that it reaches in play. */
  readonly expectedTotal: number;
  /** The mean of the points that the later turns will bring, at best play, once `ending` is written. */
  toComeAfter(position: AnyPosition, ending: number): number;
  /** Sets `worth[ending]` for the open holes to the points that each brings: its score, its bonus and those to come. */
  fill(position: AnyPosition, worth: Float64Array): void;
  /** @internal */
  readonly table: ValueFunction;
}

/** What a strategy may ask for before play. */
export interface Preparation {
  readonly game: Game;
  /** True in `simulate`, where each hole is played as if the card had no other. */
  readonly singleHole: boolean;
  /** The game's card, solved. It is computed once and shared. */
  solve(): Promise<SolvedCard>;
  /** @internal Under the rule `target`: the chances and the means of all that can follow `from` some side. */
  solveTarget(): Promise<{ from: Side; chances: TargetChances; means: ValueFunction }>;
  /** A file's bytes. A run that has read one will not resume if it changes. */
  readFile(path: string): Promise<Uint8Array>;
  /** Tells the user something, once. */
  note(text: string): void;
}

export interface Strategy {
  name: string;
  /** Awaited before the first decision on each thread, with no time limit. */
  prepare?(preparation: Preparation): void | Promise<void>;
  scorecard?: ScorecardSteps | ScorecardValues;
  poker?: PokerSteps | PokerValues;
}

/** From `bot.ts@risk=2,bold=true`. Numbers and `true` or `false` are converted; the rest is text. */
export type StrategyOptions = Record<string, number | boolean | string>;

/** Adds types to a strategy, or to a function from options to one, and does nothing else. */
export function defineStrategy<S extends Strategy>(strategy: S): S;
export function defineStrategy<Options, S extends Strategy>(make: (options: Options) => S): (options: Options) => S;
export function defineStrategy(strategy: unknown): unknown {
  return strategy;
}

export const MAX_NAME_LENGTH = 200;

/** Checks that what a file exported is a strategy for this game. */
export function checkStrategy(strategy: unknown, game: Game): Strategy {
  if (!isObject(strategy)) {
    throw new InputError(
      `its default export is ${quote(strategy)}. Write: export default { name: "mine", scorecard: { keep: (turn) => … } }`,
    );
  }
  const { name, prepare } = strategy;
  if (typeof name !== "string" || name.trim() === "" || name.length > MAX_NAME_LENGTH) {
    throw new InputError(`it needs a name of 1 to ${MAX_NAME_LENGTH} characters. Add name: "mine".`);
  }
  const { kind } = game;
  const part = strategy[kind];
  if (!isObject(part)) {
    throw new InputError(
      words`it has no ${kind} part, so it cannot play ${game.name}. Add one, or change ${option("game")}.`,
    );
  }
  for (const method of ["keep", "hole", "value"]) {
    const near = Object.keys(part).find((key) => typeof part[key] === "function" && normalizeName(key) === method);
    if (near && part[method] === undefined)
      throw new InputError(`its ${quote(near)} would never be called. Did you mean ${method}?`);
  }
  const { keep, hole, value } = part;
  for (const [field, given] of Object.entries({ keep, hole, value, prepare })) {
    if (given !== undefined && typeof given !== "function") throw new InputError(`its ${field} must be a function.`);
  }
  if (value ? keep || hole : !keep) {
    throw new InputError(`its ${kind} part needs either keep (and perhaps hole) or value, and not both.`);
  }
  return strategy as unknown as Strategy;
}
