// Moves one position's worths into a lane of the solver.

const ROW: usize = 32;

/**
 * For single precision. `worths` holds a double for each ending, and `bits` the bit of its hole in 64 bits; both are
 * padded to `bytes`, a multiple of 32. The open endings are moved and scaled to run from −1 up to 0 for the best, so
 * that single precision serves values of any size. The rest get −2. Returns half the spread of the open ones, or NaN
 * if one of them is not finite.
 */
export function loadLane(worths: usize, bits: usize, bytes: usize, open: i32, rows: usize): f64 {
  const mask = i64x2.splat(<i64>open);
  const zero = i64x2.splat(0);
  let highest = f64x2.splat(-Infinity);
  let lowest = f64x2.splat(Infinity);
  let sound = i64x2.splat(-1);
  const end = worths + bytes;
  let at = worths;
  let bit = bits;
  // Out of a loop that may not run at all, V8 hoists nothing: it would divide in every round. Hence `do`.
  do {
    // All ones is a NaN, which `pmax` and `pmin` pass over when it comes second.
    const closedA = i64x2.eq(v128.and(v128.load(bit), mask), zero);
    const closedB = i64x2.eq(v128.and(v128.load(bit, 16), mask), zero);
    const a = v128.or(v128.load(at), closedA);
    const b = v128.or(v128.load(at, 16), closedB);
    v128.store(at, a);
    v128.store(at, b, 16);
    highest = f64x2.pmax(f64x2.pmax(highest, a), b);
    lowest = f64x2.pmin(f64x2.pmin(lowest, a), b);
    sound = v128.and(sound, v128.and(v128.or(f64x2.eq(a, a), closedA), v128.or(f64x2.eq(b, b), closedB)));
    at += 32;
    bit += 32;
  } while (at < end);
  const top = max(f64x2.extract_lane(highest, 0), f64x2.extract_lane(highest, 1));
  const bottom = min(f64x2.extract_lane(lowest, 0), f64x2.extract_lane(lowest, 1));
  // Halves, because the whole difference of two finite numbers may overflow.
  const scale = f64x2.splat(0.5 / max(top * 0.5 - bottom * 0.5, 1e-300));
  const tops = f64x2.splat(top);
  const closed = f32x4.splat(-2);
  let row = rows;
  at = worths;
  do {
    const a = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(v128.load(at), tops), scale));
    const b = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(v128.load(at, 16), tops), scale));
    const first = f32x4.pmax(closed, a);
    const second = f32x4.pmax(closed, b);
    v128.store32_lane(row, first, 0);
    v128.store32_lane(row, first, 1, ROW);
    v128.store32_lane(row, second, 0, 2 * ROW);
    v128.store32_lane(row, second, 1, 3 * ROW);
    at += 32;
    row += 4 * ROW;
  } while (at < end);
  return i64x2.all_true(sound) && top < Infinity && bottom > -Infinity ? top * 0.5 - bottom * 0.5 : NaN;
}

/**
 * For double precision, and a state of a whole card. Each open ending has four words among the `bytes` at `endings`:
 * the address of its row, its points, what it takes off the gap, and the address of the next states' values, gap by gap.
 * `bonuses` has the upper bonus that is earned at each gap.
 */
export function loadState(endings: usize, bytes: usize, gap: i32, bonuses: usize, lane: u32): void {
  const earned = load<i32>(bonuses + 4 * gap);
  for (let at = endings, end = endings + bytes; at < end; at += 16) {
    const short = gap - load<i32>(at, 8);
    const left = short & (-short >> 31);
    const later = load<f64>(load<u32>(at, 12) + 8 * left);
    store<f64>(load<u32>(at) + 8 * lane, <f64>(load<i32>(at, 4) + load<i32>(bonuses + 4 * left) - earned) + later);
  }
}

/**
 * For a curve, whose lanes are neighbouring numbers of points needed. Each open ending has four words: the address of its
 * row, the address that the curve which it leads to would have for a need of 0, and the lowest and highest at which
 * that may be read. `need` is in bytes.
 */
export function loadNeeds(endings: usize, end: usize, need: i32): void {
  for (let at = endings; at < end; at += 16) {
    const from = min(max(load<i32>(at, 4) + need, load<i32>(at, 8)), load<i32>(at, 12));
    const row = load<u32>(at);
    v128.store(row, v128.load(from));
    v128.store(row, v128.load(from, 16), 16);
  }
}
