// Turns in which it matters how many throws are used. src/arena/turn-kernel.ts lays out the tables and describes them.
// A throw that is not made takes no draw, so where a turn's draws begin depends on all the turns before it.

import { fillDraws } from "./draws";
import { LANDINGS, land } from "./turns";

/** A multiple of every number of throws that a turn can have. */
const WHOLE_TURNS: usize = 60;
const PARTS: usize = 8;
export const MAX_DRAWS: i32 = 126_720;

// The memory map goes on from the landings. A store at a multiple of 4 kB from a load would hold that up, hence the gaps.
const TABLE: usize = 6 * 512 * 4;
export const STARTS: usize = LANDINGS + 2 * 140_000;
export const WAYS: usize = STARTS + TABLE;
export const NEXT: usize = WAYS + TABLE;
export const VISITS: usize = NEXT + TABLE + 256;
const DRAWS: usize = VISITS + TABLE;
/** For each draw, the slot that it leads to. The word before the first is the slot that the last call ended on. */
export const PATH: usize = DRAWS + 4 * MAX_DRAWS + 256;

/** Makes the throw with the draw at `at`, from the slot before it on the path. */
function advance(at: usize): void {
  const slot = load<u32>(at, PATH - 4);
  const roll = land(load<u32>(slot, STARTS), <u64>load<u32>(slot, WAYS), load<u32>(at, DRAWS));
  store<u32>(at, load<u32>(slot, NEXT) + roll, PATH);
}

function visit(at: usize): void {
  const slot = load<u32>(at, PATH);
  store<u32>(slot, load<u32>(slot, VISITS) + 1, VISITS);
}

/**
 * Plays on for `draws` draws, and counts the visits to each slot.
 *
 * Each throw has to wait for the one before. So the draws are cut into parts that are played side by side, each on the
 * guess that it starts in the same slot as the first. Each is then played again from its true start, but only until that
 * meets the guessed path, from where the two agree.
 */
export function makeThrows(draws: i32): void {
  const end = (<usize>draws) << 2;
  fillDraws(DRAWS, DRAWS + end);
  const part = (end / (4 * PARTS * WHOLE_TURNS)) * 4 * WHOLE_TURNS;
  for (let at = part; at < PARTS * part; at += part) store<u32>(at, load<u32>(PATH - 4), PATH - 4);
  for (let at: usize = 0; at < part; at += 4) {
    advance(at);
    advance(at + part);
    advance(at + 2 * part);
    advance(at + 3 * part);
    advance(at + 4 * part);
    advance(at + 5 * part);
    advance(at + 6 * part);
    advance(at + 7 * part);
  }
  for (let at = part; at < end; at += 4) {
    const guess = load<u32>(at, PATH);
    advance(at);
    if (at < PARTS * part && load<u32>(at, PATH) == guess) at = (at / part + 1) * part - 4;
  }
  let at: usize = 0;
  for (; at + 16 <= end; at += 16) {
    visit(at);
    visit(at + 4);
    visit(at + 8);
    visit(at + 12);
  }
  for (; at < end; at += 4) visit(at);
  store<u32>(PATH - 4, load<u32>(end, PATH - 4));
}
