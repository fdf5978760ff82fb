// A set of holes is a mask, with a bit for each by its index.

/** The index of the lowest hole in a mask. `mask &= mask - 1` then drops it. */
export function lowestHole(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

export function countHoles(mask: number): number {
  // The bits are added in twos, then in fours, and the product gathers the four bytes' sums in the top one.
  const twos = mask - ((mask >> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** The indices of the holes in a mask, in card order. */
export function holesIn(mask: number): number[] {
  const holes: number[] = [];
  for (let left = mask; left !== 0; left &= left - 1) holes.push(lowestHole(left));
  return holes;
}
