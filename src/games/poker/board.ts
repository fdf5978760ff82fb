import type { Packed } from "../../dice/packed.js";
import { formatPacked } from "../../dice/text.js";
import type { Position } from "../position.js";
import type { Outcome } from "../turn.js";
import type { Hand, PokerDice } from "./poker-dice.js";

/** One round of poker dice: a turn for each seat, in order. */
export class PokerBoard {
  readonly kind = "poker";
  readonly game: PokerDice;
  readonly players: number;
  readonly hands: Hand[];
  /** The level of the best hand so far, or −1. */
  best = -1;
  /** How many players hold it. */
  holders = 0;
  /** The most throws that the mover may make. */
  throwsAllowed: number;

  constructor(game: PokerDice, players: number, hands: Hand[] = []) {
    this.hands = hands;
    this.game = game;
    this.players = players;
    this.throwsAllowed = game.rules.rolls;
  }

  /** Who is to move, from 0. */
  get seat(): number {
    return this.hands.length;
  }

  get over(): boolean {
    return this.hands.length === this.players;
  }

  get turnsPlayed(): number {
    return this.hands.length;
  }

  /** Whether the throws that the mover uses will be all that the others get. */
  get setsThrows(): boolean {
    return this.hands.length === 0 && this.game.leaderSetsThrows;
  }

  /** What the mover plays for, in words. */
  get equityName(): string {
    return "share of the pot";
  }

  /** The part of the game that the mover's turn belongs to. */
  get stage(): string {
    return `seat ${this.seat + 1}`;
  }

  clone(): PokerBoard {
    const copy = new PokerBoard(this.game, this.players, this.hands.slice());
    copy.throwsAllowed = this.throwsAllowed;
    copy.best = this.best;
    copy.holders = this.holders;
    return copy;
  }

  legalHoles(_roll: Packed): number {
    return 0;
  }

  refusalOf(_roll: Packed, _hole: number): string {
    return "Poker dice has no holes.";
  }

  outcomeOf(roll: Packed, _hole: number): Outcome {
    return { hand: this.game.handAt(roll).rank };
  }

  toPosition(): Position {
    const { game, players, hands, throwsAllowed } = this;
    const earlier = hands.map(({ counts }) => formatPacked(counts, game));
    return { players, earlier, ...(game.leaderSetsThrows && { throwsAllowed }) };
  }

  /** Ends the turn on a roll, with `unused` throws not taken. */
  endTurn(roll: Packed, _hole = 0, unused = 0): void {
    if (this.setsThrows) this.throwsAllowed -= unused;
    const hand = this.game.handAt(roll);
    this.hands.push(hand);
    if (hand.level > this.best) this.holders = 0;
    if (hand.level >= this.best) this.holders++;
    this.best = Math.max(this.best, hand.level);
  }

  /** Each seat's share of the pot in a finished round. */
  results(): number[] {
    return this.hands.map((hand) => (hand.level === this.best ? 1 / this.holders : 0));
  }
}
