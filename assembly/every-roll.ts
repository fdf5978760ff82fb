// A solved turn's choices for all the rolls at once, four lanes at a time. src/solver/every-roll.ts lays out the memory.
// A menu has, for each roll, the address at which its part ends, and then the address of each row that it may choose.
// Picks are, for each roll, four addresses within that menu: one for each lane.

import { DOUBLE_TO_BEAT, SINGLE_TO_BEAT } from "./solver";

const ROW: usize = 32;

/** Two lanes of a row, in double precision. `half` is 0 or 1. */
function lanesAt<T>(row: usize, half: usize): v128 {
  return sizeof<T>() == 4 ? f64x2.promote_low_f32x4(v128.load64_zero(row + 8 * half)) : v128.load(row + 16 * half);
}

/** What a later choice must pass, just as `choose` in solver.ts has it for keeps, and `argmaxHole` for holes. */
function barOver(value: v128, margin: v128, holes: bool): v128 {
  return holes ? f64x2.add(value, f64x2.mul(value, margin)) : f64x2.mul(value, margin);
}

/** Each roll's first row is read from the table `standing`, and the rest from `table`. */
function pick<T>(menu: usize, end: usize, standing: usize, table: usize, by: f64, picks: usize, holes: bool): void {
  const margin = f64x2.splat(by);
  const step = i32x4.splat(4);
  for (let at = menu, to = picks; at < end; to += 16) {
    const last = <usize>load<u32>(at);
    const first = standing + load<u32>(at, 4);
    let low = inline.always(barOver(lanesAt<T>(first, 0), margin, holes));
    let high = inline.always(barOver(lanesAt<T>(first, 1), margin, holes));
    let place = i32x4.splat(<i32>at + 4);
    let best = place;
    for (at += 8; at < last; at += 4) {
      const row = table + load<u32>(at);
      const a = inline.always(lanesAt<T>(row, 0));
      const b = inline.always(lanesAt<T>(row, 1));
      const failsLow = f64x2.le(a, low);
      const failsHigh = f64x2.le(b, high);
      // All ones is a NaN, which `pmax` passes over when it comes second.
      low = f64x2.pmax(low, v128.or(inline.always(barOver(a, margin, holes)), failsLow));
      high = f64x2.pmax(high, v128.or(inline.always(barOver(b, margin, holes)), failsHigh));
      place = i32x4.add(place, step);
      best = i32x4.max_s(best, v128.andnot(place, i16x8.narrow_i32x4_s(failsLow, failsHigh)));
    }
    v128.store(to, best);
  }
}

export function pickKeepsSingle(menu: usize, end: usize, standing: usize, table: usize, picks: usize): void {
  inline.always(pick<f32>(menu, end, standing, table, SINGLE_TO_BEAT, picks, false));
}

export function pickKeepsDouble(menu: usize, end: usize, standing: usize, table: usize, picks: usize): void {
  inline.always(pick<f64>(menu, end, standing, table, DOUBLE_TO_BEAT, picks, false));
}

export function pickHoles(menu: usize, end: usize, worths: usize, equal: f64, picks: usize): void {
  inline.always(pick<f64>(menu, end, worths, worths, equal, picks, true));
}

function addTo(row: usize, low: v128, high: v128): void {
  v128.store(row, f64x2.add(v128.load(row), low));
  v128.store(row, f64x2.add(v128.load(row, 16), high), 16);
}

/** In the table `chances`, passes each keep's chance on to the six with one more die, until only rolls have any. */
export function throwDice(chances: usize, larger: usize, firstRoll: usize): void {
  const six = f64x2.splat(6);
  for (let row = chances, list = larger; row < chances + firstRoll * ROW; row += ROW, list += 12) {
    const low = f64x2.div(v128.load(row), six);
    const high = f64x2.div(v128.load(row, 16), six);
    v128.store(row, i32x4.splat(0));
    v128.store(row, i32x4.splat(0), 16);
    inline.always(addTo(chances + load<u16>(list), low, high));
    inline.always(addTo(chances + load<u16>(list, 2), low, high));
    inline.always(addTo(chances + load<u16>(list, 4), low, high));
    inline.always(addTo(chances + load<u16>(list, 6), low, high));
    inline.always(addTo(chances + load<u16>(list, 8), low, high));
    inline.always(addTo(chances + load<u16>(list, 10), low, high));
  }
}

/**
 * Moves the chances in the rows from `rolls` up to `end` to the rows that were picked, in the table `into`. Those that
 * would come back to the same row, as when all the dice are kept, go `standing` bytes further.
 */
export function followPicks(rolls: usize, end: usize, picks: usize, into: usize, standing: usize): void {
  for (let cell = rolls, at = picks; cell < end; cell += 8, at += 4) {
    const picked = into + load<u32>(load<u32>(at)) + (cell & (ROW - 1));
    const to = picked + (standing & -(<usize>(picked == cell)));
    store<f64>(to, load<f64>(to) + load<f64>(cell));
    store<f64>(cell, 0);
  }
}
