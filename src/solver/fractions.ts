import { keepNumber, keepsOf, rollNumber } from "../dice/keeps.js";
import { NO_DICE, type Packed } from "../dice/packed.js";

/** Where a turn stands: the dice on the table, if any; the keep, if it is already chosen; the throws to come. */
export interface TurnStart {
  roll?: Packed;
  keep?: Packed;
  throws: number;
}

export interface ExactPlay {
  /** The best mean, in lowest terms. */
  numerator: bigint;
  denominator: bigint;
  /** The keep that it starts with. */
  keep: Packed;
  /** The keeps that it goes on with. */
  bestKeep(roll: Packed, rollsLeft: number): Packed;
}

function greatestDivisor(a: bigint, b: bigint): bigint {
  return b === 0n ? a : greatestDivisor(b, a % b);
}

/** `solveTurn` in whole numbers, for odds that are printed as fractions. Worths must be integers. */
export function solveExactly(dice: number, start: TurnStart, worthOf: (roll: Packed) => number): ExactPlay {
  const keeps = keepsOf(dice);
  const { all, firstRoll, larger, smaller } = keeps;
  // Scaled by the number of ways that all the throws can fall, every division by six comes out even.
  const scale = 6n ** BigInt(dice * start.throws);
  const tables = [all.map((keep, number) => (number < firstRoll ? 0n : BigInt(worthOf(keep)) * scale))];
  for (let toCome = 1; toCome <= start.throws; toCome++) {
    const table = tables[toCome - 1].slice();
    if (toCome > 1) {
      for (let keep = 1; keep < all.length; keep++) {
        for (const less of smaller[keep]) if (table[less] > table[keep]) table[keep] = table[less];
      }
    }
    for (let keep = firstRoll - 1; keep >= 0; keep--) {
      let total = 0n;
      for (let face = 0; face < 6; face++) total += table[larger[keep * 6 + face]];
      table[keep] = total / 6n;
    }
    tables.push(table);
  }
  const worth = (keep: number, rollsLeft: number): bigint => tables[keep < firstRoll ? rollsLeft : 0][keep];
  const bestKeep = (roll: Packed, rollsLeft: number): Packed => {
    const better = (a: number, b: number): number => (worth(b, rollsLeft) > worth(a, rollsLeft) ? b : a);
    return rollsLeft === 0 ? roll : all[keeps.choices(rollNumber(keeps, roll)).reduce(better)];
  };
  const keep = start.keep ?? (start.roll === undefined ? NO_DICE : bestKeep(start.roll, start.throws));
  const total = worth(keepNumber(keep), start.throws);
  const divisor = greatestDivisor(total, scale);
  return { numerator: total / divisor, denominator: scale / divisor, keep, bestKeep };
}
