import {
  contains,
  countOf,
  everySet,
  FACES,
  faceDigits,
  join,
  PACKED_LIMIT,
  type Packed,
  packAlike,
  sizeOf,
  without,
} from "./packed.js";

/**
 * Every set of up to `dice` dice, numbered so that smaller sets come first and whole rolls last.
 * A keep's number does not depend on `dice`, so one index serves five dice and six.
 */
export interface Keeps {
  readonly dice: number;
  readonly all: readonly Packed[];
  /** The number of the first whole roll; `rolls[r]` is `all[firstRoll + r]`. */
  readonly firstRoll: number;
  readonly rolls: readonly Packed[];
  /** For each roll, the chance of it in one throw. */
  readonly chances: Float64Array;
  /** For each keep short of a roll, the six keeps with one more die. */
  readonly larger: Uint16Array;
  /** For each keep, the keeps with one die fewer. */
  readonly smaller: readonly (readonly number[])[];
  /** For each keep, how it breaks ties: the higher wins. That is the most dice, then the higher faces. */
  readonly preference: Int32Array;
  /** For each keep, its `faceDigits`. */
  readonly digits: Int32Array;
  /** For each roll, the keeps among its dice, the preferred first. */
  choices(roll: number): readonly number[];
}

const FACTORIALS = [1, 1, 2, 6, 24, 120, 720];
const NUMBERS = new Uint16Array(PACKED_LIMIT);
const built: Keeps[] = [];

/** The number of a keep, once `keepsOf` has been called for at least that many dice. */
export function keepNumber(keep: Packed): number {
  return NUMBERS[keep];
}

export function keepsOf(dice: number): Keeps {
  built[dice] ??= build(dice);
  return built[dice];
}

function facesShown(dice: Packed): number[] {
  return FACES.filter((face) => countOf(dice, face) > 0);
}

function build(dice: number): Keeps {
  const all: Packed[] = [];
  let rolls: Packed[] = [];
  for (let size = 0; size <= dice; size++) {
    // Neighbours with equally many faces keep the branches of the solver's inner loop predictable.
    const byFaces: Packed[][] = [[], [], [], [], [], [], []];
    for (const set of everySet(size)) byFaces[facesShown(set).length].push(set);
    rolls = byFaces.flat();
    all.push(...rolls);
  }
  for (const [number, keep] of all.entries()) NUMBERS[keep] = number;
  const firstRoll = all.length - rolls.length;
  const orders = (roll: Packed): number =>
    FACES.reduce((ways, face) => ways / FACTORIALS[countOf(roll, face)], FACTORIALS[dice]);
  const preference = Int32Array.from(all, (keep) => sizeOf(keep) * PACKED_LIMIT + keep);
  const choices: number[][] = new Array(rolls.length);
  return {
    dice,
    all,
    firstRoll,
    rolls,
    chances: Float64Array.from(rolls, (roll) => orders(roll) / 6 ** dice),
    larger: new Uint16Array(firstRoll * 6).map(
      (_, i) => NUMBERS[join(all[Math.floor(i / 6)], packAlike((i % 6) + 1, 1))],
    ),
    smaller: all.map((keep) => facesShown(keep).map((face) => NUMBERS[without(keep, packAlike(face, 1))])),
    preference,
    digits: Int32Array.from(all, faceDigits),
    choices(roll) {
      choices[roll] ??= all
        .filter((keep) => contains(rolls[roll], keep))
        .map(keepNumber)
        .sort((a, b) => preference[b] - preference[a]);
      return choices[roll];
    },
  };
}

/** Where a whole roll stands in `keeps.rolls`. */
export function rollNumber(keeps: Keeps, roll: Packed): number {
  return NUMBERS[roll] - keeps.firstRoll;
}
