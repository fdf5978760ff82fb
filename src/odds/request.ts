import type { PreparedPlayer } from "../arena/own-game.js";
import { InputError, option, quote, within, words } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Strategy } from "../contract/strategy.js";
import { parseExpression, type Vocabulary } from "../dice/expression.js";
import { type Packed, pack, unpack } from "../dice/packed.js";
import { DicePool, formatFaces, includesFaces, type PoolSize, parseFaces, parsePool, rollCount } from "../dice/pool.js";
import { type DiceInput, formatDice, formatPacked, parseDice, parseKeep, parseRoll } from "../dice/text.js";
import { type Game, getGame, withRules } from "../games/game.js";
import type { RuleInput } from "../games/house-rules.js";
import { type Hand, MAX_PLAYERS, type PokerDice } from "../games/poker/poker-dice.js";
import { MAX_POINTS } from "../games/scorecard/definition.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import type { TurnStart } from "../solver/fractions.js";
import { checkOptionNames, listed, readSwitch } from "../text/names.js";
import { counted, formatCount, parseCount } from "../text/numbers.js";

/** An expression, or a function of the faces from low to high, that is true or false, or a number. */
export type Target = string | ((faces: number[]) => boolean | number);

export interface OddsOptions {
  /** A game, or the id of a built-in one. The default is Golf Poker. */
  game?: Game | string;
  /** House rules, laid over those that the game has. */
  rules?: RuleInput;
  /** One or more holes or, in poker dice, ranks. The default is all, unless there is a `target`. */
  hole?: string | number | readonly (string | number)[];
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
  /** A score, or a poker hand, to get strictly above. */
  beat?: DiceInput;
  /** A score, or a poker rank, to reach. */
  atLeast?: number | string;
  /** In poker dice, also each seat's share at a table of this many. */
  players?: number | string;
  /** Who chooses the keeps, in place of best play: a strategy, or a player from `createPlayer`. */
  strategy?: Strategy | PreparedPlayer;
  /** With one target, also the keep for every roll. */
  table?: boolean;
  /** Told how a hand that was given in part is completed. */
  onNote?: (note: string) => void;
}

/** What a strategy is told that it is playing for: one hole, perhaps with a post to answer. Null is the start of a game. */
export type Situation = { hole: number; post: number | null } | null;

/** One row's worth of work. Each list has a value for every whole roll. */
export interface Question {
  target: string;
  /** 1 where the target is made. */
  made?: number[];
  /** What is scored, in units of 1 ÷ `unit`. */
  scores?: number[];
  unit?: number;
  situation: Situation;
}

export interface OddsRequest {
  game: Game;
  pool: DicePool;
  start: TurnStart;
  questions: Question[];
  table: boolean;
  players: number | undefined;
  format(keep: number): string;
}

const OPTION_NAMES = [
  "game",
  "rules",
  "hole",
  "target",
  "pool",
  "dice",
  "keep",
  "rolls",
  "beat",
  "atLeast",
  "players",
  "strategy",
  "table",
  "onNote",
];
const MOST_THROWS = 100;
const MOST_TARGETS = 100;
/** In additions of 64-bit words, for each target. It is some seconds' work. */
const MOST_WORK = 2e9;
const MOST_TABLE_ROWS = 500_000;
/** A number may have this many decimal places. */
const DECIMALS = 1e6;

function readStart(pool: DicePool, game: Game, options: OddsOptions): TurnStart {
  const own = options.pool === undefined;
  const readSome = (typed: DiceInput): number[] =>
    own ? unpack(parseKeep(typed, game)) : parseFaces(typed, pool.sides);
  const roll =
    options.dice === undefined ? undefined : own ? unpack(parseRoll(options.dice, game)) : readSome(options.dice);
  const keep = options.keep === undefined ? undefined : readSome(options.keep);
  if ((roll && roll.length !== pool.dice) || (keep && keep.length > pool.dice))
    throw new InputError(
      `The pool has ${counted(pool.dice, "die", "dice")}, but ${quote(options.dice ?? options.keep)} has ${(roll ?? keep)?.length}.`,
    );
  if (roll && keep && !includesFaces(roll, keep)) {
    const [part, all] = [keep, roll].map((faces) => (own ? formatDice(faces, game) : formatFaces(faces, pool.sides)));
    throw new InputError(`The keep ${part} is not among the dice ${all}. Keep only dice on the table.`);
  }
  const thrown = roll !== undefined || keep !== undefined;
  const throws = parseCount(
    option("rolls"),
    options.rolls ?? game.rules.rolls - Number(thrown),
    thrown ? 0 : 1,
    MOST_THROWS,
  );
  if (throws === 0 && keep && keep.length < pool.dice)
    throw new InputError(
      words`With no throws to come, no die can be thrown again. Raise ${option("rolls")} or leave out ${option("keep")}.`,
    );
  return { roll: roll && pool.numberOf(roll), keep: keep && pool.numberOf(keep), throws };
}

/** Refuses at once what would take minutes. */
function checkSize(size: PoolSize, throws: number, table: boolean): void {
  const name = `${size.dice}d${size.sides} with ${counted(throws, "throw")}`;
  const sums = (rollCount({ dice: size.dice, sides: size.sides + 1 }) - rollCount(size)) * size.sides;
  const work = sums * throws * (20 + (size.dice * throws * Math.log2(size.sides)) / 64);
  if (work > MOST_WORK)
    throw new InputError(
      `${name} takes ${work.toExponential(1)} steps, and the limit is ${MOST_WORK.toExponential(0)}. Use fewer throws, dice or sides.`,
    );
  if (table && rollCount(size) * throws > MOST_TABLE_ROWS)
    throw new InputError(
      `The table of ${name} has ${formatCount(rollCount(size) * throws)} rows, and the limit is ${formatCount(MOST_TABLE_ROWS)}.`,
    );
}

function vocabularyOf(game: Game, pool: PoolSize, own: boolean): Vocabulary {
  return {
    faces: (text) => (own ? parseDice(text, game) : parseFaces(text, pool.sides)),
    score(name) {
      if (pool.dice !== game.dice || pool.sides !== 6)
        throw new InputError(
          words`${quote(name)} is of ${game.name}, which is played with ${game.dice}d6. Leave out ${option("pool")}, or change ${option("game")}.`,
        );
      if (game.kind === "poker") {
        const rank = game.rankId(name);
        return (faces) => Number(game.handAt(pack(faces)).rank === rank);
      }
      const hole = game.holeIndex(name);
      return (faces) => game.scoreAt(hole, pack(faces));
    },
  };
}

function targetQuestion(
  given: Target,
  index: number,
  rolls: readonly number[][],
  vocabulary: Vocabulary,
  format: (faces: number[]) => string,
): Question {
  if (typeof given !== "string" && typeof given !== "function")
    throw new InputError(`A target is an expression or a function, not ${quote(given)}.`);
  const target =
    typeof given === "string"
      ? given.trim()
      : given.name !== "target" && given.name
        ? given.name
        : `target ${index + 1}`;
  const expression =
    typeof given === "string" ? within("The target", () => parseExpression(given, vocabulary)) : undefined;
  const values = rolls.map((faces) =>
    expression ? expression.evaluate(faces) : (given as Exclude<Target, string>)([...faces]),
  );
  const unit = values.every((value) => Number.isInteger(Number(value))) ? 1 : DECIMALS;
  const scaled = values.map((value) => Math.round(Number(value) * unit));
  const sound = (value: unknown, roll: number): boolean =>
    (typeof value === "boolean" || typeof value === "number") &&
    Number.isSafeInteger(scaled[roll]) &&
    Math.abs(scaled[roll] - Number(value) * unit) < 1e-4;
  const bad = values.findIndex((value, roll) => !sound(value, roll));
  if (bad >= 0) {
    const gave = expression && Number.isNaN(values[bad]) ? "a number too large to be exact" : quote(values[bad]);
    throw new InputError(
      `${quote(target)} gives ${gave} for ${format(rolls[bad])}. A target is true or false, or a number of up to six decimal places.`,
    );
  }
  const isTruth = expression ? expression.kind === "truth" : values.every((value) => typeof value === "boolean");
  return isTruth ? { target, made: scaled, situation: null } : { target, scores: scaled, unit, situation: null };
}

function holeQuestions(card: Scorecard, rolls: readonly Packed[], { hole, beat, atLeast }: OddsOptions): Question[] {
  const post = beat === undefined ? null : parseCount(option("beat"), beat, 0, MAX_POINTS);
  const least = post === null ? parseCount(option("atLeast"), atLeast ?? 1, 0, MAX_POINTS) : post + 1;
  const named = new Set(listed(hole ?? []).map((name) => card.holeIndex(name)));
  return (named.size > 0 ? [...named] : range(card.holes.length)).map((index) => {
    const scores = rolls.map((roll) => card.scoreAt(index, roll));
    return {
      target: card.holes[index],
      made: scores.map((score) => Number(score >= least)),
      scores,
      situation: { hole: index, post },
    };
  });
}

function handQuestions(
  game: PokerDice,
  rolls: readonly Packed[],
  { hole, beat, atLeast, onNote }: OddsOptions,
): Question[] {
  if (hole !== undefined && (beat ?? atLeast) !== undefined)
    throw new InputError(
      words`In poker dice give only one of ${option("hole")}, ${option("beat")} and ${option("atLeast")}.`,
    );
  const question = (target: string, made: (hand: Hand) => boolean, post: number | null = null): Question => ({
    target,
    made: rolls.map((roll) => Number(made(game.handAt(roll)))),
    situation: { hole: 0, post },
  });
  if (beat !== undefined) {
    const bar = game.completeHand(beat, onNote);
    return [
      question(`beat ${formatPacked(bar.counts, game)}`, ({ level }) => level > bar.level, game.hands.indexOf(bar)),
    ];
  }
  if (atLeast !== undefined) {
    const enough = game.ranks.slice(game.ranks.indexOf(game.rankId(atLeast)));
    return [question(`at least ${enough[0]}`, ({ rank }) => enough.includes(rank))];
  }
  const named = listed(hole ?? []).map((name) => game.rankId(name));
  return (named.length > 0 ? named : game.ranks.toReversed()).map((wanted) =>
    question(wanted, ({ rank }) => rank === wanted),
  );
}

function refuseClashes(game: Game, options: OddsOptions, targets: number): void {
  const { beat, atLeast, hole, pool, players } = options;
  if (beat !== undefined && atLeast !== undefined)
    throw new InputError(words`Give ${option("beat")} or ${option("atLeast")}, not both.`);
  if (players !== undefined && game.wonOn !== "pot")
    throw new InputError(words`${option("players")} is for poker dice. Add ${option("game", "poker-dice")}.`);
  const stray = (["hole", "beat", "atLeast", "players"] as const).find((name) => options[name] !== undefined);
  if (pool !== undefined && (stray || targets === 0))
    throw new InputError(
      words`${option("pool")} has no holes or hands${stray ? words`, so leave out ${option(stray)}` : ""}. Say what to play for with ${option("target", "sum >= 13")}.`,
    );
  if (targets > 0 && hole === undefined && (beat ?? atLeast) !== undefined && game.wonOn !== "pot")
    throw new InputError(
      words`${option(beat === undefined ? "atLeast" : "beat")} is for holes. In a target, write the comparison, as in sum >= 24.`,
    );
  if (targets > MOST_TARGETS) throw new InputError(`${targets} targets are too many: the limit is ${MOST_TARGETS}.`);
}

/** Checks the options of `odds`, and works out what every roll is worth to each question. */
export function readOdds(options: OddsOptions): OddsRequest {
  checkOptionNames(options, OPTION_NAMES);
  const game =
    typeof options.game === "object"
      ? withRules(options.game, options.rules)
      : getGame(options.game ?? "golf", options.rules);
  const targets = [options.target ?? []].flat();
  refuseClashes(game, options, targets.length);
  const own = options.pool === undefined;
  const table = readSwitch("table", options.table) ?? false;
  const size = own ? { dice: game.dice, sides: 6 } : parsePool(options.pool);
  checkSize(size, parseCount(option("rolls"), options.rolls ?? game.rules.rolls, 0, MOST_THROWS), table);
  const pool = new DicePool(size);
  const start = readStart(pool, game, options);
  const rolls = range(pool.size - pool.firstRoll).map((roll) => pool.facesOf(pool.firstRoll + roll));
  const format = (faces: number[]): string => (own ? formatDice(faces, game) : formatFaces(faces, pool.sides));
  const questions = targets.map((target, index) =>
    targetQuestion(target, index, rolls, vocabularyOf(game, size, own), format),
  );
  if (targets.length === 0 || (options.hole ?? options.beat ?? options.atLeast) !== undefined)
    questions.unshift(
      ...(game.kind === "poker"
        ? handQuestions(game, rolls.map(pack), options)
        : holeQuestions(game, rolls.map(pack), options)),
    );
  if (table && questions.length > 1)
    throw new InputError(
      words`${option("table")} is for one target, not ${questions.length}. Name one with ${option("target")} or ${option("hole")}.`,
    );
  const players =
    options.players === undefined ? undefined : parseCount(option("players"), options.players, 2, MAX_PLAYERS);
  return { game, pool, start, questions, table, players, format: (keep) => format(pool.facesOf(keep)) };
}
