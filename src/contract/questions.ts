// What an `exec:` program is sent, and how its `values` are read. Questions are put together from ready pieces of
// JSON, since there may be tens of thousands in a second.

import { quote } from "../base/errors.js";
import { range } from "../base/lists.js";
import { type Packed, unpack } from "../dice/packed.js";
import { type Board, type Game, perGame } from "../games/game.js";
import type { PokerBoard } from "../games/poker/board.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import { type CardBoard, EMPTY, type Side } from "../games/scorecard/board.js";
import { holesIn, lowestHole, type Scorecard } from "../games/scorecard/scorecard.js";
import { type SolvedTurn, solveTimedTurn } from "../solver/turn.js";
import { isObject } from "../text/json.js";
import { counted } from "../text/numbers.js";
import { Foul } from "./fault.js";

/** One game's side of the protocol. */
export interface Protocol {
  /** The fields that stay the same throughout the mover's turn. */
  head(board: Board): string;
  /** The fields that follow the head in one decision. */
  tail(board: Board, roll: Packed, rollsLeft: number): string;
  /** The JSON of the `endings` field. */
  endings(): string;
  /** Sets the worth of each open ending from a `values` answer, and returns the mask of the open holes. */
  readValues(values: unknown, board: Board, roll: Packed, rollsLeft: number, worth: Float64Array): number;
  /** The solved turn, if a seat that sets the throws has given values for each number of throws that it might use. */
  readTimedValues?(values: unknown, board: Board): SolvedTurn | undefined;
}

function checkList(list: unknown, length: number, what: string): number[] {
  if (!Array.isArray(list) || list.length !== length) {
    const given = Array.isArray(list) ? counted(list.length, "value") : quote(list);
    throw new Foul(`gave ${given} for ${what}, which needs a list of ${length}: one for each of its endings`);
  }
  const bad = list.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0)
    throw new Foul(`valued ending ${bad + 1} of ${what} at ${quote(list[bad])}, which is not a finite number`);
  return list;
}

function cardProtocol(card: Scorecard): Protocol {
  const start = `"game":${JSON.stringify(card.id)},"rules":${JSON.stringify(card.rules)}`;
  const ids = card.holes.map((id) => JSON.stringify(id));
  const scores = card.definition.holes.map(({ jokerPoints }, hole) => {
    const wild = card.jokerHole >= 0 && jokerPoints !== undefined ? [jokerPoints] : [];
    return [...new Set([...card.possibleScores(hole), ...wild])].sort((a, b) => a - b);
  });
  const filled = ({ scores }: Side): string => {
    let text = "";
    for (let hole = 0; hole < scores.length; hole++)
      if (scores[hole] !== EMPTY) text += `${text && ","}${ids[hole]}:${scores[hole]}`;
    return `{${text}}`;
  };
  const openFor = (board: CardBoard, roll: Packed, rollsLeft: number): number =>
    rollsLeft > 0 ? board.mover.open : board.legalHoles(roll);
  return {
    head({ mover, other, others, players }: CardBoard) {
      const table = players > 2 ? `"players":${players},"opponents":[${others.map(filled)}],` : "";
      const extras = players > 2 ? `,"opponents":[${others.map(({ extra }) => extra)}]` : "";
      return `${start},"me":${filled(mover)},"opponent":${filled(other)},${table}"extra":{"me":${mover.extra},"opponent":${other.extra}${extras}}`;
    },
    tail(board: CardBoard, roll, rollsLeft) {
      let open = "";
      let scored = "";
      for (let left = openFor(board, roll, rollsLeft); left !== 0; left &= left - 1) {
        const hole = lowestHole(left);
        open += open ? `,${ids[hole]}` : ids[hole];
        scored += `${scored && ","}${ids[hole]}:${board.mover.scoreOf(card.endingAt(hole, roll))}`;
      }
      return `"open":[${open}],"dice":[${unpack(roll)}],"rollsLeft":${rollsLeft},"scores":{${scored}}`;
    },
    endings: () => JSON.stringify(Object.fromEntries(card.holes.map((id, hole) => [id, scores[hole]]))),
    readValues(values, board: CardBoard, roll, rollsLeft, worth) {
      if (!isObject(values))
        throw new Foul(`gave the values ${quote(values)}, not an object with a list for each open hole`);
      const open = openFor(board, roll, rollsLeft);
      for (const hole of holesIn(open)) {
        const list = checkList(values[card.holes[hole]], scores[hole].length, card.holes[hole]);
        for (let ending = card.firstEnding(hole); ending < card.firstEnding(hole + 1); ending++)
          worth[ending] = list[scores[hole].indexOf(board.mover.scoreOf(ending))];
      }
      if (rollsLeft > 0) board.mover.coverForbidden(worth);
      return open;
    },
  };
}

function pokerProtocol(game: PokerDice): Protocol {
  const start = `"game":${JSON.stringify(game.id)},"rules":${JSON.stringify(game.rules)}`;
  const texts = new Map(
    game.hands.map((hand) => [hand, JSON.stringify({ dice: hand.dice, rank: hand.rank, strength: hand.strength })]),
  );
  const rising = range(game.hands.length).sort(
    (a, b) => game.hands[a].level - game.hands[b].level || game.hands[a].counts - game.hands[b].counts,
  );
  return {
    head: ({ players, seat, hands, throwsAllowed }: PokerBoard) =>
      `${start},"players":${players},"seat":${seat + 1},"earlier":[${hands.map((hand) => texts.get(hand))}]` +
      (game.leaderSetsThrows ? `,"throwsAllowed":${throwsAllowed}` : ""),
    tail: (_, roll, rollsLeft) =>
      `"dice":[${unpack(roll)}],"rollsLeft":${rollsLeft},"hand":${texts.get(game.handAt(roll))}`,
    endings: () => `[${rising.map((hand) => texts.get(game.hands[hand]))}]`,
    readValues(values, _board, _roll, _rollsLeft, worth) {
      for (const [place, value] of checkList(values, rising.length, "poker dice").entries())
        worth[rising[place]] = value;
      return 1;
    },
    readTimedValues(values, { setsThrows, throwsAllowed }) {
      if (!setsThrows || !Array.isArray(values) || !Array.isArray(values[0])) return undefined;
      const worths = range(throwsAllowed).map((unused) => {
        const used = throwsAllowed - unused;
        const list = checkList(values[used - 1], rising.length, `poker dice after ${counted(used, "throw")}`);
        const worth: number[] = [];
        for (const [place, hand] of rising.entries()) worth[hand] = list[place];
        return worth;
      });
      return solveTimedTurn(game.dice, worths);
    },
  };
}

export const protocolOf = perGame(
  (game: Game): Protocol => (game.kind === "poker" ? pokerProtocol(game) : cardProtocol(game)),
);
