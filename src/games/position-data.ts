import type { Packed } from "../dice/packed.js";
import { type DiceInput, parseRoll } from "../dice/text.js";
import { InputError, quote, within } from "../input/errors.js";
import { isObject } from "../input/json.js";
import { pickName } from "../input/names.js";
import { counted, parseCount } from "../input/numbers.js";
import { checkSeats, type Game, type Match } from "./game.js";
import { MAX_PLAYERS, type PokerDice } from "./poker/poker-dice.js";
import { PokerRound } from "./poker/round.js";
import { MAX_POINTS } from "./scorecard/definition.js";
import { CardMatch, EMPTY, type Side } from "./scorecard/match.js";
import { holesIn, type Scorecard } from "./scorecard/scorecard.js";

/** A choice to be made: a keep or, with no rolls left, a hole. */
export interface Decision {
  match: Match;
  roll: Packed;
  rollsLeft: number;
}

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
  "rollsLeft",
] as const;
/** What an `exec:` program is sent besides, so that one of its lines can be read back as a position. */
const IGNORED = ["decide", "open", "scores", "seed", "seat", "hand", "$schema"];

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

function readMatch(card: Scorecard, fields: PositionFields): CardMatch {
  refuseFields(fields, ["earlier"], card);
  const alone = fields.opponent === undefined && card.dice === 5 && card.winner === "total";
  const match = new CardMatch(card, parseCount("players", fields.players ?? (alone ? 1 : 2), 1, 2));
  const extra = fields.extra ?? {};
  if (!isObject(extra)) throw new InputError(`extra must look like {"me": 100, "opponent": 0}, not ${quote(extra)}.`);
  const extras = new Map(
    Object.entries(extra).map(([key, value]) => [pickName("side", key, ["me", "opponent"]), value]),
  );
  if (match.players === 1 && fields.opponent !== undefined) {
    throw new InputError("One player alone has no opponent. Remove players or opponent.");
  }
  checkSeats(card, match.players);
  const [mine, theirs] = (["me", "opponent"] as const).slice(0, match.players).map((name, seat) =>
    within(name, () => {
      const side = match.sides[seat];
      fillSide(side, fields[name] ?? {});
      addExtra(side, extras.get(name));
      return holesIn(card.allHoles & ~side.unfilled).length;
    }),
  );
  if (theirs === mine + 1) {
    match.sides.reverse();
    match.seat = 1;
  } else if (match.players === 2 && theirs !== mine) {
    throw new InputError(
      `The cards are out of step: me has ${counted(mine, "hole")} filled and opponent ${theirs}. ` +
        "The opponent must have filled as many, or one more.",
    );
  }
  if (match.over) throw new InputError("The game is finished: every hole is filled. Give a position with one open.");
  return match;
}

function readRound(game: PokerDice, fields: PositionFields, onNote?: (note: string) => void): PokerRound {
  refuseFields(fields, ["me", "opponent", "extra"], game);
  const earlier = Array.isArray(fields.earlier) ? fields.earlier : [fields.earlier ?? []].flat();
  const usual = Math.min(MAX_PLAYERS, Math.max(2, earlier.length + 1));
  const round = new PokerRound(game, parseCount("players", fields.players ?? usual, 2, MAX_PLAYERS));
  if (earlier.length >= round.players) {
    throw new InputError(
      `The round is finished: ${earlier.length} earlier hands leave no seat among ${round.players} players.`,
    );
  }
  for (const hand of earlier) round.endTurn(within("earlier", () => game.completeHand(hand, onNote)).counts);
  return round;
}

/** Checks that a position can occur in `game`, and sets it up. */
export function readDecision(game: Game, fields: PositionFields, onNote?: (note: string) => void): Decision {
  const match = game.kind === "poker" ? readRound(game, fields, onNote) : readMatch(game, fields);
  if (fields.dice === undefined) throw new InputError("The position has no dice. Give the dice on the table.");
  const roll = parseRoll(fields.dice as DiceInput, game);
  const most = game.rules.rolls - 1;
  return { match, roll, rollsLeft: parseCount("rollsLeft", fields.rollsLeft ?? most, 0, most) };
}
