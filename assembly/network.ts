// A network of two hidden layers over sparse inputs. src/equity/holes/network.ts lays out the memory and describes it.
// A list is pairs of 32-bit words: the address of a row of weights, and the number that it is multiplied by.

const FIRST_BYTES: usize = 128 * 4;
const SECOND_BYTES: usize = 32 * 4;

// Scratch space, then the parameters.
const BASE: usize = 0;
const FIRST: usize = BASE + FIRST_BYTES;
const SECOND: usize = FIRST + FIRST_BYTES;
const FIRST_ERROR: usize = SECOND + SECOND_BYTES;
const SECOND_ERROR: usize = FIRST_ERROR + FIRST_BYTES;
const ACTIVE: usize = SECOND_ERROR + SECOND_BYTES;
const ZEROS: usize = ACTIVE + 2 * FIRST_BYTES + 64;
export const PARAMETERS: usize = ZEROS + FIRST_BYTES;
const SECOND_BIAS: usize = PARAMETERS;
const OUTPUT: usize = SECOND_BIAS + SECOND_BYTES;
const SECOND_ROWS: usize = OUTPUT + SECOND_BYTES;

/** `to` = `from` + the list's weighted rows, 32 numbers at a time so that the sums stay in registers. */
function addRows(from: usize, list: usize, end: usize, to: usize, bytes: usize): void {
  for (let part: usize = 0; part < bytes; part += 128) {
    const start = from + part;
    let a = v128.load(start, 0);
    let b = v128.load(start, 16);
    let c = v128.load(start, 32);
    let d = v128.load(start, 48);
    let e = v128.load(start, 64);
    let f = v128.load(start, 80);
    let g = v128.load(start, 96);
    let h = v128.load(start, 112);
    for (let at = list; at < end; at += 8) {
      const row = <usize>load<u32>(at) + part;
      const weight = v128.load32_splat(at, 4);
      a = f32x4.add(a, f32x4.mul(weight, v128.load(row, 0)));
      b = f32x4.add(b, f32x4.mul(weight, v128.load(row, 16)));
      c = f32x4.add(c, f32x4.mul(weight, v128.load(row, 32)));
      d = f32x4.add(d, f32x4.mul(weight, v128.load(row, 48)));
      e = f32x4.add(e, f32x4.mul(weight, v128.load(row, 64)));
      f = f32x4.add(f, f32x4.mul(weight, v128.load(row, 80)));
      g = f32x4.add(g, f32x4.mul(weight, v128.load(row, 96)));
      h = f32x4.add(h, f32x4.mul(weight, v128.load(row, 112)));
    }
    const sums = to + part;
    v128.store(sums, a, 0);
    v128.store(sums, b, 16);
    v128.store(sums, c, 32);
    v128.store(sums, d, 48);
    v128.store(sums, e, 64);
    v128.store(sums, f, 80);
    v128.store(sums, g, 96);
    v128.store(sums, h, 112);
  }
}

/** The reverse of `addRows`: adds the weighted `error` to the gradient of each of the list's rows. */
function blameRows(error: usize, list: usize, end: usize, gradient: usize, bytes: usize): void {
  for (let at = list; at < end; at += 8) {
    const row = <usize>load<u32>(at) + gradient;
    const weight = v128.load32_splat(at, 4);
    for (let part: usize = 0; part < bytes; part += 32) {
      const to = row + part;
      v128.store(to, f32x4.add(v128.load(to), f32x4.mul(weight, v128.load(error + part))));
      v128.store(to, f32x4.add(v128.load(to, 16), f32x4.mul(weight, v128.load(error + part, 16))), 16);
    }
  }
}

function total(sums: v128): f32 {
  return (
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    (f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3))
  );
}

/** Lists the first layer's units that are above 0, and returns the list's end. The rest add nothing. */
function listActive(): usize {
  let end = ACTIVE;
  const zero = f32x4.splat(0);
  for (let part: usize = 0; part < FIRST_BYTES; part += 128) {
    let active = 0;
    for (let at: usize = 0; at < 128; at += 16) {
      active |= i32x4.bitmask(f32x4.gt(v128.load(part + at, FIRST), zero)) << (<i32>(at >> 2));
    }
    for (; active; active &= active - 1, end += 8) {
      const unit = part + ((<usize>ctz(active)) << 2);
      store<u32>(end, SECOND_ROWS + unit * 32);
      store<u32>(end, load<u32>(unit, FIRST), 4);
    }
  }
  return end;
}

function output(activeEnd: usize): f32 {
  addRows(SECOND_BIAS, ACTIVE, activeEnd, SECOND, SECOND_BYTES);
  const zero = f32x4.splat(0);
  let sums = zero;
  for (let at: usize = 0; at < SECOND_BYTES; at += 16) {
    sums = f32x4.add(sums, f32x4.mul(f32x4.pmax(zero, v128.load(at, SECOND)), v128.load(at, OUTPUT)));
  }
  return total(sums);
}

/**
 * Evaluates `count` positions that each differ a little from a base one. `ends` holds where the base's list ends,
 * then where each list of changes does.
 */
export function evaluate(list: usize, ends: usize, count: usize, logits: usize): void {
  addRows(ZEROS, list, load<u32>(ends), BASE, FIRST_BYTES);
  for (let at: usize = 0; at < count * 4; at += 4) {
    addRows(BASE, load<u32>(ends + at), load<u32>(ends + at, 4), FIRST, FIRST_BYTES);
    store<f32>(logits + at, output(listActive()));
  }
}

/** Evaluates one position, and leaves its layers for `learnFrom`. */
export function evaluateOne(list: usize, end: usize): f32 {
  addRows(ZEROS, list, end, FIRST, FIRST_BYTES);
  return output(listActive());
}

/** Adds the gradient for the position last evaluated. Gradients lie `gradient` bytes after their parameters. */
export function learnFrom(list: usize, end: usize, error: f32, gradient: usize): void {
  const zero = f32x4.splat(0);
  const errors = f32x4.splat(error);
  for (let at: usize = 0; at < SECOND_BYTES; at += 16) {
    const unit = v128.load(at, SECOND);
    const passed = v128.and(f32x4.mul(errors, v128.load(at, OUTPUT)), f32x4.gt(unit, zero));
    const own = at + gradient;
    v128.store(at, passed, SECOND_ERROR);
    v128.store(own, f32x4.add(v128.load(own, SECOND_BIAS), passed), SECOND_BIAS);
    v128.store(own, f32x4.add(v128.load(own, OUTPUT), f32x4.mul(errors, f32x4.pmax(zero, unit))), OUTPUT);
  }
  const activeEnd = listActive();
  blameRows(SECOND_ERROR, ACTIVE, activeEnd, gradient, SECOND_BYTES);
  for (let at: usize = 0; at < FIRST_BYTES; at += 16) v128.store(at, zero, FIRST_ERROR);
  for (let entry = ACTIVE; entry < activeEnd; entry += 8) {
    const row = <usize>load<u32>(entry);
    let sums = zero;
    for (let at: usize = 0; at < SECOND_BYTES; at += 16) {
      sums = f32x4.add(sums, f32x4.mul(v128.load(row + at), v128.load(at, SECOND_ERROR)));
    }
    store<f32>((row - SECOND_ROWS) >> 5, total(sums), FIRST_ERROR);
  }
  blameRows(FIRST_ERROR, list, end, gradient, FIRST_BYTES);
}

/** One step of Adam. The parameters are followed by their gradients, means and mean squares, `bytes` of each. */
export function adamStep(bytes: usize, rate: f32, batch: f32): void {
  const rates = f32x4.splat(rate);
  const share = f32x4.splat(1 / batch);
  // Constants are made from `batch`, so that V8 keeps them in registers and does not rebuild them in the loop.
  const one = batch / batch;
  const fresh = f32x4.splat(one * 0.1);
  const freshSquare = f32x4.splat(one * 0.002);
  // Added to every gradient, it keeps the averages of unused rows from sinking into slow, denormal numbers.
  const floor = f32x4.splat(one * 1e-15);
  const guard = f32x4.splat(one * 1e-6);
  for (let at = PARAMETERS, end = PARAMETERS + bytes; at < end; at += 16) {
    const meanAt = at + 2 * bytes;
    const squareAt = meanAt + bytes;
    const slope = f32x4.add(f32x4.mul(v128.load(at + bytes), share), floor);
    const mean = f32x4.add(v128.load(meanAt), f32x4.mul(fresh, f32x4.sub(slope, v128.load(meanAt))));
    const before = v128.load(squareAt);
    const square = f32x4.add(before, f32x4.mul(freshSquare, f32x4.sub(f32x4.mul(slope, slope), before)));
    v128.store(at + bytes, i32x4.splat(0));
    v128.store(meanAt, mean);
    v128.store(squareAt, square);
    v128.store(at, f32x4.sub(v128.load(at), f32x4.div(f32x4.mul(rates, mean), f32x4.add(f32x4.sqrt(square), guard))));
  }
}
