import { InputError, option, quote, textOf, words } from "../base/errors.js";
import { formatCount, parseCount } from "../text/numbers.js";

/** Some dice that are all alike: 4d8 is four dice with the faces 1 to 8. */
export interface PoolSize {
  readonly dice: number;
  readonly sides: number;
}

const MAX_POOL_DICE = 20;
const MAX_SIDES = 100;
const MAX_POOL_ROLLS = 200_000;

function choose(n: number, k: number): number {
  let ways = 1;
  for (let i = 1; i <= k; i++) ways = (ways * (n - k + i)) / i;
  return Math.round(ways);
}

/** How many ways the dice can fall, order aside. */
export function rollCount({ dice, sides }: PoolSize): number {
  return choose(dice + sides - 1, dice);
}

/** Reads `4d8`, or `d20` for one die. */
export function parsePool(typed: unknown): PoolSize {
  const parts = /^(\d*)d(\d+)$/i.exec(textOf(typed).normalize("NFKC").replace(/\s/g, ""));
  if (!parts)
    throw new InputError(
      words`${option("pool")} must look like 4d8, for four dice of eight sides, not ${quote(typed)}.`,
    );
  const size = {
    dice: parseCount("The number of dice in a pool", parts[1] || 1, 1, MAX_POOL_DICE),
    sides: parseCount("The number of sides of a die", parts[2], 2, MAX_SIDES),
  };
  const rolls = rollCount(size);
  if (rolls <= MAX_POOL_ROLLS) return size;
  throw new InputError(
    `${size.dice}d${size.sides} has ${rolls < 1e15 ? formatCount(rolls) : rolls.toExponential(1)} distinct rolls, and the limit is ${formatCount(MAX_POOL_ROLLS)}. Use fewer dice or sides.`,
  );
}

/**
 * Every set of up to all the dice of a pool, numbered by size and then by the highest faces. So whole rolls come last,
 * and of two keeps that are equally good, the one with the higher number is the one that the engine prefers.
 */
export class DicePool implements PoolSize {
  readonly dice: number;
  readonly sides: number;
  readonly size: number;
  readonly firstRoll: number;
  /** For each keep short of a roll, and each face, the keep with one more die. */
  readonly larger: Int32Array;
  /** What the face `f`, as the `i`th lowest die, adds to a set's number: at `i × sides + f − 1`. */
  private readonly steps: Int32Array;

  constructor({ dice, sides }: PoolSize) {
    this.dice = dice;
    this.sides = sides;
    this.size = choose(dice + sides, dice);
    this.firstRoll = this.size - rollCount(this);
    this.steps = new Int32Array(dice * sides).map((_, at) => {
      const place = Math.floor(at / sides);
      // The second term sums to the number of all smaller sets.
      return choose((at % sides) + place, place + 1) + choose(place + sides - 1, place);
    });
    this.larger = new Int32Array(this.firstRoll * sides);
    for (let keep = 0; keep < this.firstRoll; keep++) {
      const faces = this.facesOf(keep);
      for (let face = 1; face <= sides; face++) this.larger[keep * sides + face - 1] = this.numberWith(faces, face);
    }
  }

  private numberWith(faces: readonly number[], face: number): number {
    const { steps, sides } = this;
    let number = 0;
    let place = 0;
    for (; place < faces.length && faces[place] < face; place++) number += steps[place * sides + faces[place] - 1];
    number += steps[place * sides + face - 1];
    for (; place < faces.length; place++) number += steps[(place + 1) * sides + faces[place] - 1];
    return number;
  }

  /** The number of some faces, low to high. */
  numberOf(faces: readonly number[]): number {
    return faces.reduce((number, face, place) => number + this.steps[place * this.sides + face - 1], 0);
  }

  /** The faces of a keep, low to high. */
  facesOf(keep: number): number[] {
    const { steps, sides } = this;
    let count = 0;
    let left = keep;
    for (; count < this.dice && left >= steps[count * sides]; count++) left -= steps[count * sides];
    const faces = new Array<number>(count);
    for (let place = count - 1, face = sides; place >= 0; place--) {
      while (steps[place * sides + face - 1] - steps[place * sides] > left) face--;
      left -= steps[place * sides + face - 1] - steps[place * sides];
      faces[place] = face;
    }
    return faces;
  }
}

/** Whether all of some faces are among others. Both are low to high. */
export function includesFaces(faces: readonly number[], part: readonly number[]): boolean {
  let found = 0;
  for (const face of faces) if (face === part[found]) found++;
  return found === part.length;
}
