import { sizeOf } from "../dice/packed.js";
import { type DiceInput, parseKeep, parseRoll } from "../dice/text.js";
import { InputError, quote, within } from "../input/errors.js";
import { isObject } from "../input/json.js";
import { fold, pickName } from "../input/names.js";
import { counted, parseCount } from "../input/numbers.js";
import { checkGame, checkSeats, type Game, gameOf, sameGame, specOf, titleOf } from "./game.js";
import type { RuleInput } from "./house-rules.js";
import { PokerBoard } from "./poker/board.js";
import { MAX_PLAYERS, type PokerDice } from "./poker/poker-dice.js";
import { PokerPosition, PokerTurn, pokerBoardOf } from "./poker/position.js";
import type { Position } from "./position.js";
import { CardBoard, EMPTY, type Side } from "./scorecard/board.js";
import { MAX_POINTS } from "./scorecard/definition.js";
import { boardOf, ScorecardPosition, ScorecardTurn } from "./scorecard/position.js";
import { holesIn, type Scorecard } from "./scorecard/scorecard.js";
import { GameState } from "./state.js";

const FIELDS = [
  "version",
  "game",
  "rules",
  "me",
  "opponent",
  "extra",
  "players",
  "earlier",
  "dice",
  "kept",
  "rollsLeft",
  "over",
] as const;
/** What an `exec:` program is sent besides, so that one of its lines can be read back as a position. */
const IGNORED = ["decide", "open", "scores", "seed", "seat", "hand", "options", "endings", "$schema"];

/** A position as users write it, not yet checked. Filled holes are an object or a list of pairs. */
export type PositionFields = Partial<Record<(typeof FIELDS)[number], unknown>>;

/** The fields of a position file, under their proper names. */
export function positionFields(data: unknown): PositionFields {
  if (!isObject(data)) throw new InputError(`A position is a JSON object with dice and rollsLeft, not ${quote(data)}.`);
  const fields: PositionFields = {};
  for (const [key, value] of Object.entries(data)) {
    if (IGNORED.includes(key) || value === null) continue;
    const name = pickName("field", key, FIELDS);
    if (name in fields) throw new InputError(`The field ${name} is named twice. Remove one.`);
    fields[name] = value;
  }
  if (Number(fields.version ?? 1) !== 1) {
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

function fillSide(side: Side, given: unknown): void {
  const { card } = side;
  const entries = isObject(given) ? Object.entries(given) : given;
  if (!Array.isArray(entries) || !entries.every(Array.isArray)) {
    throw new InputError(`write the filled holes as {"ones": 3, "chance": 27}, not ${quote(given)}.`);
  }
  for (const [name, value] of entries) {
    const hole = card.holeIndex(name);
    if (side.scores[hole] !== EMPTY) throw new InputError(`${card.holes[hole]} is named twice. Give each hole once.`);
    if (value !== null) side.fill(hole, parseCount(card.holes[hole], value, 0, MAX_POINTS), 0);
  }
  const jokers = side.jokerBox !== EMPTY && card.definition.joker?.rule !== "none";
  for (const hole of holesIn(card.allHoles & ~side.unfilled)) {
    const { jokerPoints } = card.definition.holes[hole];
    const possible = card.possibleScores(hole);
    if (possible.includes(side.scores[hole]) || (jokers && side.scores[hole] === jokerPoints)) continue;
    const run = possible.length > 8 && possible.at(-1) === possible[0] + possible.length - 1;
    const scores = run ? `${possible[0]} to ${possible.at(-1)}` : possible.join(", ");
    throw new InputError(`${card.holes[hole]} cannot hold ${side.scores[hole]}. Its scores are ${scores}.`);
  }
  if (card.definition.order === "course" && side.unfilled !== (card.allHoles & -side.open)) {
    throw new InputError(`holes are played in order, but ${card.holes[holesIn(side.open)[0]]} was skipped.`);
  }
}

/** The upper bonus follows from the holes, so `extra` may count it or leave it out. */
function addExtra(side: Side, given: unknown): void {
  const { upperBonus, joker } = side.card.definition;
  const upper = upperBonus && side.gap === 0 ? upperBonus.points : 0;
  const extra = parseCount("extra", given ?? upper, 0, MAX_POINTS * 100);
  const mostJokers = side.jokerBox > 0 ? holesIn(side.card.allHoles & ~side.unfilled).length - 1 : 0;
  const each = joker?.bonus ?? 0;
  const fromJokers = [extra - upper, extra].find(
    (points) => points === 0 || (points > 0 && points % each === 0 && points <= each * mostJokers),
  );
  if (fromJokers === undefined) throw new InputError(`these holes cannot have earned ${extra} extra points.`);
  side.extra = upper + fromJokers;
  side.total += side.extra;
}

function readCardBoard(card: Scorecard, fields: PositionFields): CardBoard {
  refuseFields(fields, ["earlier"], card);
  const alone = fields.opponent === undefined && card.dice < 6 && card.winner === "total";
  const board = new CardBoard(card, parseCount("players", fields.players ?? (alone ? 1 : 2), 1, 2));
  const extra = fields.extra ?? {};
  if (!isObject(extra)) throw new InputError(`extra must look like {"me": 100, "opponent": 0}, not ${quote(extra)}.`);
  const extras = new Map(
    Object.entries(extra).map(([key, value]) => [pickName("side", key, ["me", "opponent"]), value]),
  );
  if (board.players === 1 && fields.opponent !== undefined) {
    throw new InputError("One player alone has no opponent. Remove players or opponent.");
  }
  checkSeats(card, board.players);
  const [mine, theirs] = (["me", "opponent"] as const).slice(0, board.players).map((name, seat) =>
    within(name, () => {
      const side = board.sides[seat];
      fillSide(side, fields[name] ?? {});
      addExtra(side, extras.get(name));
      return holesIn(card.allHoles & ~side.unfilled).length;
    }),
  );
  board.turnsPlayed = mine + (theirs ?? 0);
  if (theirs === mine + 1) {
    board.sides.reverse();
    board.seat = 1;
  } else if (board.players === 2 && theirs !== mine) {
    throw new InputError(
      `The cards are out of step: me has ${counted(mine, "hole")} filled and opponent ${theirs}. ` +
        "The opponent must have filled as many, or one more.",
    );
  }
  if (board.over && fields.over !== true)
    throw new InputError("The game is finished: every hole is filled. Give a position with one open.");
  return board;
}

function readPokerBoard(game: PokerDice, fields: PositionFields, onNote?: (note: string) => void): PokerBoard {
  refuseFields(fields, ["me", "opponent", "extra"], game);
  const earlier = Array.isArray(fields.earlier) ? fields.earlier : [fields.earlier ?? []].flat();
  const toCome = fields.over === true ? 0 : 1;
  const usual = Math.min(MAX_PLAYERS, Math.max(2, earlier.length + toCome));
  const round = new PokerBoard(game, parseCount("players", fields.players ?? usual, 2, MAX_PLAYERS));
  if (earlier.length + toCome > round.players) {
    throw new InputError(
      `The round is finished: ${earlier.length} earlier hands leave no seat among ${round.players} players.`,
    );
  }
  for (const hand of earlier) round.endTurn(within("earlier", () => game.completeHand(hand, onNote)).counts);
  return round;
}

/** Checks that a position can occur in `game`, and sets it up. */
export function readPosition(game: Game, fields: PositionFields, onNote?: (note: string) => void): GameState {
  const board = game.kind === "poker" ? readPokerBoard(game, fields, onNote) : readCardBoard(game, fields);
  const { dice, kept, rollsLeft, over } = fields;
  const most = board.throwsAllowed;
  if (over === true && (!board.over || (dice ?? kept ?? rollsLeft) !== undefined))
    throw new InputError("The position says that the game is over, but it has a turn to play. Remove over.");
  if (dice !== undefined && kept !== undefined)
    throw new InputError("Give the whole roll as dice, or those set aside for a throw as kept, but not both.");
  if (dice !== undefined) {
    const roll = parseRoll(dice as DiceInput, game);
    return GameState.rolled(board, roll, parseCount("rollsLeft", rollsLeft ?? most - 1, 0, most - 1));
  }
  if (kept === undefined) {
    if (rollsLeft === undefined || Number(rollsLeft) === most) return GameState.between(board);
    throw new InputError(
      `With no dice the turn is about to start, so rollsLeft is ${most}. Give the dice on the table.`,
    );
  }
  const keep = parseKeep(kept as DiceInput, game);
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
function gameFor(fields: PositionFields, given: Game | undefined): Game {
  if (given === undefined) return gameOf({ source: String(fields.game ?? "golf"), rules: rulesIn(fields) });
  const mismatch = (other: string): InputError =>
    new InputError(`The position is from another game: ${other}, not ${titleOf(given)}.`);
  if (fold(String(fields.game ?? checkGame(given).id)) !== fold(checkGame(given).id))
    throw mismatch(quote(fields.game));
  if (fields.rules === undefined) return given;
  const own = gameOf({ source: specOf(given).source, rules: rulesIn(fields) });
  if (sameGame(own, given)) return given;
  throw mismatch(titleOf(own));
}

/**
 * The state for a position: one written as data, or the one that a strategy is being asked about.
 * `game` is needed for a scorecard file's game.
 */
export function stateAt(position: Position | GameState | ScorecardPosition | PokerPosition, game?: Game): GameState {
  if (!(position instanceof GameState || position instanceof ScorecardPosition || position instanceof PokerPosition)) {
    const fields = positionFields(position);
    return readPosition(gameFor(fields, game), fields);
  }
  const state = position instanceof GameState ? position : stateBehind(position);
  if (game === undefined || sameGame(checkGame(game), state.game)) return state;
  throw new InputError(`The state is from another game: ${titleOf(state.game)}, not ${titleOf(game)}.`);
}

function stateBehind(position: ScorecardPosition | PokerPosition): GameState {
  const board = (position instanceof PokerPosition ? pokerBoardOf(position) : boardOf(position)).clone();
  const thrown = position instanceof ScorecardTurn || position instanceof PokerTurn;
  return thrown ? GameState.rolled(board, position.counts, position.rollsLeft) : GameState.between(board);
}
