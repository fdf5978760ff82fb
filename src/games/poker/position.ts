import { type Packed, unpack } from "../../dice/packed.js";
import type { Position } from "../board.js";
import type { Rules } from "../house-rules.js";
import { random } from "../strategy-random.js";
import type { PokerBoard } from "./board.js";
import type { Hand, PokerDice } from "./poker-dice.js";

/** @internal The board behind a position, which holds good only during the decision. Strategies cannot reach it. */
export let pokerBoardOf: (position: PokerPosition) => PokerBoard;

/** What a strategy sees of a round of poker dice. It is a copy. */
export class PokerPosition {
  readonly game: string;
  readonly rules: Rules;
  readonly players: number;
  /** From 1. */
  readonly seat: number;
  /** The hands of the earlier seats, in order. */
  readonly earlier: Hand[];
  /** The level of the best earlier hand, or −1. */
  readonly bestLevel: number;
  /** How many earlier players hold that level. */
  readonly holders: number;
  /** The most throws in this turn. Under the pub rule, a later seat has as many as the first one used. */
  readonly throwsAllowed: number;
  readonly #board: PokerBoard;

  static {
    pokerBoardOf = (position) => position.#board;
  }

  /** @internal */
  constructor(board: PokerBoard) {
    this.#board = board;
    this.game = board.game.id;
    this.rules = board.game.rules;
    this.players = board.players;
    this.seat = board.seat + 1;
    this.earlier = board.hands.slice();
    this.bestLevel = board.round.best;
    this.holders = board.round.holders;
    this.throwsAllowed = board.throwsAllowed;
  }

  /** The game itself, which ranks hands. */
  get table(): PokerDice {
    return this.#board.game;
  }

  /** Its fields as a plain object. */
  toJSON(): Position & Record<string, unknown> {
    const { random: _, ...fields } = { ...this, random };
    return fields;
  }
}

/** A position with dice on the table. */
export class PokerTurn extends PokerPosition {
  /** The faces, low to high: 1 to 6 for 9 up to A. */
  readonly dice: number[];
  /** `dice`, packed. */
  readonly counts: Packed;
  readonly rollsLeft: number;
  /** A seeded number from 0 up to 1. */
  readonly random: () => number = random;

  /** @internal */
  constructor(board: PokerBoard, counts: Packed, rollsLeft: number) {
    super(board);
    this.dice = unpack(counts);
    this.counts = counts;
    this.rollsLeft = rollsLeft;
  }

  /** The hand that the dice make as they lie. */
  get hand(): Hand {
    return this.table.handAt(this.counts);
  }
}
