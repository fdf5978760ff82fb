import seedrandom from "seedrandom";
import { range } from "../base/lists.js";
import { parseCount } from "../text/numbers.js";
import { parseSeed } from "../text/seed.js";
import { join, MAX_DICE, NO_DICE, type Packed, packAlike, sizeOf, unpack } from "./packed.js";

/** 128 bits from which streams of random numbers are derived. */
export type SeedKey = readonly [number, number, number, number];

const SIX_DICE = 6 ** MAX_DICE;
/** A draw is thrown away if the low half of draw × 6⁶ is below this; every throw then has equally many draws. */
export const REJECT_BELOW: number = 2 ** 32 % SIX_DICE;

/** For each number of dice, its count of ordered throws and where they start in `THROWS`. */
export const THROW_WAYS: Int32Array = new Int32Array(MAX_DICE + 1).map((_, dice) => 6 ** dice);
export const THROW_STARTS: Int32Array = THROW_WAYS.map((ways) => (ways - 1) / 5);
/** Every ordered throw of none to six dice, packed. The first die is the leading base-6 digit of the index. */
export const THROWS: Int32Array = new Int32Array(THROW_STARTS[MAX_DICE] + SIX_DICE);
for (let i = 1; i < THROWS.length; i++) THROWS[i] = THROWS[((i - 1) / 6) | 0] + packAlike(((i - 1) % 6) + 1, 1);

/**
 * At 216 × (n + 3) + i, the first n dice of the ordered throw i of three: none for n ≤ 0, and all for n ≥ 3.
 * Two look-ups here give what one in `THROWS` does, and this stays in the first-level cache.
 */
const LEADING = new Int32Array(10 * 216);
for (let n = 1; n <= MAX_DICE; n++) {
  const throws = orderedThrows(Math.min(n, 3));
  for (let i = 0; i < 216; i++) LEADING[216 * (n + 3) + i] = throws[Math.floor((i * throws.length) / 216)];
}

function leading(dice: number, draw: number): Packed {
  return LEADING[216 * (dice + 3) + (((draw >>> 0) * (216 * 2 ** -32)) | 0)] as Packed;
}

/** The key for one purpose within a run. Different seeds or labels give unrelated keys. */
export function seedKey(seed: string, ...labels: (string | number)[]): SeedKey {
  // seedrandom repeats its key, reads only the low byte of a character, and folds a key past 256 bytes onto
  // itself. So the text is made ASCII and ended, and is fed in pieces that each carry the bits of the last.
  const text = `${encodeURIComponent(JSON.stringify([seed, ...labels]))}\0`;
  let key: SeedKey = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at += 200) {
    const source = seedrandom(`${key.join()};${text.slice(at, at + 200)}\0`);
    key = [source.int32(), source.int32(), source.int32(), source.int32()];
  }
  return key;
}

function scramble(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** xoshiro128** (Blackman and Vigna), started from a key and the two numbers of a stream. */
export class Random {
  private a = 0;
  private b = 0;
  private c = 0;
  private d = 0;

  constructor(key: SeedKey, index = 0, stream = 0) {
    // Each step can be undone, so no two streams of a key start alike, and every word depends on both numbers.
    const first = scramble(key[0] ^ index);
    this.b = scramble((key[1] ^ stream) + first);
    this.a = scramble(first + this.b);
    this.c = scramble(key[2] + this.a);
    this.d = scramble(key[3] + this.b);
  }

  /** 32 random bits, as a signed integer. */
  next(): number {
    const { a, b } = this;
    const scaled = Math.imul(b, 5);
    const c = this.c ^ a;
    const d = this.d ^ b;
    this.a = a ^ d;
    this.b = b ^ c;
    this.c = c ^ (b << 9);
    this.d = (d << 11) | (d >>> 21);
    return Math.imul((scaled << 7) | (scaled >>> 25), 9);
  }

  get state(): number[] {
    return [this.a, this.b, this.c, this.d];
  }

  set state(words: ArrayLike<number>) {
    [this.a, this.b, this.c, this.d] = [words[0], words[1], words[2], words[3]];
  }

  /** Lets a kernel make the next draws. `draw` finds the generator's state in `words`, and leaves the new one there. */
  withStateIn(words: Int32Array, draw: () => void): void {
    words.set(this.state);
    draw();
    this.state = words;
  }

  /** From 0 up to but not including 1. */
  fraction(): number {
    return (this.next() >>> 0) / 2 ** 32;
  }

  /** Throws as many dice as bring `kept` up to `dice`. It takes one draw however many those are. */
  throwDice(kept: Packed, dice: number): Packed {
    let draw: number;
    do draw = this.next();
    while (Math.imul(draw, SIX_DICE) >>> 0 < REJECT_BELOW);
    const count = dice - sizeOf(kept);
    // The draw's leading digits in base 216 are the first three dice, and the next three.
    const first = leading(count, draw);
    return join(join(kept, first), leading(count - 3, Math.imul(draw, 216)));
  }
}

/** Every ordered throw of this many dice. */
export function orderedThrows(dice: number): Int32Array {
  return THROWS.subarray(THROW_STARTS[dice], THROW_STARTS[dice] + THROW_WAYS[dice]);
}

/** Fair dice that follow from a seed: a function from a number of dice, up to 1,000, to their faces as they fall. */
export function seededDice(seed: string | number): (count: number) => number[] {
  const source = new Random(seedKey(parseSeed(seed ?? ""), "dice"));
  return (count) =>
    range(parseCount("The number of dice", count, 0, 1000)).flatMap(() => unpack(source.throwDice(NO_DICE, 1)));
}
