// Whole turns under a keep table. src/arena/turn-kernel.ts lays out the tables and describes them.

import { rotate, SIX_DICE, STATE, scramble } from "./draws";

/**
 * Exactly even throws would need 2³² mod 6⁶, which is 2,560. With this, an ordered throw has 92,055 or 92,056 draws.
 * The dice of every seed depend on it.
 */
const REJECT_BELOW: i32 = 25024;

// The memory map: constant addresses fold into the loads.
const BLOCK: i32 = 1024;
const ROLLS: usize = 64;
/** The rolls after the throw under way. A store at exactly 4 kB from a load would hold that up, hence the gap. */
const THROWN: usize = ROLLS + 4 * BLOCK + 256;
export const COUNTS: usize = THROWN + 4 * BLOCK;
const COUNTERS: usize = 4;
export const OUTCOMES: usize = COUNTS + 4 * COUNTERS * 512;
export const POLICIES: usize = OUTCOMES + 4 * 1024;
const WAYS: usize = 4 * 1024;
const POLICY_BYTES: usize = 2 * WAYS;
export const LANDINGS: usize = POLICIES + 5 * POLICY_BYTES;

/** Throws the dice that can fall in `ways` ways, and returns the roll that they make with the keep at `start`. */
export function land(start: u32, ways: u64, draw: u32): u32 {
  return load<u16>(start + ((<u32>((<u64>draw * ways) >> 32)) << 1), LANDINGS);
}

function throwAgain(policy: usize, roll: u32, draw: u32): u32 {
  return land(load<u32>(policy + roll), <u64>load<u32>(policy + roll, WAYS), draw);
}

/**
 * Takes one throw for each turn of a block: the first, if `policy` is 0. The draws come from four xoshiro128**
 * generators side by side, whose vector work overlaps with the look-ups.
 */
function throwBlock(policy: usize, firstWays: u64, end: usize): void {
  let a = v128.load(STATE, 0);
  let b = v128.load(STATE, 16);
  let c = v128.load(STATE, 32);
  let d = v128.load(STATE, 48);
  let lowest: v128;
  // About one block in a hundred meets a draw that would bias a throw.
  // Throwing all of it again keeps the test out of the loop.
  do {
    lowest = i32x4.splat(-1);
    for (let at: usize = 0; at < end; at += 16) {
      const draw = scramble(b);
      const shifted = i32x4.shl(b, 9);
      c = v128.xor(c, a);
      d = v128.xor(d, b);
      b = v128.xor(b, c);
      a = v128.xor(a, d);
      c = v128.xor(c, shifted);
      d = rotate(d, 11);
      lowest = i32x4.min_u(lowest, i32x4.mul(draw, i32x4.splat(SIX_DICE)));
      if (policy == 0) {
        store<u32>(at, land(0, firstWays, i32x4.extract_lane(draw, 0)), THROWN);
        store<u32>(at, land(0, firstWays, i32x4.extract_lane(draw, 1)), THROWN + 4);
        store<u32>(at, land(0, firstWays, i32x4.extract_lane(draw, 2)), THROWN + 8);
        store<u32>(at, land(0, firstWays, i32x4.extract_lane(draw, 3)), THROWN + 12);
      } else {
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS), i32x4.extract_lane(draw, 0)), THROWN);
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS + 4), i32x4.extract_lane(draw, 1)), THROWN + 4);
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS + 8), i32x4.extract_lane(draw, 2)), THROWN + 8);
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS + 12), i32x4.extract_lane(draw, 3)), THROWN + 12);
      }
    }
  } while (v128.any_true(i32x4.lt_u(lowest, i32x4.splat(REJECT_BELOW))));
  v128.store(STATE, a, 0);
  v128.store(STATE, b, 16);
  v128.store(STATE, c, 32);
  v128.store(STATE, d, 48);
  memory.copy(ROLLS, THROWN, end);
}

/** Each outcome has four counters, which take turns, so that a count need not wait for the one before. */
function score(roll: u32, which: usize): void {
  const counter = <usize>load<u32>(roll, OUTCOMES) + COUNTS + 4 * which;
  store<u32>(counter, load<u32>(counter) + 1);
}

/**
 * Plays `turns` turns of `rolls` throws and adds their outcomes to the counts. A block of turns takes each throw
 * together, so that the look-ups of many turns overlap. Four at a time spreads the cost of the loop.
 */
export function playTurns(turns: i32, rolls: i32, firstWays: u32): void {
  for (let left = turns; left > 0; left -= BLOCK) {
    const end = <usize>(min(left, BLOCK) << 2);
    throwBlock(0, firstWays, end);
    for (let policy = rolls - 2; policy >= 0; policy--) throwBlock(POLICIES + POLICY_BYTES * <usize>policy, 0, end);
    let at: usize = 0;
    for (; at + 16 <= end; at += 16) {
      score(load<u32>(at, ROLLS), 0);
      score(load<u32>(at, ROLLS + 4), 1);
      score(load<u32>(at, ROLLS + 8), 2);
      score(load<u32>(at, ROLLS + 12), 3);
    }
    for (; at < end; at += 4) score(load<u32>(at, ROLLS), 0);
  }
}
