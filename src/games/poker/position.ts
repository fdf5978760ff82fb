import { type Packed, unpack } from "../../dice/packed.js";
import { random } from "../chance.js";
import type { Rules } from "../house-rules.js";
import type { Hand, PokerDice } from "./poker-dice.js";
import type { PokerRound } from "./round.js";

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
  readonly #table: PokerDice;

  /** @internal */
  constructor(round: PokerRound) {
    this.#table = round.game;
    this.game = round.game.id;
    this.rules = round.game.rules;
    this.players = round.players;
    this.seat = round.seat + 1;
    this.earlier = round.hands.slice();
    this.bestLevel = round.best;
    this.holders = round.holders;
  }

  /** The game itself, which ranks hands. */
  get table(): PokerDice {
    return this.#table;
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
  constructor(round: PokerRound, counts: Packed, rollsLeft: number) {
    super(round);
    this.dice = unpack(counts);
    this.counts = counts;
    this.rollsLeft = rollsLeft;
  }

  /** The hand that the dice make as they lie. */
  get hand(): Hand {
    return this.table.handAt(this.counts);
  }
}
