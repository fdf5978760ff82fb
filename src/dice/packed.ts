import { InputError, quote } from "../base/errors.js";

/** Up to six dice as six counts of three bits, ones lowest. Adding two sets of dice is adding the integers. */
export type Packed = number & { readonly brand: "Packed" };

export const NO_DICE = 0 as Packed;
export const MAX_DICE = 6;
/** Every `Packed` is below this, so it can index a table directly. */
export const PACKED_LIMIT: number = 1 << 18;
export const FACES: readonly number[] = [1, 2, 3, 4, 5, 6];
/** A 1 in each of the six fields. */
const EACH_FIELD = 0o111111;

/** `count` dice that all show `face`. */
export function packAlike(face: number, count: number): Packed {
  return (count << (3 * face - 3)) as Packed;
}

export function join(a: Packed, b: Packed): Packed {
  return (a + b) as Packed;
}

/** `dice` less `part`, which must be among them. */
export function without(dice: Packed, part: Packed): Packed {
  return (dice - part) as Packed;
}

/** How many of the dice show `face`. */
export function countOf(dice: Packed, face: number): number {
  return (dice >> (3 * face - 3)) & 7;
}

/** The dice less those that show the `wild` face, which is 0 where there is none. */
export function withoutWild(dice: Packed, wild: number): Packed {
  return wild === 0 ? dice : without(dice, packAlike(wild, countOf(dice, wild)));
}

/** How many dice there are. */
export function sizeOf(dice: Packed): number {
  // The product gathers the sum of all six fields in the top one; six dice at most, so nothing carries.
  return (Math.imul(dice, EACH_FIELD) >> 15) & 7;
}

/** Whether every die of `part` is among `dice`. */
export function contains(dice: Packed, part: Packed): boolean {
  // Where `part` has more of a face, the subtraction borrows from the next field's lowest bit.
  return (((dice - part) ^ dice ^ part) & 0o1111110) === 0;
}

export function isFace(face: unknown): face is number {
  return typeof face === "number" && (face | 0) === face && face >= 1 && face <= 6;
}

/** Faces (1 to 6, in any order, six at most) to packed counts. */
export function pack(faces: ArrayLike<number>): Packed {
  if (typeof faces === "string") throw new InputError("Dice are a list of faces. For text, use parseDice(text) first.");
  if (faces.length > MAX_DICE) throw new InputError(`${faces.length} dice are too many: the most is ${MAX_DICE}.`);
  let dice = 0;
  for (let i = 0; i < faces.length; i++) {
    const face = faces[i];
    if (!isFace(face)) throw new InputError(`A die has no face ${quote(face)}. Faces are the numbers 1 to 6.`);
    dice += 1 << (3 * face - 3);
  }
  return dice as Packed;
}

/** The faces as the digits of an octal number, low to high from its last digit. */
export function faceDigits(dice: Packed): number {
  // Each field of `upTo` counts the dice that show its face or less. Every die after those is one pip higher.
  const upTo = Math.imul(dice, EACH_FIELD);
  let sorted = EACH_FIELD;
  for (let shift = 0; shift < 15; shift += 3) sorted = (sorted + (EACH_FIELD << (3 * ((upTo >> shift) & 7)))) | 0;
  return sorted & ((1 << (3 * sizeOf(dice))) - 1);
}

/** Unpacks the result of `faceDigits`. An array literal is quicker to make and to read than an array of a given length. */
export function listDigits(digits: number): number[] {
  const a = digits & 7;
  const b = (digits >> 3) & 7;
  const c = (digits >> 6) & 7;
  if (digits < 0o1000) return c ? [a, b, c] : b ? [a, b] : a ? [a] : [];
  const d = (digits >> 9) & 7;
  const e = (digits >> 12) & 7;
  return digits >> 15 ? [a, b, c, d, e, digits >> 15] : e ? [a, b, c, d, e] : [a, b, c, d];
}

/** Packed counts to faces, low to high. */
export function unpack(dice: Packed): number[] {
  return listDigits(faceDigits(dice));
}

/** Every way that `size` dice can fall, order aside. */
export function everySet(size: number, highest = 6): Packed[] {
  if (highest === 1) return [packAlike(1, size)];
  const sets: Packed[] = [];
  for (let count = 0; count <= size; count++) {
    for (const rest of everySet(size - count, highest - 1)) sets.push(join(rest, packAlike(highest, count)));
  }
  return sets;
}
