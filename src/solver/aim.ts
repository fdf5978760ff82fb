import { keepNumber, keepsOf } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import { type GameOrId, gameFrom } from "../games/game.js";
import { solveTurn } from "./turn.js";

/** For every roll, the keep likeliest to meet a target on the very next throw. It is worked out once, up front. */
export class Aim {
  /** The keep's ways out of 6⁶, then the keep's number in ten bits. One small table keeps look-ups in the cache. */
  readonly #entries: Int32Array;
  readonly #keeps: readonly Packed[];
  readonly #firstRoll: number;

  constructor(of: GameOrId, meetsTarget: (roll: Packed) => boolean) {
    const game = gameFrom(of);
    const { all, firstRoll, rolls } = keepsOf(game.dice);
    const turn = solveTurn(game.dice, 1, (roll) => (meetsTarget(roll) ? 1 : 0));
    this.#keeps = all;
    this.#firstRoll = firstRoll;
    this.#entries = Int32Array.from(rolls, (roll) => {
      const keep = turn.bestKeep(roll, 1);
      return (Math.round(turn.worth(keep, 1) * 6 ** 6) << 10) | keepNumber(keep);
    });
  }

  /** The keep. Among equals: the most dice, then the higher faces. */
  keep(roll: Packed): Packed {
    return this.#keeps[this.#entries[keepNumber(roll) - this.#firstRoll] & 1023];
  }

  /** In how many of 46,656 equally likely ways that keep meets the target. Whole numbers make ties exact. */
  ways(roll: Packed): number {
    return this.#entries[keepNumber(roll) - this.#firstRoll] >> 10;
  }
}
