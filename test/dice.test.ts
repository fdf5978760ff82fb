import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { classifyNaively } from "../bench/naive-classifier.js";
import { TurnKernel } from "../src/arena/turn-kernel.js";
import { Generator, REJECT_BELOW, seedKey, THROW_STARTS, THROWS } from "../src/dice/generator.js";
import { keepsOf, rollNumber } from "../src/dice/keeps.js";
import { contains, sizeOf } from "../src/dice/packed.js";
import { classify, classifyMany, describePattern, formatDice, getGame, pack, parseDice, unpack } from "../src/index.js";
import { decodeText, parseJson } from "../src/input/json.js";
import { parseCount } from "../src/input/numbers.js";
import { everyThrow } from "./support/naive.js";

const faces = fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 6 });
const seeded = { seed: 1, numRuns: 2000 };

describe("packed dice", () => {
  test.each([5, 6])("the classifier agrees with a naive one on every throw of %i dice", (dice) => {
    const throws = everyThrow(dice);
    const patterns = classifyMany(Int32Array.from(throws, pack));
    expect(Array.from(patterns, describePattern)).toEqual(throws.map(classifyNaively));
    expect([...patterns]).toEqual(throws.map((roll) => classify(pack(roll))));
  });

  test("packing keeps the dice, their number, and which are among which", () => {
    const property = fc.property(faces, faces, (a, b) => {
      const among = b.every((face) => b.filter((x) => x === face).length <= a.filter((x) => x === face).length);
      expect([unpack(pack(a)), sizeOf(pack(a)), contains(pack(a), pack(b))]).toEqual([a.toSorted(), a.length, among]);
    });
    fc.assert(property, seeded);
  });

  test.each([[[0]], [[7]], [[1.5]], [["1"]], [[1, 1, 1, 1, 1, 1, 1]]])("pack refuses %j", (bad) => {
    expect(() => pack(bad)).toThrow(/no face|too many/);
  });
});

describe("reading", () => {
  test("a forgotten step is an error, not a wrong answer", () => {
    expect(() => formatDice([6, 1, 3], "poker-dice")).toThrow('getGame("poker-dice")');
    expect(() => classify([4, 4, 5, 6, 3, 1])).toThrow("pack(");
    expect(() => pack("445631")).toThrow("parseDice");
  });

  test.each(["445631", "4 4 5 6 3 1", "44 5631", "[4,4,5,6,3,1]", "4-4-5-6-3-1", " (4, 4, 5; 6/3|1) ", 445631])(
    "dice as %j",
    (text) => {
      expect(formatDice(parseDice(text))).toBe("134456");
    },
  );

  test.each(["10 J Q K A", "akqjt", "10JQKA", "23456"])("poker dice as %j", (text) => {
    const poker = getGame("poker-dice");
    expect(formatDice(parseDice(text, poker), poker)).toBe("TJQKA");
  });

  test.each(["1000000", "1e6", "1_000_000", "1,000,000", "1000k", "1M", " 1m ", "0.001B"])("a count as %j", (text) => {
    expect(parseCount("it", text, 1, 1e9)).toBe(1e6);
  });

  test.each(["0", "-5", "1.5", "1,5", "1e10", "", "0x10", "Infinity"])("a count is not %j", (text) => {
    expect(() => parseCount("--turns", text, 1, 1e9)).toThrow("--turns must be a whole number from 1 to 1,000,000,000");
  });

  test.each([
    ["full-house", ["Full House", "full_house", "FULLHOUSE", "12", 12]],
    ["three-of-a-kind", ["3 of a kind"]],
    ["sixes", ["6s", "Six"]],
    ["two-pairs", ["two pair", "2 pairs"]],
  ])("the hole %s", (id, spellings) => {
    const golf = getGame("golf");
    for (const spelling of spellings) expect(golf.holes[golf.holeIndex(spelling)]).toBe(id);
  });

  test("JSON as editors save it", () => {
    const text = '{\r\n  // a comment\r\n  "é": [1, 2,],\r\n}';
    const little = Buffer.from(`\uFEFF${text}`, "utf16le");
    const saved = [
      Buffer.from(`\uFEFF${text}`),
      little,
      Buffer.from(little).swap16(),
      little.subarray(2),
      Buffer.from(text, "latin1"),
    ];
    for (const bytes of saved) expect(parseJson(decodeText(bytes))).toEqual({ é: [1, 2] });
    expect(() => parseJson('{\n"a": 1,\n"a": 2}')).toThrow('line 3: "a" is named twice');
    expect(() => parseJson('{\n"a" 1}')).toThrow(/^line 2: not JSON/);
  });
});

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
    const source = new Generator([0, 0, 0, 0]);
    const draws = [0, -1];
    source.next = () => draws.shift();
    expect(unpack(source.throwDice(0, 6))).toEqual([6, 6, 6, 6, 6, 6]);
  });

  test("the generator is xoshiro128**", () => {
    const source = Object.assign(new Generator([0, 0, 0, 0]), { a: 1, b: 2, c: 3, d: 4 });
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
        new Generator(seedKey("fair")),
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
    for (let i = 0; i < 1e6; i++) counts[rollNumber(keeps, new Generator(key, i >> 2, i & 3).throwDice(0, 6))]++;
    expect(Math.abs(deviation(counts, keeps.chances))).toBeLessThan(4);
  });

  test.each([
    ["1", "2"],
    ["11", "111"],
    ["a", "š"],
    [`${"é".repeat(199)}a`, `${"é".repeat(199)}b`],
  ])("two like seeds give unrelated dice (%#)", (a, b) => {
    const draws = (seed) => Array.from({ length: 300 }, (_, chunk) => new Generator(seedKey(seed, chunk)).next());
    expect(new Set([...draws(a), ...draws(b)]).size).toBe(600);
  });
});
