import { InputError } from "../base/errors.js";
import { countOf, everySet, MAX_DICE, PACKED_LIMIT, type Packed } from "./packed.js";

/** All that scoring needs to know about a set of dice, faces aside, in 16 bits. `describePattern` reads it. */
export type Pattern = number & { readonly brand: "Pattern" };

export interface PatternFacts {
  /** The sum of the faces. */
  sum: number;
  /** The sizes of the groups of two or more alike, largest first: `[3, 2]` for a full house. */
  groups: number[];
  /** The length of the longest run of faces in a row. */
  run: number;
}

const PATTERNS = new Uint16Array(PACKED_LIMIT);
for (let size = 1; size <= MAX_DICE; size++) for (const dice of everySet(size)) PATTERNS[dice] = encode(dice);

/** Bits 0–5 hold the sum, 6–8 the largest group, 9–10 the second, 11–12 the number of groups, 13–15 the run. */
export function patternOf(sum: number, largest: number, second: number, groups: number, run: number): number {
  return sum | (largest << 6) | (second << 9) | (groups << 11) | (run << 13);
}
function encode(dice: Packed): number {
  let sum = 0;
  let largest = 0;
  let second = 0;
  let groups = 0;
  let run = 0;
  for (let face = 1, streak = 0; face <= 6; face++) {
    const count = countOf(dice, face);
    sum += count * face;
    second = Math.max(second, Math.min(largest, count));
    largest = Math.max(largest, count);
    if (count > 1) groups++;
    streak = count > 0 ? streak + 1 : 0;
    run = Math.max(run, streak);
  }
  return patternOf(sum, largest, second, groups, run);
}

/** The pattern of a set of dice, in one look-up. */
export function classify(dice: Packed): Pattern {
  if (PATTERNS[dice] === undefined)
    throw new InputError("classify takes packed dice: classify(pack([4, 4, 5, 6, 3, 1])).");
  return PATTERNS[dice] as Pattern;
}

export type Patterns = Uint16Array | Uint32Array | Int32Array;

export function checkRoom(patterns: Patterns, count: number): void {
  if (patterns.BYTES_PER_ELEMENT < 2 || (patterns as unknown) instanceof Int16Array)
    throw new InputError("A pattern has 16 bits, without a sign. Give a Uint16Array to hold them.");
  if (patterns.length < count)
    throw new InputError(`There is room for ${patterns.length} patterns but there are ${count} rolls.`);
}

/** Classifies packed rolls into `patterns` (a new array unless one is given), and returns it. */
export function classifyMany<Out extends Patterns = Uint16Array>(
  rolls: Uint32Array | Int32Array,
  patterns: Out = new Uint16Array(rolls.length) as Out,
): Out {
  const count = rolls.length;
  checkRoom(patterns, count);
  const table = PATTERNS;
  for (let i = 0; i < count; i++) patterns[i] = table[rolls[i] & 0x3ffff];
  return patterns;
}

export function describePattern(pattern: Pattern): PatternFacts {
  // A third group can only be the last pair of three.
  const groups = [(pattern >> 6) & 7, (pattern >> 9) & 3, 2].slice(0, (pattern >> 11) & 3);
  return { sum: pattern & 63, groups, run: pattern >> 13 };
}
