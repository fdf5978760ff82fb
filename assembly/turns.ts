// Whole turns under a keep table. src/arena/turn-kernel.ts lays out the tables and describes them.

const SIX_DICE: i32 = 46656;
const REJECT_BELOW: i32 = 25024; // 2³² mod 6⁶

function rotate(words: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(words, bits), i32x4.shr_u(words, 32 - bits));
}

/** Fills `draws` from four xoshiro128** generators side by side, leaving out draws that would bias a throw. */
function drawBlock(state: usize, draws: usize, count: i32): void {
  let a = v128.load(state, 0);
  let b = v128.load(state, 16);
  let c = v128.load(state, 32);
  let d = v128.load(state, 48);
  const ways = i32x4.splat(SIX_DICE);
  const least = i32x4.splat(REJECT_BELOW);
  const end = draws + <usize>(count << 2);
  let lowest = i32x4.splat(-1);
  // About one block in a hundred holds a draw to reject. Drawing all of it again keeps the test out of the loop.
  do {
    lowest = i32x4.splat(-1);
    for (let at = draws; at < end; at += 16) {
      const turned = rotate(i32x4.add(i32x4.shl(b, 2), b), 7);
      const draw = i32x4.add(i32x4.shl(turned, 3), turned);
      const shifted = i32x4.shl(b, 9);
      c = v128.xor(c, a);
      d = v128.xor(d, b);
      b = v128.xor(b, c);
      a = v128.xor(a, d);
      c = v128.xor(c, shifted);
      d = rotate(d, 11);
      v128.store(at, draw);
      lowest = i32x4.min_u(lowest, i32x4.mul(draw, ways));
    }
  } while (v128.any_true(i32x4.lt_u(lowest, least)));
  v128.store(state, a, 0);
  v128.store(state, b, 16);
  v128.store(state, c, 32);
  v128.store(state, d, 48);
}

// The memory map: constant addresses fold into the loads.
const BLOCK: i32 = 1024;
export const STATE: usize = 0;
const DRAWS: usize = 64;
const ROLLS: usize = DRAWS + 4 * BLOCK;
export const COUNTS: usize = ROLLS + 4 * BLOCK;
export const OUTCOMES: usize = COUNTS + 4 * 512;
export const POLICIES: usize = OUTCOMES + 4 * 1024;
const WAYS: usize = 4 * 1024;
const POLICY_BYTES: usize = 2 * WAYS;
export const LANDINGS: usize = POLICIES + 5 * POLICY_BYTES;

/** Throws the dice that can fall in `ways` ways, and returns the roll that they make with the keep at `start`. */
function land(start: u32, ways: u64, draw: u64): u32 {
  return load<u16>(start + ((<u32>((draw * ways) >> 32)) << 1), LANDINGS);
}

function throwAgain(policy: usize, roll: u32, draw: u64): u32 {
  return land(load<u32>(policy + roll), <u64>load<u32>(policy + roll, WAYS), draw);
}

function score(roll: u32): void {
  const counter = load<u32>(roll, OUTCOMES);
  store<u32>(counter, load<u32>(counter, COUNTS) + 1, COUNTS);
}

/**
 * Plays `turns` turns of `rolls` throws and adds their outcomes to the counts. A block of turns takes each throw
 * together, so that the look-ups of many turns overlap. Four at a time spreads the cost of the loop.
 */
export function playTurns(turns: i32, rolls: i32, firstWays: u32): void {
  const ways = <u64>firstWays;
  for (let left = turns; left > 0; left -= BLOCK) {
    const count = min(left, BLOCK);
    const end = <usize>(count << 2);
    drawBlock(STATE, DRAWS, count);
    for (let at: usize = 0; at < end; at += 16) {
      store<u32>(at, land(0, ways, <u64>load<u32>(at, DRAWS)), ROLLS);
      store<u32>(at, land(0, ways, <u64>load<u32>(at, DRAWS + 4)), ROLLS + 4);
      store<u32>(at, land(0, ways, <u64>load<u32>(at, DRAWS + 8)), ROLLS + 8);
      store<u32>(at, land(0, ways, <u64>load<u32>(at, DRAWS + 12)), ROLLS + 12);
    }
    for (let policy = POLICIES + POLICY_BYTES * <usize>(rolls - 1); policy > POLICIES; ) {
      policy -= POLICY_BYTES;
      drawBlock(STATE, DRAWS, count);
      for (let at: usize = 0; at < end; at += 16) {
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS), <u64>load<u32>(at, DRAWS)), ROLLS);
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS + 4), <u64>load<u32>(at, DRAWS + 4)), ROLLS + 4);
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS + 8), <u64>load<u32>(at, DRAWS + 8)), ROLLS + 8);
        store<u32>(at, throwAgain(policy, load<u32>(at, ROLLS + 12), <u64>load<u32>(at, DRAWS + 12)), ROLLS + 12);
      }
    }
    let at: usize = 0;
    for (; at + 16 <= end; at += 16) {
      score(load<u32>(at, ROLLS));
      score(load<u32>(at, ROLLS + 4));
      score(load<u32>(at, ROLLS + 8));
      score(load<u32>(at, ROLLS + 12));
    }
    for (; at < end; at += 4) score(load<u32>(at, ROLLS));
  }
}
