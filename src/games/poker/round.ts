import type { Packed } from "../../dice/packed.js";
import type { Hand, PokerDice } from "./poker-dice.js";

/** One round of poker dice: a turn for each seat, in order. */
export class PokerRound {
  readonly kind = "poker";
  readonly game: PokerDice;
  readonly players: number;
  readonly hands: Hand[] = [];
  /** The level of the best hand so far, or −1. */
  best = -1;
  /** How many players hold it. */
  holders = 0;

  constructor(game: PokerDice, players: number) {
    this.game = game;
    this.players = players;
  }

  /** Who is to move, from 0. */
  get seat(): number {
    return this.hands.length;
  }

  get over(): boolean {
    return this.hands.length === this.players;
  }

  endTurn(roll: Packed): void {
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
