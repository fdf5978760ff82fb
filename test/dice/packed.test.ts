import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { classifyNaively } from "../../src/commands/bench/timing/naive-classifier.js";
import { classify, classifyMany, classifyRoll, describePattern } from "../../src/dice/classifier.js";
import { contains, pack, sizeOf, unpack } from "../../src/dice/packed.js";
import { everyThrow } from "../support/naive.js";

const faces = fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 6 });
const seeded = { seed: 1, numRuns: 2000 };

describe("packed dice", () => {
  test.each([0, 1, 2, 3, 4, 5, 6])("every throw of %i dice unpacks to its faces in order", (dice) => {
    expect(everyThrow(dice).filter((faces) => `${unpack(pack(faces))}` !== `${faces.toSorted()}`)).toEqual([]);
  });
  test.each([5, 6])("the classifier agrees with a naive one on every throw of %i dice", (dice) => {
    const throws = everyThrow(dice);
    const patterns = classifyMany(Int32Array.from(throws, pack));
    expect(Array.from(patterns, describePattern)).toEqual(throws.map(classifyNaively));
    expect([...patterns]).toEqual(throws.map((roll) => classify(pack(roll))));
  });

  test.each([0, 1, 2, 3, 4, 5, 6])("classifyRoll is classify(pack(faces)) for every throw of %i dice", (dice) => {
    expect(everyThrow(dice).filter((roll) => classifyRoll(roll) !== classify(pack(roll)))).toEqual([]);
    expect(classifyRoll(new Uint8Array(dice).fill(6))).toBe(classify(pack(new Array(dice).fill(6))));
  });

  test("classifyRoll refuses a bad face wherever it lies, and text, and seven dice", () => {
    for (const bad of [0, 7, 8, 9, -1, 1.5, 2 ** 32 + 1, Number.NaN, "1", true, null, undefined, 1n])
      for (const dice of [3, 4, 5, 6])
        for (let at = 0; at < dice; at++)
          expect(() => classifyRoll(new Array(dice).fill(1).with(at, bad))).toThrow("A die has no face");
    expect(() => classifyRoll("445631")).toThrow("are a list of faces");
    expect(() => classifyRoll([1, 1, 1, 1, 1, 1, 1])).toThrow("too many");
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
