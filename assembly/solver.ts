// The one-turn solver with a position in each lane. src/solver/lane-memory.ts lays out the memory.
// A row is one keep's value in every lane: two vectors, so eight single or four double numbers.
// Two vectors halve the index loads, and a six-dice table still fits the first-level cache. Loads are what limits it, so
// indices are read two at a time.

const ROW: usize = 32;

/**
 * Follows a merge plan. Each step writes the larger of two earlier rows to the next row after the first table, up to
 * `end`. Then each roll's row in the table `into` becomes the largest of four.
 */
function merge<T>(steps: usize, end: usize, into: usize, firstRoll: usize, bytes: usize): void {
  let step = steps;
  for (let row = bytes; row < end; row += ROW, step += 8) {
    const ab = load<u64>(step);
    const a = <u32>ab;
    const b = <u32>(ab >> 32);
    v128.store(row, v128.pmax<T>(v128.load(a), v128.load(b)));
    v128.store(row, v128.pmax<T>(v128.load(a, 16), v128.load(b, 16)), 16);
  }
  for (let row = into + firstRoll * ROW, last = into + bytes; row < last; row += ROW, step += 16) {
    const ab = load<u64>(step);
    const a = <u32>ab;
    const b = <u32>(ab >> 32);
    const cd = load<u64>(step, 8);
    const c = <u32>cd;
    const d = <u32>(cd >> 32);
    const low = v128.pmax<T>(v128.pmax<T>(v128.load(a), v128.load(b)), v128.pmax<T>(v128.load(c), v128.load(d)));
    const high = v128.pmax<T>(
      v128.pmax<T>(v128.load(a, 16), v128.load(b, 16)),
      v128.pmax<T>(v128.load(c, 16), v128.load(d, 16)),
    );
    v128.store(row, low);
    v128.store(row, high, 16);
  }
}

/** From the largest keeps down, each becomes the mean of the six keeps with one more die. */
function means<T>(table: usize, larger: usize, firstRoll: usize, sixth: v128): void {
  let list = larger + firstRoll * 12;
  for (let row = table + firstRoll * ROW; row > table; ) {
    row -= ROW;
    list -= 12;
    const ab = load<u32>(list);
    const a = table + (ab & 0xffff);
    const b = table + (ab >> 16);
    let low = v128.add<T>(v128.load(a), v128.load(b));
    let high = v128.add<T>(v128.load(a, 16), v128.load(b, 16));
    const cd = load<u32>(list, 4);
    const c = table + (cd & 0xffff);
    const d = table + (cd >> 16);
    low = v128.add<T>(low, v128.add<T>(v128.load(c), v128.load(d)));
    high = v128.add<T>(high, v128.add<T>(v128.load(c, 16), v128.load(d, 16)));
    const ef = load<u32>(list, 8);
    const e = table + (ef & 0xffff);
    const f = table + (ef >> 16);
    low = v128.add<T>(low, v128.add<T>(v128.load(e), v128.load(f)));
    high = v128.add<T>(high, v128.add<T>(v128.load(e, 16), v128.load(f, 16)));
    v128.store(row, v128.mul<T>(low, sixth));
    v128.store(row, v128.mul<T>(high, sixth), 16);
  }
}

/**
 * From the smallest keeps up, each becomes the best of its row in `keeps` and the keeps with one die fewer, one for each of its
 * faces. `runs` gives, for each run of keeps with equally many faces, that number and where the run ends.
 * Most keeps have two to four faces, so those have loops of their own. Whole rolls are read from `stands`.
 */
function bests<T>(keeps: usize, stands: usize, table: usize, layout: usize): void {
  const runs = <usize>load<u32>(layout, RUNS);
  const smaller = <usize>load<u32>(layout, SMALLER);
  const bytes = <usize>load<u32>(layout, TABLE_BYTES);
  const rolls = ROW * load<u32>(layout, FIRST_ROLL);
  v128.store(table, v128.load(keeps));
  v128.store(table, v128.load(keeps, 16), 16);
  for (let row = ROW, run = runs, list = smaller; row < bytes; run += 4) {
    const faces = <usize>load<u16>(run);
    const end = <usize>load<u16>(run, 2);
    const from = row < rolls ? keeps : stands;
    if (faces == 2) {
      for (; row < end; row += ROW, list += 4) {
        const ab = load<u32>(list);
        const a = table + (ab & 0xffff);
        const b = table + (ab >> 16);
        const low = v128.pmax<T>(v128.load(a), v128.load(b));
        raise<T>(from + row, table + row, low, v128.pmax<T>(v128.load(a, 16), v128.load(b, 16)));
      }
    } else if (faces == 3) {
      for (; row < end; row += ROW, list += 6) {
        const ab = load<u32>(list);
        const a = table + (ab & 0xffff);
        const b = table + (ab >> 16);
        const c = table + load<u16>(list, 4);
        const low = v128.pmax<T>(v128.pmax<T>(v128.load(a), v128.load(b)), v128.load(c));
        raise<T>(
          from + row,
          table + row,
          low,
          v128.pmax<T>(v128.pmax<T>(v128.load(a, 16), v128.load(b, 16)), v128.load(c, 16)),
        );
      }
    } else if (faces == 4) {
      for (; row < end; row += ROW, list += 8) {
        const ab = load<u32>(list);
        const a = table + (ab & 0xffff);
        const b = table + (ab >> 16);
        const cd = load<u32>(list, 4);
        const c = table + (cd & 0xffff);
        const d = table + (cd >> 16);
        const low = v128.pmax<T>(v128.pmax<T>(v128.load(a), v128.load(b)), v128.pmax<T>(v128.load(c), v128.load(d)));
        const high = v128.pmax<T>(v128.load(a, 16), v128.load(b, 16));
        raise<T>(from + row, table + row, low, v128.pmax<T>(high, v128.pmax<T>(v128.load(c, 16), v128.load(d, 16))));
      }
    } else {
      for (; row < end; row += ROW) {
        let low = v128.load(from + row);
        let high = v128.load(from + row, 16);
        for (const last = list + faces * 2; list < last; list += 2) {
          low = v128.pmax<T>(low, v128.load(table + load<u16>(list)));
          high = v128.pmax<T>(high, v128.load(table + load<u16>(list), 16));
        }
        v128.store(table + row, low);
        v128.store(table + row, high, 16);
      }
    }
  }
}

function raise<T>(from: usize, row: usize, low: v128, high: v128): void {
  v128.store(row, v128.pmax<T>(v128.load(from), low));
  v128.store(row, v128.pmax<T>(v128.load(from, 16), high), 16);
}

/** The mean of the rolls' rows, each weighted by its chance. */
function firstThrow<T>(rows: usize, end: usize, chances: usize, result: usize): void {
  let low = i32x4.splat(0);
  let high = i32x4.splat(0);
  for (let row = rows, at = chances; row < end; row += ROW, at += sizeof<T>()) {
    const chance = v128.load_splat<T>(at);
    low = v128.add<T>(low, v128.mul<T>(chance, v128.load(row)));
    high = v128.add<T>(high, v128.mul<T>(chance, v128.load(row, 16)));
  }
  v128.store(result, low);
  v128.store(result, high, 16);
}

// The words of the layout.
/** For each number of unused throws that has endings of its own, from 0: its plan's steps, their end, and its table. */
const MERGES = 0;
const MERGE_COUNT = 4;
const TABLE_BYTES = 8;
const FIRST_ROLL = 12;
const LARGER = 16;
const RUNS = 20;
const SMALLER = 24;
const CHANCES = 28;
const RESULT = 32;
const SIXTH = 36;
const ROLLS = 40;

const MERGE_BYTES = 12;

/** The table with the worth of standing on each roll. Unless the throws count, the last table serves: no more can be had. */
function standing(layout: usize, unused: i32, last: usize): usize {
  if (unused >= load<i32>(layout, MERGE_COUNT)) return last;
  return load<u32>(load<u32>(layout, MERGES) + MERGE_BYTES * unused, 8);
}

/**
 * Table n, which starts n × `stride` from address 0, gets the values of the keeps with n + 1 throws to come. A whole roll
 * has there its value at best play with n to come.
 */
function solveKeeps<T>(layout: usize, stride: usize): void {
  const bytes = <usize>load<u32>(layout, TABLE_BYTES);
  const firstRoll = <usize>load<u32>(layout, FIRST_ROLL);
  for (let unused = 0; unused < load<i32>(layout, MERGE_COUNT); unused++) {
    const plan = load<u32>(layout, MERGES) + MERGE_BYTES * unused;
    merge<T>(load<u32>(plan), load<u32>(plan, 4), load<u32>(plan, 8), firstRoll, bytes);
  }
  let table: usize = 0;
  for (let toCome = 1; toCome < load<i32>(layout, ROLLS); toCome++) {
    if (toCome > 1) {
      inline.always(bests<T>(table, standing(layout, toCome - 1, table), table + stride, layout));
      table += stride;
    }
    inline.always(means<T>(table, load<u32>(layout, LARGER), firstRoll, v128.load(load<u32>(layout, SIXTH))));
  }
}

/** Goes on from the last table to the value of each first roll, which uses it up, and to their mean. */
function solveStart<T>(layout: usize, table: usize): void {
  const bytes = <usize>load<u32>(layout, TABLE_BYTES);
  const rolls = table + ROW * load<u32>(layout, FIRST_ROLL);
  if (load<i32>(layout, ROLLS) > 1)
    inline.always(bests<T>(table, standing(layout, load<i32>(layout, ROLLS) - 1, table), table, layout));
  firstThrow<T>(rolls, table + bytes, load<u32>(layout, CHANCES), load<u32>(layout, RESULT));
}

export function solveKeepsSingle(layout: usize): void {
  solveKeeps<f32>(layout, load<u32>(layout, TABLE_BYTES));
}

export function solveKeepsDouble(layout: usize): void {
  solveKeeps<f64>(layout, load<u32>(layout, TABLE_BYTES));
}

export function solveStartSingle(layout: usize, table: usize): void {
  solveStart<f32>(layout, table);
}

/** Only the mean is wanted, so all the work is done in one table, whose rows' addresses need no base. */
function expect<T>(layout: usize): void {
  inline.always(solveKeeps<T>(layout, 0));
  inline.always(solveStart<T>(layout, 0));
}

export function expectSingle(layout: usize): void {
  expect<f32>(layout);
}

export function expectDouble(layout: usize): void {
  expect<f64>(layout);
}

/** A whole number that is in the same order as the sizes of values. */
function size(value: f64): u64 {
  return reinterpret<u64>(value) << 1;
}

function valueAt<T>(address: usize): f64 {
  return sizeof<T>() == 4 ? load<f32>(address) : load<f64>(address);
}

/**
 * The best of `count` rows that are listed at `choices`. The first is read from the table `standing` and the rest from
 * `table`; a later one must pass `toBeat` times the best so far. Dice defeat prediction, and V8 selects without a
 * branch only among whole numbers.
 */
function choose<T>(choices: usize, count: usize, standing: usize, table: usize, toBeat: f64): usize {
  let best = <usize>load<u16>(choices);
  let bar = size(valueAt<T>(standing + best) * toBeat);
  for (let at = choices + 2, end = choices + 2 * count; at < end; at += 2) {
    const row = <usize>load<u16>(at);
    const value = valueAt<T>(table + row);
    // Values are at most 0 in single precision, and at least 0 in double.
    const better = sizeof<T>() == 4 ? size(value) < bar : size(value) > bar;
    best = select(row, best, better);
    bar = select(size(value * toBeat), bar, better);
  }
  return best / ROW;
}

/** Rounding in single precision parts equal values by less than a millionth of their size. */
export const SINGLE_TO_BEAT: f64 = 1 - 1e-6;
export const DOUBLE_TO_BEAT: f64 = 1 + 1e-14;

export function chooseSingle(choices: usize, count: usize, standing: usize, table: usize): usize {
  return choose<f32>(choices, count, standing, table, SINGLE_TO_BEAT);
}

export function chooseDouble(choices: usize, count: usize, standing: usize, table: usize): usize {
  return choose<f64>(choices, count, standing, table, DOUBLE_TO_BEAT);
}
