import { type Keeps, keepNumber, keepsOf, rollNumber } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import type { Game } from "../games/game.js";

/** In place of a keep: the strategy has not been asked yet, or its answer depends on more than the memo knows. */
export const UNKNOWN = -1 as Packed;
export const VARIES = -2 as Packed;

/** A strategy's keep for each roll and number of throws left. */
export class KeepMemo {
  private readonly keeps: Keeps;
  /** Keeps by their numbers, which take half the room. */
  private readonly numbers: Int16Array;

  constructor({ dice, rules }: Game, initial = UNKNOWN) {
    this.keeps = keepsOf(dice);
    this.numbers = new Int16Array((rules.rolls - 1) * this.keeps.rolls.length).fill(initial);
  }

  get(roll: Packed, rollsLeft: number): Packed {
    const number = this.numbers[this.indexOf(roll, rollsLeft)];
    return number < 0 ? (number as Packed) : this.keeps.all[number];
  }

  set(roll: Packed, rollsLeft: number, keep: Packed): void {
    this.numbers[this.indexOf(roll, rollsLeft)] = keep < 0 ? keep : keepNumber(keep);
  }

  private indexOf(roll: Packed, rollsLeft: number): number {
    return (rollsLeft - 1) * this.keeps.rolls.length + rollNumber(this.keeps, roll);
  }
}
