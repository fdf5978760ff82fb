// The cards of a position, as users write them.

import { InputError, option, quote, textOf, withContext, words } from "../../base/errors.js";
import { range, sum } from "../../base/lists.js";
import { isObject } from "../../text/json.js";
import { byName } from "../../text/names.js";
import { parseCount, pluralize, readNumber } from "../../text/numbers.js";
import { checkSeats } from "../game.js";
import { MAX_PLAYERS } from "../objective.js";
import { scoresInWords } from "../scores.js";
import { CardBoard } from "./board.js";
import { copiesOf, MAX_POINTS } from "./definition.js";
import { holesIn } from "./hole-masks.js";
import type { Scorecard } from "./scorecard.js";
import { EMPTY, Side } from "./side.js";

/** The fields of a position that say what is on the cards, not yet checked. */
export type CardFields = Partial<
  Record<"me" | "opponent" | "opponents" | "extra" | "players" | "only" | "over", unknown>
>;

function filledIn(given: unknown): unknown[][] {
  const entries = isObject(given) ? Object.entries(given) : given;
  if (Array.isArray(entries) && entries.every(Array.isArray)) return entries;
  throw new InputError(`write the filled holes as {"ones": 3, "chance": 27}, not ${quote(given)}.`);
}

function fillSide(side: Side, given: unknown): void {
  const { card } = side;
  // A name that stands for several holes takes those that are not named for themselves.
  const named = filledIn(given).map(([typed, value]) => {
    const name = textOf(typed);
    const isOne = card.exactIndex(name) >= 0 || card.findHole(name) >= 0;
    return { name, value, copies: isOne ? 0 : copiesOf(name, card.holes).length };
  });
  for (const { name, value, copies } of named.sort((a, b) => a.copies - b.copies)) {
    const hole = card.holeAmong(name, side.unfilled);
    if (side.scores[hole] !== EMPTY && copies > 0)
      throw new InputError(`${card.name} has ${copies} of ${name}, and more are given. Drop one.`);
    if (side.scores[hole] !== EMPTY) throw new InputError(`${card.holes[hole]} is named twice. Give each hole once.`);
    if (value !== null) side.fill(hole, parseCount(card.holes[hole], value, 0, MAX_POINTS), 0);
  }
  const jokers = side.jokerBox !== EMPTY && card.definition.joker?.rule !== "none";
  for (const hole of holesIn(card.allHoles & ~side.unfilled)) {
    const { jokerPoints } = card.definition.holes[hole];
    const possible = card.possibleScores(hole);
    if (possible.includes(side.scores[hole]) || (jokers && side.scores[hole] === jokerPoints)) continue;
    throw new InputError(
      `${card.holes[hole]} cannot hold ${side.scores[hole]}. Its scores are ${scoresInWords(possible)}.`,
    );
  }
  if (card.definition.order === "course" && side.unfilled !== (card.allHoles & -side.open)) {
    throw new InputError(`holes are played in order, but ${card.holes[holesIn(side.open)[0]]} was skipped.`);
  }
}

/** The upper bonus follows from the holes, so `extra` may count it or leave it out. */
function addExtra(side: Side, given: unknown): void {
  const { joker } = side.card.definition;
  const upper = side.card.bonusAt(side.gap);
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

function readSide(card: Scorecard, name: string, filled: unknown, extra: unknown): Side {
  const side = new Side(card);
  withContext(name, () => {
    fillSide(side, filled ?? {});
    addExtra(side, extra);
  });
  return side;
}

const turnsOf = ({ card, unfilled }: Side): number => holesIn(card.allHoles & ~unfilled).length;

function readExtras({ extra = {} }: CardFields): Map<string, unknown> {
  if (!isObject(extra)) throw new InputError(`extra must look like {"me": 100, "opponent": 0}, not ${quote(extra)}.`);
  return withContext("extra", () => byName("side", Object.entries(extra), ["me", "opponent", "opponents"]));
}

/** The other players' cards, in seat order. */
function readOthers(card: Scorecard, fields: CardFields, extras: Map<string, unknown>): Side[] {
  const { opponent, opponents } = fields;
  if (opponents !== undefined && !Array.isArray(opponents))
    throw new InputError(`opponents must be a list of cards, such as [{"ones": 3}, {}], not ${quote(opponents)}.`);
  const alone = card.seats.most === 1 || (opponent === undefined && card.dice < 6 && card.winner === "total");
  const players = parseCount(
    "players",
    fields.players ?? (opponents ? opponents.length + 1 : alone ? 1 : 2),
    1,
    MAX_PLAYERS,
  );
  // A strategy that plays alone is shown an opponent with an empty card.
  if (players === 1 && withContext("opponent", () => filledIn(opponent ?? {})).length > 0)
    throw new InputError(
      `One player alone has no opponent.${card.seats.most === 1 ? card.seats.hint : " Remove players or opponent."}`,
    );
  checkSeats(card, players);
  if (players === 1 && !opponents?.length) return [];
  if (players === 2 && !opponents) return [readSide(card, "opponent", opponent, extras.get("opponent"))];
  if (opponents ? opponents.length !== players - 1 : opponent !== undefined)
    throw new InputError(
      words`A table of ${players} needs ${pluralize(players - 1, "card")} in ${option("opponents")}, in seat order.`,
    );
  const theirs = extras.get("opponents") ?? (players === 2 ? [extras.get("opponent")] : undefined);
  if (
    theirs === undefined
      ? players > 2 && readNumber(extras.get("opponent")) > 0
      : !Array.isArray(theirs) || theirs.length !== players - 1
  )
    throw new InputError(`At a table of ${players}, extra needs opponents: a list of each one's bonus points.`);
  return range(players - 1).map((i) => readSide(card, `opponent ${i + 1}`, opponents?.[i], (theirs as unknown[])?.[i]));
}

/** One hole on its own. Any number may be posted there, since `simulate` lets any be set to beat. */
function readSingleHole(
  card: Scorecard,
  { only, me = {}, opponent = {}, opponents, players = 2, over }: CardFields,
): CardBoard {
  const hole = withContext("only", () => card.holeIndex(textOf(only)));
  const [post, ...others] = withContext("opponent", () => filledIn(opponent));
  const posted = post ? withContext("opponent", () => card.holeIndex(textOf(post[0]))) : hole;
  const stray = Object.entries({
    me: withContext("me", () => filledIn(me)).length > 0,
    opponent: others.length > 0 || posted !== hole,
    opponents,
    players: readNumber(players) !== 2,
    over,
  }).find(([, given]) => given);
  if (stray)
    throw new InputError(
      `${stray[0]}: with only, two play for one hole, and the one score that may be given is the opponent's in ${card.holes[hole]}.`,
    );
  return CardBoard.singleHole(card, hole, post && parseCount("opponent", post[1], 0, MAX_POINTS));
}

/** Checks that these cards can occur, and seats the mover: after those who have had one more turn. */
export function readCardBoard(card: Scorecard, fields: CardFields): CardBoard {
  if (fields.only !== undefined) return readSingleHole(card, fields);
  const extras = readExtras(fields);
  const others = readOthers(card, fields, extras);
  const me = readSide(card, "me", fields.me, extras.get("me"));
  const [mine, theirs] = [turnsOf(me), others.map(turnsOf)];
  const seat = theirs.filter((turns) => turns === mine + 1).length;
  if (theirs.some((turns, i) => turns !== mine + Number(i < seat))) {
    throw new InputError(
      `The cards are out of step: me has ${pluralize(mine, "hole")} filled and ` +
        (others.length === 1
          ? `opponent ${theirs}. The opponent must have filled as many, or one more.`
          : `the opponents ${theirs.join(", ")}. Those in earlier seats come first and have one more; the rest have as many.`),
    );
  }
  const board = new CardBoard(
    card,
    others.length + 1,
    others.length > 0 ? others.toSpliced(seat, 0, me) : [me, new Side(card)],
  );
  board.seat = seat;
  board.turnsPlayed = mine + sum(theirs);
  if (others.length > 0 && fields.opponents !== undefined && fields.opponent !== undefined) {
    const named = new Side(card);
    withContext("opponent", () => fillSide(named, fields.opponent));
    if (!others.some(({ scores, total }) => total === board.other.total && scores.join() === named.scores.join()))
      throw new InputError("opponent must be the card in opponents with the highest total. Leave it out.");
  }
  if (board.over && fields.over !== true)
    throw new InputError("The game is finished: every hole is filled. Give a position with one open.");
  return board;
}
