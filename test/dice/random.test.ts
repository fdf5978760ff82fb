import { describe, expect, test } from "vitest";
import { TurnKernel } from "../../src/arena/turn-kernel.js";
import { keepsOf, rollNumber } from "../../src/dice/keeps.js";
import { pack, unpack } from "../../src/dice/packed.js";
import { Random, REJECT_BELOW, seedKey, THROW_STARTS, THROWS } from "../../src/dice/random.js";
import { everyThrow } from "../support/naive.js";

describe("throws", () => {
  /** How many standard errors the counts are from the rolls' true chances, by chi-squared. */
  function deviation(counts, chances) {
    const throws = counts.reduce((a, b) => a + b);
    const squares = chances.reduce(
      (all, chance, roll) => all + (counts[roll] - throws * chance) ** 2 / (throws * chance),
      0,
    );
    return (squares - chances.length + 1) / Math.sqrt(2 * (chances.length - 1));
  }

  test("the table of throws lists each ordered throw once", () => {
    for (let dice = 0; dice <= 6; dice++) {
      const listed = [...THROWS.subarray(THROW_STARTS[dice], THROW_STARTS[dice] + 6 ** dice)];
      expect(listed.sort()).toEqual(everyThrow(dice).map(pack).sort());
    }
  });

  test("after rejection, every throw has equally many of the 2³² draws", () => {
    const accepted = new Set();
    for (let way = 0; way < 46656; way++) {
      const first = Math.ceil((way * 2 ** 32 + REJECT_BELOW) / 46656);
      accepted.add(Math.ceil(((way + 1) * 2 ** 32) / 46656) - first);
    }
    expect([...accepted]).toEqual([Math.floor(2 ** 32 / 46656)]);
    const source = new Random([0, 0, 0, 0]);
    const draws = [0, -1];
    source.next = () => draws.shift();
    expect(unpack(source.throwDice(0, 6))).toEqual([6, 6, 6, 6, 6, 6]);
  });

  test("a draw gives the throw at its place in that table, on both sides of every boundary", () => {
    const source = new Random([0, 0, 0, 0]);
    const wrong = [];
    for (let way = 0; way < 46656; way++) {
      const [first, next] = [way * 2 ** 32 + REJECT_BELOW, (way + 1) * 2 ** 32].map((edge) => Math.ceil(edge / 46656));
      for (const draw of [first, next - 1]) {
        source.next = () => draw | 0;
        for (let dice = 0; dice <= 6; dice++)
          if (source.throwDice(0, dice) !== THROWS[THROW_STARTS[dice] + Math.floor(way / 6 ** (6 - dice))])
            wrong.push([draw, dice]);
      }
    }
    expect(wrong).toEqual([]);
  });

  test("the generator is xoshiro128**", () => {
    const source = Object.assign(new Random([0, 0, 0, 0]), { a: 1, b: 2, c: 3, d: 4 });
    expect(Array.from({ length: 5 }, () => source.next() >>> 0)).toEqual([11520, 0, 5927040, 70819200, 2031721883]);
  });

  test.each([5, 6])("the kernel's throws of %i dice are unbiased, by a test that notices a loaded die", (dice) => {
    const { rolls, chances } = keepsOf(dice);
    const identity = rolls.map((_, roll) => roll);
    for (const again of [0, 2]) {
      const counts = new TurnKernel(dice).play(
        new Int32Array(again * rolls.length),
        identity,
        5e7,
        new Random(seedKey("fair")),
      );
      expect(Math.abs(deviation(counts, chances))).toBeLessThan(4);
      // Sixes 0.4% too often: far less than taking a byte modulo 6 would give.
      const loaded = chances.map(
        (chance, roll) => chance * 1.004 ** unpack(rolls[roll]).filter((face) => face === 6).length,
      );
      const scale = loaded.reduce((a, b) => a + b);
      expect(
        deviation(
          counts,
          loaded.map((chance) => chance / scale),
        ),
      ).toBeGreaterThan(6);
    }
  });

  test("the first throws of neighbouring streams are unbiased", () => {
    const keeps = keepsOf(6);
    const counts = new Uint32Array(462);
    const key = seedKey("streams");
    for (let i = 0; i < 1e6; i++) counts[rollNumber(keeps, new Random(key, i >> 2, i & 3).throwDice(0, 6))]++;
    expect(Math.abs(deviation(counts, keeps.chances))).toBeLessThan(4);
  });

  test.each([
    ["1", "2"],
    ["11", "111"],
    ["a", "š"],
    [`${"é".repeat(199)}a`, `${"é".repeat(199)}b`],
  ])("two like seeds give unrelated dice (%#)", (a, b) => {
    const draws = (seed) => Array.from({ length: 300 }, (_, chunk) => new Random(seedKey(seed, chunk)).next());
    expect(new Set([...draws(a), ...draws(b)]).size).toBe(600);
  });
});
