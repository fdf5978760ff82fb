import { InputError } from "../base/errors.js";
import { countOf, everySet, FACES, MAX_DICE, PACKED_LIMIT, type Packed, pack, packAlike } from "./packed.js";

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

/** Stands for dice that cannot be packed. Adding others to it leaves it outside `PATTERNS`. */
const NOT_DICE = 2 * PACKED_LIMIT;
/** Three dice, packed, at the number that has their faces as its octal digits. */
const TRIPLES = new Int32Array(0o1000).fill(NOT_DICE);
for (const a of FACES)
  for (const b of FACES)
    for (const c of FACES) TRIPLES[64 * a + 8 * b + c] = packAlike(a, 1) + packAlike(b, 1) + packAlike(c, 1);

const isInt = (value: unknown): boolean => typeof value === "number" && (value | 0) === value;
const packThree = (a: number, b: number, c: number): number => TRIPLES[(((((a << 3) + b) | 0) << 3) + c) | 0];

/** The pattern of one roll, from its faces in any order: `classify(pack(faces))` in one call. */
export function classifyRoll(faces: ArrayLike<number>): Pattern {
  const count = faces.length;
  if (count < 3 || count > MAX_DICE) return classify(pack(faces));
  // The dice are written out, since V8 does not unroll loops. A missing die counts as a 1, which is taken off again.
  const a = faces[0];
  const b = faces[1];
  const c = faces[2];
  const d = count > 3 ? faces[3] : 1;
  const e = count > 4 ? faces[4] : 1;
  const f = count > 5 ? faces[5] : 1;
  const octal =
    isInt(a) && isInt(b) && isInt(c) && isInt(d) && isInt(e) && isInt(f) && (a | b | c | d | e | f) >> 3 === 0;
  if (!octal) return classify(pack(faces));
  return (PATTERNS[(packThree(a, b, c) + packThree(d, e, f) + count - MAX_DICE) | 0] ??
    classify(pack(faces))) as Pattern;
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
