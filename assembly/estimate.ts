// A whole turn's estimate in one call, with the network in 16-bit numbers. src/equity/holes/quantized-estimate.ts lays out
// the memory. Standings, codes and the margin are those of src/equity/holes/features.ts.

/** A 16-bit number for each unit of the first layer. */
const UNITS = 256;
/** A 32-bit number for each unit of the second. */
const SUMS = 128;
/** What one input adds: to the first layer, in whole numbers, and straight to the second, in single precision. */
const ROW = UNITS + SUMS;

// Scratch space, then the parameters that do not depend on the card.
const BASE: usize = 0;
const WITHOUT: usize = BASE + ROW;
const FIRST: usize = WITHOUT + ROW;
export const WHOLE_PARAMETERS: usize = FIRST + ROW;
const MARGIN_ROW: usize = WHOLE_PARAMETERS;
const OUTPUT: usize = MARGIN_ROW + ROW;
/** For two neighbouring units of the first layer, their two 16-bit weights toward each unit of the second. */
const PAIRS: usize = OUTPUT + SUMS;

// The words of the layout.
const HOLES = 0;
const STANDING = 4;
const HOLDS = 8;
const POSTED_ROWS = 12;
const OPEN_ROWS = 16;
const LEVEL_ROW = 20;
const TURN_ROWS = 24;
const FIRST_ENDINGS = 28;
const FIRST_ANCHORS = 32;
const ANCHORS = 36;
const BELOW = 40;
const SHARES = 44;
const LOGITS = 48;
const EQUITIES = 52;
const WORTH = 56;

const OPEN = 1;
// As in features.ts, where they are part of the format of weights.
const OPEN_VARIANCE: f32 = 0.7;
const MIN_VARIANCE: f32 = 0.3;
/** The margin's row is stored this many times too large, and the margin is cut off there. The match is over by then. */
export const WIDEST_MARGIN: f32 = 8;
/** A logit that leaves no doubt. */
const CERTAIN: f32 = 80;
/** Adding it, 1.5 × 2²³, leaves the nearest whole number in a sum's low bits. */
const ROUNDER: f32 = 12582912;

function word(layout: usize, field: usize, index: i32): i32 {
  return load<i32>(load<u32>(layout + field) + 4 * index);
}

function addRow(to: usize, from: usize, row: usize): void {
  for (let at = 0; at < UNITS; at += 32) {
    v128.store(to + at, i16x8.add(v128.load(from + at), v128.load(row + at)));
    v128.store(to + at, i16x8.add(v128.load(from + at, 16), v128.load(row + at, 16)), 16);
  }
  for (let at = UNITS; at < ROW; at += 16) v128.store(to + at, f32x4.add(v128.load(from + at), v128.load(row + at)));
}

function takeRow(to: usize, from: usize, row: usize): void {
  for (let at = 0; at < UNITS; at += 32) {
    v128.store(to + at, i16x8.sub(v128.load(from + at), v128.load(row + at)));
    v128.store(to + at, i16x8.sub(v128.load(from + at, 16), v128.load(row + at, 16)), 16);
  }
  for (let at = UNITS; at < ROW; at += 16) v128.store(to + at, f32x4.sub(v128.load(from + at), v128.load(row + at)));
}

function units(at: usize, row: usize, margin: v128): v128 {
  const sum = i16x8.add(v128.load(WITHOUT + at), v128.load(row + at));
  const active = i16x8.max_s(i16x8.add(sum, i16x8.q15mulr_sat_s(v128.load(MARGIN_ROW + at), margin)), i16x8.splat(0));
  v128.store(FIRST + at, active);
  return active;
}

/** Works out 32 units of the first layer, and returns a bit for each pair of them in which one is above 0. */
function quarter(at: usize, row: usize, margin: v128): u64 {
  const low = i16x8.narrow_i32x4_s(inline.always(units(at, row, margin)), inline.always(units(at + 16, row, margin)));
  const high = i16x8.narrow_i32x4_s(
    inline.always(units(at + 32, row, margin)),
    inline.always(units(at + 48, row, margin)),
  );
  return <u64>i8x16.bitmask(i8x16.gt_s(i8x16.narrow_i16x8_s(low, high), i16x8.splat(0)));
}

/** Works out what goes straight to sixteen units of the second layer. */
function straight(from: usize, row: usize, margin: v128): void {
  inline.always(straightFour(from, row, margin));
  inline.always(straightFour(from + 16, row, margin));
  inline.always(straightFour(from + 32, row, margin));
  inline.always(straightFour(from + 48, row, margin));
}

function straightFour(at: usize, row: usize, margin: v128): void {
  const sum = f32x4.add(v128.load(WITHOUT + at), v128.load(row + at));
  v128.store(FIRST + at, f32x4.add(sum, f32x4.mul(v128.load(MARGIN_ROW + at), margin)));
}

/** What four units of the second layer add to the logit. `sums` is what the first layer gave them. */
function weighted(sums: v128, at: usize): v128 {
  const all = f32x4.add(f32x4.convert_i32x4_s(sums), v128.load(FIRST + UNITS + at));
  // A negative number is below 0 as a whole number too.
  return f32x4.mul(i32x4.max_s(all, i32x4.splat(0)), v128.load(OUTPUT + at));
}

/** The logit of the position that is `WITHOUT` with one more row, and with the margin that follows from the rest. */
function logitWith(row: usize, lead: f32, variance: f32): f32 {
  const scaled = reinterpret<i32>((lead * (32768 / WIDEST_MARGIN)) / sqrt<f32>(variance + MIN_VARIANCE) + ROUNDER);
  const whole = i32x4.splat(scaled - reinterpret<i32>(ROUNDER));
  const margin = i16x8.narrow_i32x4_s(whole, whole);
  let active = inline.always(quarter(0, row, margin)) | (inline.always(quarter(64, row, margin)) << 16);
  active |= (inline.always(quarter(128, row, margin)) << 32) | (inline.always(quarter(192, row, margin)) << 48);
  const share = f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(margin)), f32x4.splat(1 / 32768));
  inline.always(straight(UNITS, row, share));
  inline.always(straight(UNITS + 64, row, share));
  let a = i32x4.splat(0);
  let b = i32x4.splat(0);
  let c = i32x4.splat(0);
  let d = i32x4.splat(0);
  let e = i32x4.splat(0);
  let f = i32x4.splat(0);
  let g = i32x4.splat(0);
  let h = i32x4.splat(0);
  for (; active; active &= active - 1) {
    const pair = <usize>ctz(active);
    const both = v128.load32_splat(pair << 2, FIRST);
    const weights = pair * SUMS;
    a = i32x4.add(a, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS + 16)));
    c = i32x4.add(c, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS + 32)));
    d = i32x4.add(d, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS + 48)));
    e = i32x4.add(e, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS + 64)));
    f = i32x4.add(f, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS + 80)));
    g = i32x4.add(g, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS + 96)));
    h = i32x4.add(h, i32x4.dot_i16x8_s(both, v128.load(weights, PAIRS + 112)));
  }
  const low = f32x4.add(
    f32x4.add(inline.always(weighted(a, 0)), inline.always(weighted(b, 16))),
    f32x4.add(inline.always(weighted(c, 32)), inline.always(weighted(d, 48))),
  );
  const high = f32x4.add(
    f32x4.add(inline.always(weighted(e, 64)), inline.always(weighted(f, 80))),
    f32x4.add(inline.always(weighted(g, 96)), inline.always(weighted(h, 112))),
  );
  const sums = f32x4.add(low, high);
  return (
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    (f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3))
  );
}

/** Turns the opponent's logits into the mover's equities: 1 ÷ (1 + eˣ), where eˣ is good to six digits. */
function toEquities(logits: usize, end: usize, equities: usize): void {
  const one = f64x2.splat(1);
  const whole = f32x4.splat(ROUNDER);
  for (let at = logits, to = equities; at < end; at += 16, to += 32) {
    const logit = f32x4.pmin(f32x4.pmax(v128.load(at), f32x4.splat(-CERTAIN)), f32x4.splat(CERTAIN));
    const twos = f32x4.add(f32x4.mul(logit, f32x4.splat(<f32>Math.LOG2E)), whole);
    const rest = f32x4.sub(logit, f32x4.mul(f32x4.sub(twos, whole), f32x4.splat(<f32>Math.LN2)));
    let series = f32x4.add(f32x4.mul(rest, f32x4.splat(1 / 120)), f32x4.splat(1 / 24));
    series = f32x4.add(f32x4.mul(rest, series), f32x4.splat(1 / 6));
    series = f32x4.add(f32x4.mul(rest, series), f32x4.splat(0.5));
    series = f32x4.add(f32x4.mul(rest, series), f32x4.splat(1));
    series = f32x4.add(f32x4.mul(rest, series), f32x4.splat(1));
    const odds = i32x4.add(series, i32x4.shl(twos, 23));
    v128.store(to, f64x2.div(one, f64x2.add(one, f64x2.promote_low_f32x4(odds))));
    v128.store(to, f64x2.div(one, f64x2.add(one, f64x2.promote_low_f32x4(i64x2.shuffle(odds, odds, 1, 0)))), 16);
  }
}

/** From `LOGITS` on, puts the logits of each open hole's anchors, or of a lost, a halved and a won answer. Returns their end. */
function listLogits(layout: usize, open: i32): usize {
  const holes = load<i32>(layout, HOLES);
  const standing = load<u32>(layout, STANDING);
  const holds = load<u32>(layout, HOLDS);
  const postedRows = load<u32>(layout, POSTED_ROWS);
  const openRows = load<u32>(layout, OPEN_ROWS);
  const lead = <i32>load<i16>(standing + 2 * holes);
  const leadRow = load<u32>(layout, LEVEL_ROW) + ROW * lead;
  let undecided = 0;
  let turns = 0;
  let expected = <f32>lead;
  let variance: f32 = 0;
  memory.copy(BASE, leadRow, ROW);
  for (let hole = 0; hole < holes; hole++) {
    const code = <i32>load<i16>(standing + 2 * hole);
    if (code == 0) continue;
    const hold = load<f32>(holds + 4 * code);
    addRow(BASE, BASE, code == OPEN ? openRows + ROW * hole : postedRows + ROW * code);
    undecided++;
    turns += code == OPEN ? 2 : 1;
    expected += hold;
    variance += code == OPEN ? OPEN_VARIANCE : 1 - hold * hold;
  }
  addRow(BASE, BASE, load<u32>(layout, TURN_ROWS) + ROW * (turns - 1));
  let logit = <usize>load<u32>(layout, LOGITS);
  for (let left = open; left; left &= left - 1) {
    const hole = ctz(left);
    const code = <i32>load<i16>(standing + 2 * hole);
    if (code == OPEN) {
      takeRow(WITHOUT, BASE, openRows + ROW * hole);
      const end = word(layout, FIRST_ANCHORS, hole + 1);
      for (let anchor = word(layout, FIRST_ANCHORS, hole); anchor < end; anchor++, logit += 4) {
        const posted = word(layout, ANCHORS, anchor);
        const hold = load<f32>(holds + 4 * posted);
        const after = variance - OPEN_VARIANCE + 1 - hold * hold;
        store<f32>(logit, logitWith(postedRows + ROW * posted, expected + hold, after));
      }
      continue;
    }
    const hold = load<f32>(holds + 4 * code);
    const toBeat = (code >> 1) - 1;
    takeRow(WITHOUT, BASE, postedRows + ROW * code);
    takeRow(WITHOUT, WITHOUT, leadRow);
    for (let gain = 1; gain >= -1; gain--, logit += 4) {
      const cannotBe = gain > 0 && toBeat == word(layout, FIRST_ENDINGS, hole);
      const after = lead + gain;
      if (cannotBe || undecided == 1 || abs(after) >= undecided)
        store<f32>(logit, CERTAIN * <f32>(i32(after > 0) - i32(after < 0)));
      else store<f32>(logit, logitWith(leadRow + ROW * gain, expected - hold + <f32>gain, variance - 1 + hold * hold));
    }
  }
  return logit;
}

/** Sets the mover's equity after each ending of the `open` holes. The standing is as the opponent sees it. */
export function estimateTurn(layout: usize, open: i32): void {
  let equities = <usize>load<u32>(layout, EQUITIES);
  toEquities(load<u32>(layout, LOGITS), listLogits(layout, open), equities);
  const worth = load<u32>(layout, WORTH);
  const below = load<u32>(layout, BELOW);
  const shares = load<u32>(layout, SHARES);
  for (let left = open; left; left &= left - 1) {
    const hole = ctz(left);
    const code = <i32>load<i16>(load<u32>(layout, STANDING) + 2 * hole);
    const end = word(layout, FIRST_ENDINGS, hole + 1);
    let ending = word(layout, FIRST_ENDINGS, hole);
    if (code == OPEN) {
      for (; ending < end; ending++) {
        const anchor = equities + 8 * load<u32>(below + 4 * ending);
        const low = load<f64>(anchor);
        store<f64>(worth + 8 * ending, low + load<f64>(shares + 8 * ending) * (load<f64>(anchor, 8) - low));
      }
      equities += 8 * (word(layout, FIRST_ANCHORS, hole + 1) - word(layout, FIRST_ANCHORS, hole));
    } else {
      const toBeat = (code >> 1) - 1;
      for (; ending < end; ending++)
        store<f64>(worth + 8 * ending, load<f64>(equities + 8 * (u32(ending >= toBeat) + u32(ending > toBeat))));
      equities += 24;
    }
  }
}
