import type { PreparedPlayer } from "../arena/library-players.js";
import { InputError, type MessageParts, option, quote, withContext, words } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Strategy } from "../contract/strategy.js";
import { parseExpression } from "../dice/expression.js";
import type { ExpressionContext } from "../dice/expression-names.js";
import { whyNoValue } from "../dice/expression-operators.js";
import { type Packed, pack } from "../dice/packed.js";
import { DicePool, includesFaces, type PoolSize, parsePool, rollCount } from "../dice/pool.js";
import {
  type DiceInput,
  type DiceStyle,
  formatFaces,
  notAmong,
  PIP_FACES,
  parseFaces,
  parseRollOrKeep,
  parseTypedKeep,
} from "../dice/text.js";
import { type Game, type GameOrId, requirePoker, withRules } from "../games/game.js";
import { type Goal, type GoalOptions, goalsOf, scorerOf } from "../games/goals.js";
import { MAX_ROLLS, type RuleInput } from "../games/house-rules.js";
import { MAX_PLAYERS } from "../games/objective.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import type { TurnStart } from "../solver/fractions.js";
import { readSwitch } from "../text/names.js";
import { formatCount, parseCount, pluralize } from "../text/numbers.js";

/** An expression, or a function of the faces from low to high, that is true or false, or a number. */
export type Target = string | ((faces: number[]) => boolean | number);

export interface OddsOptions extends GoalOptions {
  /** A game, or the id of a built-in one. The default is Golf Poker. */
  game?: GameOrId;
  /** House rules, laid over those that the game has. */
  rules?: RuleInput;
  /** One or more things to play for. */
  target?: Target | readonly Target[];
  /** Other dice than the game's, such as `"4d8"`. */
  pool?: string;
  /** The dice on the table. */
  dice?: DiceInput;
  /** The dice set aside, in place of the best choice. */
  keep?: DiceInput;
  /** Throws still to come: by default the whole turn, or one fewer when dice are given. */
  rolls?: number | string;
  /** In poker dice, also each seat's share at a table of this many. */
  players?: number | string;
  /** Who chooses the keeps, in place of best play: a strategy, or a player from `createPlayer`. */
  strategy?: Strategy | PreparedPlayer;
  /** With one target, also the keep for every roll. */
  table?: boolean;
}

/** What a strategy is told that it is playing for: one hole, perhaps with a post to answer. Null is the start of a game. */
export type HoleToPlay = { hole: number; post: number | null } | null;

/** One row's worth of work. Each list has a value for every whole roll; on a card that counts throws, once for each number of them unused. */
export interface Question {
  target: string;
  /** 1 where the target is made. */
  made?: number[];
  /** What is scored, in units of 1 ÷ `unit`. */
  scores?: number[];
  unit?: number;
  situation: HoleToPlay;
}

export interface OddsRequest {
  game: Game;
  pool: DicePool;
  start: TurnStart;
  questions: Question[];
  table: boolean;
  /** The table whose seats' shares are wanted, if any. */
  seats?: { game: PokerDice; players: number };
  format(keep: number): string;
  onNote?(note: string): void;
}

/** What is asked about a game, whoever chooses the keeps. */
type QuestionOptions = Omit<OddsOptions, "game" | "rules" | "strategy">;
const MAX_THROWS = 100;
const MAX_TARGETS = 100;
/** In additions of 64-bit words, for each target. It is some seconds' work. */
const MAX_WORK = 2e9;
const MAX_TABLE_ROWS = 500_000;
/** A number may have this many decimal places. */
const DECIMALS = 1e6;

function readStart(pool: DicePool, game: Game, style: DiceStyle, options: QuestionOptions): TurnStart {
  const roll = options.dice === undefined ? undefined : parseRollOrKeep(options.dice, style, true);
  const keep = options.keep === undefined ? undefined : parseTypedKeep(options.keep, style, roll);
  if (roll && keep && !includesFaces(roll, keep)) throw notAmong(keep, roll, style);
  const thrown = roll !== undefined || keep !== undefined;
  const throws = parseCount(
    option("rolls"),
    options.rolls ?? game.rules.rolls - Number(thrown),
    thrown ? 0 : 1,
    MAX_THROWS,
  );
  if (throws === 0 && keep && keep.length < pool.dice)
    throw new InputError(
      words`With no throws to come, no die can be thrown again. Raise ${option("rolls")} or leave out ${option("keep")}.`,
    );
  return { roll: roll && pool.numberOf(roll), keep: keep && pool.numberOf(keep), throws };
}

/** The game, with `rolls` changed if need be so that `start` is a legal point in a turn. `whose` and `fix` begin and end the error. */
export function gameWithTurn(game: Game, start: TurnStart, whose: MessageParts, fix: MessageParts = words``): Game {
  const thrown = Number(start.roll !== undefined || start.keep !== undefined);
  if (start.throws + thrown > MAX_ROLLS)
    throw new InputError(words`${whose} has at most ${MAX_ROLLS} throws. Lower ${option("rolls")}${fix}.`);
  const fits = thrown ? start.throws < game.rules.rolls : start.throws === game.rules.rolls;
  return fits ? game : withRules(game, { rolls: start.throws + thrown });
}

/** Refuses at once what would take minutes. */
function checkSize(size: PoolSize, throws: number, table: boolean): void {
  const name = `${size.dice}d${size.sides} with ${pluralize(throws, "throw")}`;
  const sums = (rollCount({ dice: size.dice, sides: size.sides + 1 }) - rollCount(size)) * size.sides;
  const work = sums * throws * (20 + (size.dice * throws * Math.log2(size.sides)) / 64);
  if (work > MAX_WORK)
    throw new InputError(
      `${name} takes ${work.toExponential(1)} steps, and the limit is ${MAX_WORK.toExponential(0)}. Use fewer throws, dice or sides.`,
    );
  if (table && rollCount(size) * throws > MAX_TABLE_ROWS)
    throw new InputError(
      `The table of ${name} has ${formatCount(rollCount(size) * throws)} rows, and the limit is ${formatCount(MAX_TABLE_ROWS)}.`,
    );
}

function vocabularyOf(game: Game, style: DiceStyle, unused: number): ExpressionContext {
  return {
    dice: style.dice,
    faces: (text) => parseFaces(text, style),
    score(name) {
      if (style.dice !== game.dice || (style.sides ?? 6) !== 6)
        throw new InputError(
          words`${quote(name)} is of ${game.name}, which is played with ${game.dice}d6. Leave out ${option("pool")}, or change ${option("game")}.`,
        );
      const score = scorerOf(game, name, unused);
      return (faces) => score(pack(faces));
    },
  };
}

/** The ways in which a turn can end: on each roll, with each of these numbers of throws unused. */
type Ends = { rolls: number[][]; unused: number[] };

function targetQuestion(given: Target, index: number, { rolls, unused }: Ends, game: Game, style: DiceStyle): Question {
  if (typeof given !== "string" && typeof given !== "function")
    throw new InputError(`A target is an expression or a function, not ${quote(given)}.`);
  const target =
    typeof given === "string"
      ? given.trim()
      : given.name !== "target" && given.name
        ? given.name
        : `target ${index + 1}`;
  const expressions =
    typeof given === "string"
      ? unused.map((left) => withContext("The target", () => parseExpression(given, vocabularyOf(game, style, left))))
      : [];
  const expression = expressions.at(0);
  const values: (number | boolean)[] =
    typeof given === "string"
      ? expressions.flatMap(({ evaluate }) => rolls.map((faces) => evaluate(faces)))
      : rolls.map((faces) => given([...faces]));
  const unit = values.every((value) => Number.isInteger(Number(value))) ? 1 : DECIMALS;
  const scaled = values.map((value) => Math.round(Number(value) * unit));
  const sound = (value: unknown, roll: number): boolean =>
    (typeof value === "boolean" || typeof value === "number") &&
    Number.isSafeInteger(scaled[roll]) &&
    Math.abs(scaled[roll] - Number(value) * unit) < 1e-4;
  const bad = values.findIndex((value, roll) => !sound(value, roll));
  if (bad >= 0) {
    const gave = expression && Number.isNaN(values[bad]) ? whyNoValue(target) : quote(values[bad]);
    throw new InputError(
      `${quote(target)} gives ${gave} for ${formatFaces(rolls[bad % rolls.length], style)}. A target is true or false, or a number of up to six decimal places.`,
    );
  }
  const isTruth = expression ? expression.kind === "truth" : values.every((value) => typeof value === "boolean");
  return isTruth ? { target, made: scaled, situation: null } : { target, scores: scaled, unit, situation: null };
}

function goalQuestion({ target, hole, post, made, score }: Goal, { rolls, unused }: Ends): Question {
  const atEach = (worth: (roll: Packed, unused: number) => number | boolean): number[] =>
    unused.flatMap((left) => rolls.map((faces) => Number(worth(pack(faces), left))));
  return { target, made: atEach(made), scores: score && atEach(score), situation: { hole, post } };
}

function refuseClashes(options: QuestionOptions, targets: number): void {
  const { beat, atLeast, pool } = options;
  if (beat !== undefined && atLeast !== undefined)
    throw new InputError(words`Give ${option("beat")} or ${option("atLeast")}, not both.`);
  const stray = (["hole", "beat", "atLeast", "players"] as const).find((name) => options[name] !== undefined);
  if (pool !== undefined && (stray || targets === 0))
    throw new InputError(
      words`With ${option("pool")} there are no holes or hands${stray ? words`, so leave out ${option(stray)}` : ""}. Say what to play for with ${option("target", "sum >= 13")}.`,
    );
  if (targets > MAX_TARGETS) throw new InputError(`${targets} targets are too many: the limit is ${MAX_TARGETS}.`);
}

/** Checks the options of `odds`, and works out what every roll is worth to each question. */
export function readOdds(game: Game, options: QuestionOptions): OddsRequest {
  const targets = [options.target ?? []].flat();
  refuseClashes(options, targets.length);
  const seats =
    options.players === undefined
      ? undefined
      : {
          game: requirePoker(game, option("players")),
          players: parseCount(option("players"), options.players, 2, MAX_PLAYERS),
        };
  const own = options.pool === undefined;
  const table = readSwitch("table", options.table) ?? false;
  const size = own ? { dice: game.dice, sides: 6 } : parsePool(options.pool);
  checkSize(size, parseCount(option("rolls"), options.rolls ?? game.rules.rolls, 0, MAX_THROWS), table);
  const pool = new DicePool(size);
  // A pool is printed in pips. It is read in card faces too only beside a game that has them.
  const faces = game.faces === PIP_FACES ? PIP_FACES : undefined;
  const style = own ? game : { ...size, name: `${size.dice}d${size.sides}`, faces };
  const start = readStart(pool, game, style, options);
  const rolls = range(pool.size - pool.firstRoll).map((roll) => pool.facesOf(pool.firstRoll + roll));
  const throwDependent = game.countsThrows && size.dice === game.dice && size.sides === 6;
  const ruled = throwDependent ? gameWithTurn(game, start, words`A turn on a card that counts throws`) : game;
  // The first throw is never left unused, so its row may be any.
  const ends = {
    rolls,
    unused: range(throwDependent ? start.throws + 1 : 1).map((left) => Math.min(left, ruled.rules.rolls - 1)),
  };
  const questions = [
    ...goalsOf(ruled, options, targets.length > 0).map((goal) => goalQuestion(goal, ends)),
    ...targets.map((target, index) => targetQuestion(target, index, ends, ruled, style)),
  ];
  if (table && questions.length > 1)
    throw new InputError(
      words`${option("table")} is for one target, not ${questions.length}. Name one with ${option("target")} or ${option("hole")}.`,
    );
  return {
    game,
    pool,
    start,
    questions,
    table,
    seats,
    onNote: options.onNote,
    format: (keep) => formatFaces(pool.facesOf(keep), style),
  };
}
