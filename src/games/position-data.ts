import { InputError, option, quote, textOf, withContext, words } from "../base/errors.js";
import { sizeOf } from "../dice/packed.js";
import { type DiceInput, parseKeep, parseRoll } from "../dice/text.js";
import { isObject } from "../text/json.js";
import { byName, normalizeName } from "../text/names.js";
import { parseCount, pluralize, readNumber } from "../text/numbers.js";
import type { Board, Position } from "./board.js";
import { type Game, type GameOrId, gameFrom, gameOf, getGame, sameGame, specOf, titleOf, unusedAfter } from "./game.js";
import type { RuleInput } from "./house-rules.js";
import { MAX_PLAYERS } from "./objective.js";
import { PokerBoard } from "./poker/board.js";
import type { PokerDice } from "./poker/poker-dice.js";
import { PokerPosition, PokerTurn, pokerBoardOf } from "./poker/position.js";
import { CardBoard } from "./scorecard/board.js";
import { boardOf, ScorecardPosition, ScorecardTurn } from "./scorecard/position.js";
import { readCardBoard } from "./scorecard/read-board.js";
import { GameState } from "./state.js";

const FIELDS = [
  "version",
  "game",
  "rules",
  "me",
  "opponent",
  "opponents",
  "extra",
  "only",
  "players",
  "earlier",
  "throwsAllowed",
  "dice",
  "kept",
  "rollsLeft",
  "throws",
  "over",
] as const;
/** What a strategy or a program is shown besides, so that whatever it logs can be read back as a position. */
const IGNORED = [
  "decide",
  "open",
  "scores",
  "seed",
  "seat",
  "hand",
  "options",
  "endings",
  "bestLevel",
  "holders",
  "counts",
  "$schema",
];

/** A position as users write it, not yet checked. Filled holes are an object or a list of pairs. */
export type PositionFields = Partial<Record<(typeof FIELDS)[number], unknown>>;

/** The fields of a position file, under their proper names. */
export function positionFields(data: unknown): PositionFields {
  if (!isObject(data)) throw new InputError(`A position is a JSON object with dice and rollsLeft, not ${quote(data)}.`);
  const given = Object.entries(data).filter(([key, value]) => !IGNORED.includes(key) && value !== null);
  const fields: PositionFields = Object.fromEntries(byName("field", given, FIELDS));
  if (readNumber(fields.version ?? 1) !== 1) {
    throw new InputError(
      `This release reads positions of version 1, not ${quote(fields.version)}. Upgrade dice-caddie.`,
    );
  }
  return fields;
}

function refuseFields(fields: PositionFields, names: readonly (keyof PositionFields)[], game: Game): void {
  const stray = names.find((name) => fields[name] !== undefined);
  if (stray) throw new InputError(`${stray} has no meaning in ${game.name}. Remove it, or name another game.`);
}

function readPokerBoard(game: PokerDice, fields: PositionFields, onNote?: (note: string) => void): PokerBoard {
  refuseFields(fields, ["me", "opponent", "opponents", "extra", "only"], game);
  const earlier = Array.isArray(fields.earlier) ? fields.earlier : [fields.earlier ?? []].flat();
  const toCome = fields.over === true ? 0 : 1;
  const usual = Math.min(MAX_PLAYERS, Math.max(2, earlier.length + toCome));
  const round = new PokerBoard(game, parseCount("players", fields.players ?? usual, 2, MAX_PLAYERS));
  if (earlier.length + toCome > round.players) {
    throw new InputError(
      `The round is finished: ${earlier.length} earlier hands leave no seat among ${round.players} players.`,
    );
  }
  const { rolls } = game.rules;
  const limited = game.leaderSetsThrows && earlier.length > 0;
  if (limited && fields.throwsAllowed === undefined)
    throw new InputError(
      words`Under throws=leader, a later seat needs ${option("throwsAllowed")}: the throws that the first seat used.`,
    );
  const allowed = parseCount("throwsAllowed", fields.throwsAllowed ?? rolls, 1, rolls);
  if (allowed < rolls && !limited)
    throw new InputError(
      words`Only a later seat under the rule throws=leader has fewer than ${rolls} throws. Leave out ${option("throwsAllowed")}.`,
    );
  for (const hand of earlier)
    round.endTurn(
      withContext("earlier", () => game.completeHand(hand?.dice ?? hand, onNote)).counts,
      0,
      rolls - allowed,
    );
  return round;
}

/** A position that says how many throws its dice have had. With `rollsLeft` at 0 before the last of them, the player has stood. */
function readThrown(board: Board, { dice, rollsLeft, throws }: PositionFields): GameState {
  const { game, throwsAllowed } = board;
  const unused = unusedAfter(game, throws);
  if (dice === undefined)
    throw new InputError(words`${option("throws")} goes with the dice on the table. Give those too.`);
  const roll = parseRoll(dice as DiceInput, game);
  const left = parseCount("rollsLeft", rollsLeft ?? unused, 0, throwsAllowed - 1);
  if (left === 0 || left === unused) return GameState.rolled(board, roll, left, unused);
  throw new InputError(
    words`After ${pluralize(throwsAllowed - unused, "throw")}, ${option("rollsLeft")} is ${unused}, or 0 for a player who has stood.`,
  );
}

/** Checks that a position can occur in `game`, and sets it up. */
export function readPosition(game: Game, fields: PositionFields, onNote?: (note: string) => void): GameState {
  if (game.kind !== "poker") refuseFields(fields, ["earlier", "throwsAllowed"], game);
  const board = game.kind === "poker" ? readPokerBoard(game, fields, onNote) : readCardBoard(game, fields);
  const { dice, kept, rollsLeft, over } = fields;
  const most = board.throwsAllowed;
  if (over === true && (!board.over || (dice ?? kept ?? rollsLeft) !== undefined))
    throw new InputError("The position says that the game is over, but it has a turn to play. Remove over.");
  if (dice !== undefined && kept !== undefined)
    throw new InputError("Give the whole roll as dice, or those set aside for a throw as kept, but not both.");
  if (most < game.rules.rolls && readNumber(rollsLeft) > most - Number((dice ?? kept) !== undefined))
    throw new InputError(
      words`The first seat used ${pluralize(most, "throw")}, and nobody may throw more often. Lower ${option("rollsLeft")}.`,
    );
  if (fields.throws !== undefined) return readThrown(board, fields);
  if (dice !== undefined) {
    const roll = parseRoll(dice as DiceInput, game);
    return GameState.rolled(board, roll, parseCount("rollsLeft", rollsLeft ?? most - 1, 0, most - 1));
  }
  if (kept === undefined) {
    if (rollsLeft === undefined || readNumber(rollsLeft) === most) return GameState.between(board);
    throw new InputError(
      `With no dice the turn is about to start, so rollsLeft is ${most}. Give the dice on the table.`,
    );
  }
  const keep = withContext("kept", () => parseKeep(kept as DiceInput, game));
  if (most === 1 || sizeOf(keep) === game.dice)
    throw new InputError("With these dice kept there is nothing to throw. Give them as dice.");
  return GameState.keeping(board, keep, parseCount("rollsLeft", rollsLeft ?? most - 1, 1, most - 1));
}

/** A position in which a keep or a hole is to be chosen. */
export function readDecision(game: Game, fields: PositionFields, onNote?: (note: string) => void): GameState {
  const state = readPosition(game, fields, onNote);
  if (state.choosing) return state;
  throw new InputError("The position has no dice. Give the dice on the table.");
}

/** The rules that a position names. */
export function rulesIn({ rules = {} }: PositionFields): RuleInput {
  if (isObject(rules)) return rules as RuleInput;
  throw new InputError(`rules must look like {"rolls": 2}, not ${quote(rules)}.`);
}

/** `given`, if the position agrees with it, or else the built-in game that the position names. */
export function gameFor(fields: PositionFields, given: Game | undefined): Game {
  if (given === undefined)
    return getGame(textOf(fields.game ?? "golf"), fields.rules === undefined ? undefined : rulesIn(fields));
  const mismatch = (other: string): InputError =>
    new InputError(`The position is from another game: ${other}, not ${titleOf(given)}.`);
  if (normalizeName(textOf(fields.game ?? given.id)) !== normalizeName(given.id)) throw mismatch(quote(fields.game));
  if (fields.rules === undefined) return given;
  const own = gameOf({ source: specOf(given).source, rules: rulesIn(fields) });
  if (sameGame(own, given)) return given;
  throw mismatch(titleOf(own));
}

/** A position in any of the forms in which the library hands one out. */
export type AnyPosition = Position | GameState | ScorecardPosition | PokerPosition;

/**
 * The state for a position: one written as data, or the one that a strategy is being asked about.
 * `game` is needed for a scorecard file's game.
 */
export function stateAt(position: AnyPosition, of?: GameOrId): GameState {
  const game = of === undefined ? undefined : gameFrom(of);
  if (!(position instanceof GameState || position instanceof ScorecardPosition || position instanceof PokerPosition)) {
    const fields = positionFields(position);
    return readPosition(gameFor(fields, game), fields);
  }
  const state = position instanceof GameState ? position : stateFromPosition(position);
  if (game === undefined || sameGame(game, state.game)) return state;
  throw new InputError(`The state is from another game: ${titleOf(state.game)}, not ${titleOf(game)}.`);
}

function stateFromPosition(position: ScorecardPosition | PokerPosition): GameState {
  const board = (position instanceof PokerPosition ? pokerBoardOf(position) : boardOf(position)).clone();
  if (position instanceof ScorecardTurn)
    return GameState.rolled(board, position.counts, position.rollsLeft, position.unused);
  return position instanceof PokerTurn
    ? GameState.rolled(board, position.counts, position.rollsLeft)
    : GameState.between(board);
}

/** A position in any form, as a strategy on a scorecard sees it. With `card`, it must be of that game. */
export function cardView(position: AnyPosition, card?: Game): ScorecardPosition {
  const own = (position as ScorecardPosition)?.card;
  if (own && own === (card ?? own)) return position as ScorecardPosition;
  const { board, roll, rollsLeft, unused, choosing } = turnAt(position, card);
  if (!(board instanceof CardBoard))
    throw new InputError(`This takes a position on a scorecard, not one of ${board.game.name}.`);
  if (!choosing) return new ScorecardPosition(board, board.open);
  return new ScorecardTurn(board, rollsLeft > 0 ? board.open : board.legalHoles(roll), roll, rollsLeft, unused);
}

/** Any position of poker dice, as a `PokerPosition`. */
export function pokerView(position: AnyPosition): PokerPosition {
  if ((position as PokerPosition)?.table) return position as PokerPosition;
  const { board } = turnAt(position);
  if (board instanceof PokerBoard) return new PokerPosition(board);
  throw new InputError(`This takes a position in poker dice, not one of ${board.game.name}.`);
}

function turnAt(position: AnyPosition, game?: Game): GameState {
  const state = stateAt(position, game);
  if (state.phase === "over") throw new InputError("The game is over, so there is no turn to value.");
  return state;
}
