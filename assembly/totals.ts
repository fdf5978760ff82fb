// Lists of the chance of each total. src/solver/total-lists.ts describes them, and lays out the memory.

/** A block is its first total, the address of the next block up, and sixteen chances. */
const NEXT = 4;
const CHANCES = 16;
const BLOCK = 16;
const BLOCK_BYTES = CHANCES + 8 * BLOCK;

// The words at address 0. They begin like a block, which leads to the head of the list that is being added to.
const UNUSED: usize = 8;
const END: usize = 12;
const FREE: usize = 16;
/** The address at which the list in hand has its total of 0. */
const HELD: usize = 20;
/** Pairs of totals: where each stretch of the list in hand starts and ends. */
const STRETCHES: usize = 24;
const STRETCHES_END: usize = 28;

/** A block of zeros, or 0 if there is no room. */
function newBlock(total: i32, next: usize): usize {
  let block = <usize>load<u32>(FREE);
  if (block) store<u32>(FREE, load<u32>(block, NEXT));
  else {
    block = load<u32>(UNUSED);
    if (block + BLOCK_BYTES > <usize>load<u32>(END)) return 0;
    store<u32>(UNUSED, block + BLOCK_BYTES);
  }
  store<i32>(block, total);
  store<u32>(block, next, NEXT);
  return block;
}

/** Takes a list in hand, in place of the one before, and frees its blocks. */
export function takeTotals(head: usize): void {
  const held = <usize>load<u32>(HELD);
  const start = <usize>load<u32>(STRETCHES);
  for (let at = start; at < <usize>load<u32>(STRETCHES_END); at += 8)
    for (let total = load<i32>(at); total < load<i32>(at, 4); total++) store<f64>(held + 8 * total, 0);
  let end = start;
  let reach = -1;
  for (let block = head; block; ) {
    for (let cell = block, total = load<i32>(block); cell < block + 8 * BLOCK; cell += 8, total++) {
      const chance = load<i64>(cell, CHANCES);
      if (!chance) continue;
      store<i64>(cell, 0, CHANCES);
      store<i64>(held + 8 * total, chance);
      if (total > reach) {
        store<i32>(end, total);
        end += 8;
      }
      store<i32>(end - 4, total + 1);
      reach = total + BLOCK;
    }
    const next = load<u32>(block, NEXT);
    store<u32>(block, load<u32>(FREE), NEXT);
    store<u32>(FREE, block);
    block = next;
  }
  store<u32>(STRETCHES_END, end);
}

/** Each sum is made in the order of the moves, which fixes its rounding. `held` is at the block's first total. */
function addMoves(block: usize, held: usize, moves: usize, end: usize): void {
  let a = v128.load(block, CHANCES);
  let b = v128.load(block, CHANCES + 16);
  let c = v128.load(block, CHANCES + 32);
  let d = v128.load(block, CHANCES + 48);
  let e = v128.load(block, CHANCES + 64);
  let f = v128.load(block, CHANCES + 80);
  let g = v128.load(block, CHANCES + 96);
  let h = v128.load(block, CHANCES + 112);
  for (let move = moves; move < end; move += 16) {
    const from = held - 8 * load<i32>(move);
    const chance = v128.load64_splat(move, 8);
    a = f64x2.add(a, f64x2.mul(chance, v128.load(from)));
    b = f64x2.add(b, f64x2.mul(chance, v128.load(from, 16)));
    c = f64x2.add(c, f64x2.mul(chance, v128.load(from, 32)));
    d = f64x2.add(d, f64x2.mul(chance, v128.load(from, 48)));
    e = f64x2.add(e, f64x2.mul(chance, v128.load(from, 64)));
    f = f64x2.add(f, f64x2.mul(chance, v128.load(from, 80)));
    g = f64x2.add(g, f64x2.mul(chance, v128.load(from, 96)));
    h = f64x2.add(h, f64x2.mul(chance, v128.load(from, 112)));
  }
  v128.store(block, a, CHANCES);
  v128.store(block, b, CHANCES + 16);
  v128.store(block, c, CHANCES + 32);
  v128.store(block, d, CHANCES + 48);
  v128.store(block, e, CHANCES + 64);
  v128.store(block, f, CHANCES + 80);
  v128.store(block, g, CHANCES + 96);
  v128.store(block, h, CHANCES + 112);
}

/**
 * Passes the list in hand on to another, along some moves. Each is 16 bytes: its points, which lie from `least` to `most`,
 * and at 8 its chance. Returns the other list's head, or −1 if there is no room.
 */
export function passTotals(head: usize, moves: usize, end: usize, least: i32, most: i32): i32 {
  const held = <usize>load<u32>(HELD);
  let below: usize = 0;
  let total = 0;
  store<u32>(below, head, NEXT);
  for (let at = <usize>load<u32>(STRETCHES); at < <usize>load<u32>(STRETCHES_END); at += 8) {
    total = max(total, (load<i32>(at) + least) & -BLOCK);
    for (const top = load<i32>(at, 4) + most; total < top; total += BLOCK) {
      let block = <usize>load<u32>(below, NEXT);
      for (; block && load<i32>(block) < total; block = load<u32>(block, NEXT)) below = block;
      if (!block || load<i32>(block) > total) {
        block = newBlock(total, block);
        if (!block) return -1;
        store<u32>(below, block, NEXT);
      }
      addMoves(block, held + 8 * total, moves, end);
      below = block;
    }
  }
  return load<i32>(0, NEXT);
}
