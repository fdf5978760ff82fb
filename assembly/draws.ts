// The very draws that `Random.throwDice` takes from one xoshiro128** generator, many at a time.

/** The address of the generator's state. */
export const STATE: usize = 0;
export const SIX_DICE: i32 = 46656;
const REJECT_BELOW: u32 = 2560; // 2³² mod 6⁶
/** The bytes of the 1,056 draws that each of four lanes makes at a time. */
const STRETCH: usize = 4 * 1056;

export function rotate(words: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(words, bits), i32x4.shr_u(words, 32 - bits));
}

/** The draws of xoshiro128** generators, from the second word of each one's state. */
export function scramble(words: v128): v128 {
  const turned = rotate(i32x4.add(i32x4.shl(words, 2), words), 7);
  return i32x4.add(i32x4.shl(turned, 3), turned);
}

/**
 * A word of each lane's jump polynomial, which takes lane k on by 1,056k draws: x to that power, modulo the generator's
 * characteristic polynomial. It is used as in Blackman and Vigna's `jump`.
 */
function jumpWord(word: i32): v128 {
  if (word == 0) return i32x4(0x1, 0x5e5edbe5, 0x28721436, 0x9a4746cb);
  if (word == 1) return i32x4(0x0, 0x84a069c4, 0x3949e744, 0x740edf02);
  if (word == 2) return i32x4(0x0, 0xc146b609, 0x98dc8367, 0xb264100b);
  return i32x4(0x0, 0x84783dd6, 0xaa2da732, 0xdfe20669);
}

/** Makes four stretches side by side. If a draw in them would bias a throw, it returns false and leaves the state as it was. */
function fillInLanes(start: usize): bool {
  let a = v128.load32_splat(STATE, 0);
  let b = v128.load32_splat(STATE, 4);
  let c = v128.load32_splat(STATE, 8);
  let d = v128.load32_splat(STATE, 12);
  let jumpedA = i32x4.splat(0);
  let jumpedB = jumpedA;
  let jumpedC = jumpedA;
  let jumpedD = jumpedA;
  for (let bit = 0; bit < 128; bit++) {
    const term = i32x4.shr_s(i32x4.shl(jumpWord(bit >> 5), 31 - (bit & 31)), 31);
    jumpedA = v128.xor(jumpedA, v128.and(a, term));
    jumpedB = v128.xor(jumpedB, v128.and(b, term));
    jumpedC = v128.xor(jumpedC, v128.and(c, term));
    jumpedD = v128.xor(jumpedD, v128.and(d, term));
    const shifted = i32x4.shl(b, 9);
    c = v128.xor(c, a);
    d = v128.xor(d, b);
    b = v128.xor(b, c);
    a = v128.xor(a, d);
    c = v128.xor(c, shifted);
    d = rotate(d, 11);
  }
  a = jumpedA;
  b = jumpedB;
  c = jumpedC;
  d = jumpedD;
  const ways = i32x4.splat(SIX_DICE);
  let lowest = i32x4.splat(-1);
  let at = start;
  do {
    const draws = scramble(b);
    lowest = i32x4.min_u(lowest, i32x4.mul(draws, ways));
    v128.store32_lane(at, draws, 0);
    v128.store32_lane(at, draws, 1, STRETCH);
    v128.store32_lane(at, draws, 2, 2 * STRETCH);
    v128.store32_lane(at, draws, 3, 3 * STRETCH);
    const shifted = i32x4.shl(b, 9);
    c = v128.xor(c, a);
    d = v128.xor(d, b);
    b = v128.xor(b, c);
    a = v128.xor(a, d);
    c = v128.xor(c, shifted);
    d = rotate(d, 11);
    at += 4;
  } while (at < start + STRETCH);
  if (v128.any_true(i32x4.lt_u(lowest, i32x4.splat(REJECT_BELOW)))) return false;
  v128.store32_lane(STATE, a, 3, 0);
  v128.store32_lane(STATE, b, 3, 4);
  v128.store32_lane(STATE, c, 3, 8);
  v128.store32_lane(STATE, d, 3, 12);
  return true;
}

function fillOneByOne(start: usize, end: usize): void {
  for (let at = start; at < end; ) {
    const a = load<u32>(STATE, 0);
    const b = load<u32>(STATE, 4);
    const c = load<u32>(STATE, 8) ^ a;
    const d = load<u32>(STATE, 12) ^ b;
    store<u32>(STATE, a ^ d, 0);
    store<u32>(STATE, b ^ c, 4);
    store<u32>(STATE, c ^ (b << 9), 8);
    store<u32>(STATE, rotl<u32>(d, 11), 12);
    const draw = rotl<u32>(b * 5, 7) * 9;
    store<u32>(at, draw);
    if (draw * <u32>SIX_DICE >= REJECT_BELOW) at += 4;
  }
}

/** Fills the memory from `start` to `end` with the generator's next draws, less those that would bias a throw. */
export function fillDraws(start: usize, end: usize): void {
  for (let at = start; at < end; at += 4 * STRETCH)
    if (at + 4 * STRETCH > end || !fillInLanes(at)) fillOneByOne(at, min(end, at + 4 * STRETCH));
}
