// The classic ways to classify a roll, each free of allocation. All give the pattern that `classifyFaces` gives.

import { range } from "../../../base/lists.js";
import { classify, classifyMany, patternOf } from "../../../dice/classifier.js";
import { everySet, unpack } from "../../../dice/packed.js";
import { orderedThrows, THROW_STARTS } from "../../../dice/random.js";

/** Classifies the roll whose faces start at `at`. */
export type ClassifyAt = (faces: ArrayLike<number>, at: number) => number;

// A roll's dice are written out, since V8 does not unroll loops; a missing die counts as a 0.

/** By how much `a` is above `b`, or 0. Without a branch, since dice defeat prediction. */
const excess = (a: number, b: number): number => (a - b) & ((b - a) >> 31);
const larger = (a: number, b: number): number => b + excess(a, b);

/** Sorts with the shortest network, then compares neighbours. How they compare decides all but the sum, so that is tabled. */
function sortAndCompare(dice: number): ClassifyAt {
  const STEP = Uint8Array.of(0, 1, 2, 2, 2, 2, 2);
  const steps = (a: number, b: number, c: number, d: number, e: number, f: number): number =>
    STEP[b - a] | (STEP[c - b] << 2) | (STEP[d - c] << 4) | (STEP[e - d] << 6) | (STEP[f - e] << 8);
  const shapes = new Uint16Array(2 ** 10);
  for (const roll of everySet(dice)) {
    const [a, b, c, d, e, f] = [...range(6 - dice).fill(0), ...unpack(roll)];
    shapes[steps(a, b, c, d, e, f)] = classify(roll) & ~63;
  }
  return (faces, at) => {
    let a = faces[at];
    let b = faces[at + 1];
    let c = faces[at + 2];
    let d = dice > 3 ? faces[at + 3] : 0;
    let e = dice > 4 ? faces[at + 4] : 0;
    let f = dice > 5 ? faces[at + 5] : 0;
    let over = 0;
    over = excess(a, f);
    a -= over;
    f += over;
    over = excess(b, d);
    b -= over;
    d += over;
    over = excess(c, e);
    c -= over;
    e += over;
    over = excess(b, c);
    b -= over;
    c += over;
    over = excess(d, e);
    d -= over;
    e += over;
    over = excess(a, d);
    a -= over;
    d += over;
    over = excess(c, f);
    c -= over;
    f += over;
    over = excess(a, b);
    a -= over;
    b += over;
    over = excess(c, d);
    c -= over;
    d += over;
    over = excess(e, f);
    e -= over;
    f += over;
    over = excess(b, c);
    b -= over;
    c += over;
    over = excess(d, e);
    d -= over;
    e += over;
    return shapes[steps(a, b, c, d, e, f)] | (a + b + c + d + e + f);
  };
}

/** Counts each face, then reads the counts. */
function histogram(dice: number): ClassifyAt {
  const counts = new Int32Array(7);
  return (faces, at) => {
    for (let i = 0; i < dice; i++) counts[faces[at + i]]++;
    let [sum, largest, second, groups, run, streak] = [0, 0, 0, 0, 0, 0];
    for (let face = 1; face <= 6; face++) {
      const count = counts[face];
      const top = larger(largest, count);
      counts[face] = 0;
      sum += count * face;
      second = larger(second, largest + count - top);
      largest = top;
      groups += (1 - count) >>> 31;
      streak = (streak + 1) & (-count >> 31);
      run = larger(run, streak);
    }
    return patternOf(sum, largest, second, groups, run);
  };
}

/** Multiplies a prime for each face, as Cactus Kev's poker evaluator does, and finds the product by a perfect hash. */
function primeProduct(dice: number): ClassifyAt {
  const PRIMES = Int32Array.of(1, 2, 3, 5, 7, 11, 13);
  const rolls = everySet(dice);
  const products = rolls.map((roll) => unpack(roll).reduce((product, face) => product * PRIMES[face], 1));
  let factor = 0x9e3779b1 | 0;
  while (new Set(products.map((product) => Math.imul(product, factor) >>> 17)).size < rolls.length)
    factor = (factor + 0x3c6ef372) | 0;
  const table = new Uint16Array(2 ** 15);
  const hash = factor;
  for (const [i, roll] of rolls.entries()) table[Math.imul(products[i], hash) >>> 17] = classify(roll);
  return (faces, at) => {
    const first = PRIMES[faces[at]] * PRIMES[faces[at + 1]] * PRIMES[faces[at + 2]];
    const rest =
      (dice > 3 ? PRIMES[faces[at + 3]] : 1) *
      (dice > 4 ? PRIMES[faces[at + 4]] : 1) *
      (dice > 5 ? PRIMES[faces[at + 5]] : 1);
    return table[Math.imul(Math.imul(first, rest), hash) >>> 17];
  };
}

/** Reads the roll as a number in base 6, and looks that up. */
function orderedTable(dice: number): ClassifyAt {
  const table = classifyMany(orderedThrows(dice));
  const lowest = THROW_STARTS[dice];
  return (faces, at) => {
    const first = faces[at] + 6 * faces[at + 1] + 36 * faces[at + 2];
    const rest =
      (dice > 3 ? faces[at + 3] : 0) + (dice > 4 ? 6 * faces[at + 4] : 0) + (dice > 5 ? 36 * faces[at + 5] : 0);
    return table[first + 216 * rest - lowest];
  };
}

export const CLASSIC: Record<string, (dice: number) => ClassifyAt> = {
  "sort-and-compare": sortAndCompare,
  histogram,
  "prime-product": primeProduct,
  "ordered-table": orderedTable,
};
