// What an `exec:` program is sent, and how its `values` are read. Questions are put together from ready pieces of
// JSON, since there may be tens of thousands in a second.

import { quote } from "../base/errors.js";
import { memoize, range } from "../base/lists.js";
import { type Packed, unpack } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import { type Game, perGame } from "../games/game.js";
import type { PokerBoard } from "../games/poker/board.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import type { CardBoard } from "../games/scorecard/board.js";
import { holesIn, lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { EMPTY, type Side } from "../games/scorecard/side.js";
import type { Worths } from "../solver/planner.js";
import { asciiJson, isObject } from "../text/json.js";
import { pluralize } from "../text/numbers.js";
import { IllegalMove } from "./fault.js";

const OPEN_LISTS_KEPT = 16_384;

/** One game's side of the protocol. It meets no other game's boards. */
export interface Protocol {
  /** The fields that stay the same throughout the mover's turn. */
  head(board: Board): string;
  /** The fields that follow the head in one decision. */
  tail(board: Board, roll: Packed, rollsLeft: number, unused: number): string;
  /** The JSON of the `endings` field. */
  endings(): string;
  /** The worths of the open endings, from a `values` answer. */
  readValues(values: unknown, board: Board, roll: Packed, rollsLeft: number): Worths;
}

function checkList(list: unknown, length: number, what: string): number[] {
  const bad = Array.isArray(list) ? list.findIndex((value) => !Number.isFinite(value)) : -1;
  if (Array.isArray(list) && bad >= 0)
    throw new IllegalMove(`valued ending ${bad + 1} of ${what} at ${quote(list[bad])}, which is not a finite number`);
  if (Array.isArray(list) && list.length === length) return list;
  const given = Array.isArray(list) ? pluralize(list.length, "value") : quote(list);
  throw new IllegalMove(`gave ${given} for ${what}, which needs a list of ${length}: one for each of its endings`);
}

function cardProtocol(card: Scorecard): Protocol {
  const start = `"game":${asciiJson(card.id)},"rules":${asciiJson(card.rules)}`;
  const ids = card.holes.map((id) => asciiJson(id));
  const scores = card.definition.holes.map(({ jokerPoints }, hole) => {
    const wild = card.jokerHole >= 0 && jokerPoints !== undefined ? [jokerPoints] : [];
    return [...new Set([...card.possibleScores(hole), ...wild])].sort((a, b) => a - b);
  });
  /** Each hole's `,"id":score`, made once. The fewer the pieces of a question, the sooner they are joined. */
  const pairs = ids.map((): string[] => []);
  const pair = (hole: number, score: number): string => (pairs[hole][score] ??= [",", ids[hole], ":", score].join(""));
  const objectOf = (holes: number, scores: readonly number[]): string => {
    let text = holes === 0 ? "{" : `{${pair(lowestHole(holes), scores[lowestHole(holes)]).slice(1)}`;
    for (let left = holes & (holes - 1); left !== 0; left &= left - 1)
      text += pair(lowestHole(left), scores[lowestHole(left)]);
    return `${text}}`;
  };
  const filled = ({ scores }: Side): string =>
    objectOf(
      scores.reduce((mask, score, hole) => mask | (Number(score !== EMPTY) << hole), 0),
      scores,
    );
  const openLists = new Map<number, string>();
  const openFor = (board: CardBoard, roll: Packed, rollsLeft: number): number =>
    rollsLeft > 0 ? board.mover.open : board.legalHoles(roll);
  return {
    head({ mover, other, others, players, only }: CardBoard) {
      const table =
        players > 2
          ? `"players":${players},"opponents":[${others.map(filled)}],`
          : players === 1
            ? '"players":1,'
            : only === undefined
              ? ""
              : `"only":${asciiJson(only)},`;
      const extras = players > 2 ? `,"opponents":[${others.map(({ extra }) => extra)}]` : "";
      return `${start},"me":${filled(mover)},"opponent":${filled(other)},${table}"extra":{"me":${mover.extra},"opponent":${other.extra}${extras}}`;
    },
    tail(board: CardBoard, roll, rollsLeft, unused) {
      const legal = openFor(board, roll, rollsLeft);
      const open = memoize(
        openLists,
        legal,
        () =>
          holesIn(legal)
            .map((hole) => ids[hole])
            .join(),
        OPEN_LISTS_KEPT,
      );
      const scored = objectOf(legal, board.mover.scoresOf(roll, unused));
      const throws = card.countsThrows ? `"throws":${card.rules.rolls - unused},` : "";
      return `"open":[${open}],"dice":[${unpack(roll)}],"rollsLeft":${rollsLeft},${throws}"scores":${scored}`;
    },
    endings: () => asciiJson(Object.fromEntries(card.holes.map((id, hole) => [id, scores[hole]]))),
    readValues(values, board: CardBoard, roll, rollsLeft) {
      const worth = new Float64Array(card.endingCount);
      if (!isObject(values))
        throw new IllegalMove(`gave the values ${quote(values)}, not an object with a list for each open hole`);
      for (const hole of holesIn(openFor(board, roll, rollsLeft))) {
        const list = checkList(values[card.holes[hole]], scores[hole].length, card.holes[hole]);
        for (let ending = card.firstEnding(hole); ending < card.firstEnding(hole + 1); ending++)
          worth[ending] = list[scores[hole].indexOf(board.mover.scoreOf(ending))];
      }
      if (rollsLeft > 0) board.maskForbidden(worth);
      return [worth];
    },
  };
}

function pokerProtocol(game: PokerDice): Protocol {
  const start = `"game":${asciiJson(game.id)},"rules":${asciiJson(game.rules)}`;
  const texts = new Map(
    game.hands.map((hand) => [hand, asciiJson({ dice: hand.dice, rank: hand.rank, strength: hand.strength })]),
  );
  const rising = range(game.hands.length).sort(
    (a, b) => game.hands[a].level - game.hands[b].level || game.hands[a].counts - game.hands[b].counts,
  );
  return {
    head(board: PokerBoard) {
      const { throwsAllowed } = board.toPosition();
      const limit = throwsAllowed === undefined ? "" : `,"throwsAllowed":${throwsAllowed}`;
      return `${start},"players":${board.players},"seat":${board.seat + 1},"earlier":[${board.hands.map((hand) => texts.get(hand))}]${limit}`;
    },
    tail: (_, roll, rollsLeft) =>
      `"dice":[${unpack(roll)}],"rollsLeft":${rollsLeft},"hand":${texts.get(game.handAt(roll))}`,
    endings: () => `[${rising.map((hand) => texts.get(game.hands[hand]))}]`,
    readValues(values, { throwDependent, throwsAllowed }) {
      const row = (list: unknown, what: string): Float64Array => {
        const worth = new Float64Array(rising.length);
        for (const [place, value] of checkList(list, rising.length, what).entries()) worth[rising[place]] = value;
        return worth;
      };
      if (!throwDependent || !Array.isArray(values) || !Array.isArray(values[0])) return [row(values, "poker dice")];
      const throws = range(throwsAllowed).map((unused) => throwsAllowed - unused);
      return throws.map((used) => row(values[used - 1], `poker dice after ${pluralize(used, "throw")}`));
    },
  };
}

export const protocolOf = perGame(
  (game: Game): Protocol => (game.kind === "poker" ? pokerProtocol(game) : cardProtocol(game)),
);
