import type { DicePool } from "../dice/pool.js";

/** Where a turn stands, by the numbers of a pool: the dice on the table, the keep if it is chosen, the throws to come. */
export interface TurnStart {
  roll?: number;
  keep?: number;
  throws: number;
}

export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

/** A keep for a roll, in place of the best one. */
export type KeepRule = (roll: number, rollsLeft: number) => number;

/** The choices with some number of throws left. */
export interface Stage {
  /** What each keep is worth, in units of 1 ÷ `scale`. Keeping a whole roll is standing. */
  worths: bigint[];
  /** For each whole roll, its keep. */
  picks: Int32Array;
}

export interface ExactPlay extends Fraction {
  /** The keep that it starts with. */
  keep: number;
  /** By the throws left, if they were asked for. */
  stages: Stage[];
  scale: bigint;
}

function gcd(first: bigint, second: bigint): bigint {
  let [a, b] = [first < 0n ? -first : first, second];
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}

/** A fraction as the nearest double, however long its parts are. */
export function toNumber({ numerator, denominator }: Fraction): number {
  if (Number(denominator) < 1e280) return Number(numerator) / Number(denominator);
  const bits = (value: bigint): number => value.toString(16).length * 4;
  const shift = bits(denominator) - bits(numerator) + 80;
  return Number((numerator << BigInt(shift)) / denominator) / 2 ** shift;
}

/** For each set of dice, the best keep among them. Of equals it is the one with the highest number or, with `fewest`, the lowest. */
export function bestKeeps(
  { size, firstRoll, sides, larger }: DicePool,
  worths: readonly bigint[],
  fewest = false,
): Int32Array {
  const picks = new Int32Array(size).map((_, keep) => keep);
  for (let keep = 0; keep < firstRoll; keep++) {
    const pick = picks[keep];
    for (let face = 0; face < sides; face++) {
      const more = larger[keep * sides + face];
      const rival = picks[more];
      if (pick > rival !== fewest ? worths[pick] >= worths[rival] : worths[pick] > worths[rival]) picks[more] = pick;
    }
  }
  return picks;
}

/**
 * Solves a turn of any pool in whole numbers, for odds that are printed as fractions. It is the method of `solveTurn`.
 * `finals` has the worth of each whole roll, in units of 1 ÷ `unit`. Where that depends on the throws, the rolls come once for
 * each number of those unused, from 0.
 */
export function solveExactly(
  pool: DicePool,
  start: TurnStart,
  finals: readonly number[],
  { unit = 1, rule, staged = false }: { unit?: number; rule?: KeepRule; staged?: boolean } = {},
): ExactPlay {
  const { size, firstRoll, sides, larger } = pool;
  const faces = BigInt(sides);
  // Scaled by the number of ways that all the throws can fall, every division comes out even.
  const ways = faces ** BigInt(pool.dice * start.throws);
  const stands = finals.map((worth) => BigInt(worth) * ways);
  const stride = finals.length > size - firstRoll ? size - firstRoll : 0;
  const stages: Stage[] = [];
  let stage: Stage = {
    worths: new Array<bigint>(firstRoll).fill(0n).concat(stands.slice(0, size - firstRoll)),
    picks: new Int32Array(size).map((_, keep) => keep),
  };
  for (let rollsLeft = 1; rollsLeft <= start.throws; rollsLeft++) {
    const worths = new Array<bigint>(size).fill(0n);
    for (let roll = firstRoll; roll < size; roll++) worths[roll] = stage.worths[stage.picks[roll]];
    for (let keep = firstRoll - 1; keep >= 0; keep--) {
      let total = 0n;
      for (let face = 0; face < sides; face++) total += worths[larger[keep * sides + face]];
      worths[keep] = total / faces;
    }
    for (let roll = firstRoll; roll < size; roll++) worths[roll] = stands[rollsLeft * stride + roll - firstRoll];
    const chooses = rollsLeft < start.throws || start.roll !== undefined;
    const picks = !chooses
      ? stage.picks
      : rule
        ? stage.picks.map((_, roll) => (roll < firstRoll ? 0 : rule(roll, rollsLeft)))
        : bestKeeps(pool, worths);
    stage = { worths, picks };
    if (staged && chooses) stages[rollsLeft] = stage;
  }
  const keep = start.keep ?? (start.roll === undefined ? 0 : stage.picks[start.roll]);
  const scale = ways * BigInt(unit);
  const divisor = gcd(stage.worths[keep], scale);
  return { numerator: stage.worths[keep] / divisor, denominator: scale / divisor, keep, stages, scale };
}
