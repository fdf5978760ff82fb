import { type Packed, unpack } from "../../dice/packed.js";
import { type DiceInput, parseRoll } from "../../dice/text.js";
import type { Position } from "../board.js";
import { random } from "../chance.js";
import type { Rules } from "../house-rules.js";
import type { CardBoard } from "./board.js";
import type { Scorecard } from "./scorecard.js";

type Filled = Record<string, number>;

/** @internal The match behind a position, for the engine's own solvers. Strategies cannot reach it. */
export let boardOf: (position: ScorecardPosition) => CardBoard;

/**
 * What a strategy sees of a match. The packed fields cost nothing; the friendly ones (`me`, `opponent`, `open`)
 * are copies, built when first read. A position holds good only during the decision that it was made for.
 */
export class ScorecardPosition {
  declare readonly card: Scorecard;
  /** `open` as a mask of hole indices. */
  declare readonly openMask: number;
  readonly #board: CardBoard;
  #theirs: readonly number[] | undefined;
  /** Apart from the other copies, since a plain `value` reads it for every ending. */
  #opponent: Filled | undefined;
  #copies: { me?: Filled; opponents?: Filled[]; open?: string[] } | undefined;

  static {
    boardOf = (position) => position.#board;
  }

  /** @internal */
  constructor(board: CardBoard, openMask: number) {
    this.#board = board;
    this.card = board.game;
    this.openMask = openMask;
  }

  get game(): string {
    return this.#board.game.id;
  }

  get rules(): Rules {
    return this.#board.game.rules;
  }

  /** Hole id → score, for the holes that I have filled. */
  get me(): Record<string, number> {
    this.#copies ??= {};
    this.#copies.me ??= this.#board.mover.filled();
    return this.#copies.me;
  }

  /** Among several opponents, the one with the highest total. */
  get opponent(): Record<string, number> {
    this.#opponent ??= this.#board.other.filled();
    return this.#opponent;
  }

  /** All the other cards, in seat order. */
  get opponents(): Record<string, number>[] {
    this.#copies ??= {};
    this.#copies.opponents ??= this.#board.others.map((side) => side.filled());
    return this.#copies.opponents;
  }

  /** Bonus points earned that the holes do not show. At a table of three or more, `opponents` has everyone's. */
  get extra(): { me: number; opponent: number; opponents?: number[] } {
    const board = this.#board;
    const extra = { me: board.mover.extra, opponent: board.other.extra };
    return board.players > 2 ? { ...extra, opponents: board.others.map((side) => side.extra) } : extra;
  }

  /** The ids of the holes that may be filled now, in card order. */
  get open(): string[] {
    this.#copies ??= {};
    this.#copies.open ??= this.#board.idsOf(this.openMask);
    return this.#copies.open;
  }

  /** My score in the hole with this index, or −1. */
  meAt(hole: number): number {
    return this.#board.mover.scores[hole];
  }

  /** The opponent's score in the hole with this index, or −1. */
  opponentAt(hole: number): number {
    this.#theirs ??= this.#board.other.scores;
    return this.#theirs[hole];
  }

  /** The points that an ending would put in its hole here, jokers included. */
  endingScore(ending: number): number {
    return this.#board.mover.scoreOf(ending);
  }

  /** The bonus points that an ending would earn here. */
  endingBonus(ending: number): number {
    return this.#board.mover.bonusOf(ending);
  }

  /** The friendly fields as a plain object. */
  toJSON(): Position & Record<string, unknown> {
    const { game, rules, me, opponent, extra, open } = this;
    const { players, only } = this.#board;
    const table = players > 2 ? { opponents: this.opponents } : players === 1 && { players };
    return { game, rules, me, opponent, ...table, ...(only !== undefined && { only }), extra, open };
  }

  [Symbol.for("nodejs.util.inspect.custom")](): unknown {
    return this.toJSON();
  }
}

/** A position with dice on the table. */
export class ScorecardTurn extends ScorecardPosition {
  /** `dice`, packed. */
  declare readonly counts: Packed;
  declare readonly rollsLeft: number;
  /** The throws that go unused if these dice are written: `rollsLeft`, or what that was when the player stood. */
  declare readonly unused: number;
  #dice: number[] | undefined;

  /** @internal */
  constructor(board: CardBoard, openMask: number, counts: Packed, rollsLeft: number, unused = rollsLeft) {
    super(board, openMask);
    this.counts = counts;
    this.rollsLeft = rollsLeft;
    this.unused = unused;
  }

  /** The faces, low to high. */
  get dice(): number[] {
    this.#dice ??= unpack(this.counts);
    return this.#dice;
  }

  /** What these dice, or others, would score in a hole. A getter, so that it still works when destructured. */
  get score(): (hole: string, dice?: DiceInput) => number {
    return (hole, dice) => {
      const { card } = this;
      const roll = dice === undefined ? this.counts : parseRoll(dice, card);
      return this.endingScore(card.endingAt(card.holeIndex(hole), roll, this.unused));
    };
  }

  /** A seeded number from 0 up to 1. */
  get random(): () => number {
    return random;
  }

  /** What these dice would score in the hole with this index. */
  scoreAt(hole: number): number {
    return this.endingScore(this.card.endingAt(hole, this.counts, this.unused));
  }

  override toJSON(): Position & Record<string, unknown> {
    const { card, dice, rollsLeft, unused } = this;
    return { ...super.toJSON(), dice, rollsLeft, ...(card.countsThrows && { throws: card.rules.rolls - unused }) };
  }
}
