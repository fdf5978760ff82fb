import { readFileSync } from "node:fs";
import { join } from "node:path";
import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { greedy, odds } from "../../src/index.js";
import { Folder, ROOT } from "../support/caddie.js";

const fraction = (options) => odds(options).odds.map((row) => `${row.numerator}/${row.denominator}`)[0];

/** The best mean of a target, over ordered rolls and every way to hold dice. */
function bruteForce(dice, sides, throws, target) {
  const memo = new Map();
  const once = (key, compute) => memo.get(key) ?? memo.set(key, compute()).get(key);
  const afterHolding = (held, left) =>
    once(`${held.toSorted()} ${left}`, () => {
      if (held.length === dice)
        return best(
          held.toSorted((a, b) => a - b),
          left - 1,
        );
      let total = 0;
      for (let face = 1; face <= sides; face++) total += afterHolding([...held, face], left);
      return total / sides;
    });
  const best = (roll, left) =>
    left === 0
      ? Number(target(roll))
      : Math.max(
          ...Array.from({ length: 2 ** dice }, (_, mask) =>
            afterHolding(
              roll.filter((_, i) => (mask >> i) & 1),
              left,
            ),
          ),
        );
  return afterHolding([], throws);
}

describe("targets", () => {
  test.each([
    ["6d6", 3, "alike >= 4 or run >= 5", "117344833/181398528"],
    ["6d6", 3, "sum >= 30 and groups(2) == 3", "6217930093/69657034752"],
    ["5d6", 3, "run == 5 or has(12346)", "77696251/241864704"],
    ["5d6", 10, "alike == 5", "719605786368173972069/1295354998363672018944"],
    ["3d6", 2, "sum == 13", "407/1728"],
    ["4d8", 3, "run == 4", "32849911/134217728"],
    ["5d6", 3, "sum - 2 * count(6)", "485/24"],
    ["2d20", 2, "highest", "16041/1000"],
  ])("%s in %i throws: %s", (pool, rolls, target, exact) => {
    expect(fraction({ pool, rolls, target })).toBe(exact);
  });

  test("made-up targets on small pools agree with brute force", () => {
    const random = seedrandom("targets");
    const upTo = (most) => 1 + Math.floor(random() * most);
    for (let trial = 0; trial < 40; trial++) {
      const [dice, sides, rolls] = [upTo(4), 1 + upTo(5), upTo(4)];
      const worth = (faces) => Math.floor(seedrandom(`${trial} ${faces}`)() * 20) - 5;
      const target = trial % 2 ? worth : (faces) => worth(faces) > 10;
      const [row] = odds({ pool: `${dice}d${sides}`, rolls, target }).odds;
      expect(row.chance ?? row.meanScore).toBeCloseTo(bruteForce(dice, sides, rolls, target), 10);
    }
  });

  test.each([
    ["NOT sum>9&&lowest=1", ([a, b, c]) => !(a + b + c > 9) && a === 1],
    ["highest - lowest * 2 + (alike == 2)", ([a, b, c]) => c - a * 2 + Number(new Set([a, b, c]).size === 2)],
    [
      "has(2, 2) || count(5) != 0 and run >= 2",
      ([a, b, c]) => (b === 2 && (a === 2 || c === 2)) || ([a, b, c].includes(5) && (b - a === 1 || c - b === 1)),
    ],
  ])("%s means what the function does", (target, twin) => {
    expect(fraction({ pool: "3d6", rolls: 2, target })).toBe(fraction({ pool: "3d6", rolls: 2, target: twin }));
  });

  test("holes can be named, and what cannot happen has no keep", () => {
    expect(fraction({ target: 'is("Full House")' })).toBe(fraction({ hole: "full-house" }));
    expect(odds({ target: 'score("chance")' }).odds[0].meanScore).toBeCloseTo(28, 12);
    expect(odds({ target: "sum > 36", dice: "123456" }).odds).toMatchObject([{ chance: 0, keep: null }]);
  });

  test("the table has the keep and the chance of every roll", () => {
    const { keeps } = odds({ pool: "3d6", rolls: 3, target: "sum == 13", table: true });
    expect(keeps).toHaveLength(56 * 2);
    for (const { dice, rollsLeft, keep, chance } of keeps) {
      const asked = { pool: "3d6", rolls: rollsLeft, target: "sum == 13", dice };
      expect(odds(asked).odds[0].chance).toBeCloseTo(chance, 12);
      expect(odds({ ...asked, keep: keep || "none" }).odds[0].chance).toBeCloseTo(chance, 12);
    }
  });

  test("a strategy's chance is that of its own keeps", () => {
    const sixes = { name: "sixes", scorecard: { keep: ({ dice }) => dice.filter((face) => face === 6) } };
    expect(fraction({ target: "count(6) == 6", strategy: sixes })).toBe(`${91n ** 6n}/${216n ** 6n}`);
    expect(fraction({ target: "count(1) == 6", strategy: sixes })).toBe(`${25n ** 6n}/${216n ** 6n}`);
    expect(odds({ hole: "full-house", strategy: greedy }).odds[0].chance).toBeLessThan(0.3);
  });

  test.each([
    [{ target: "alik >= 4" }, /character 1.*Did you mean alike\?/],
    [{ target: "sum >" }, /character 6/],
    [{ target: "process.exit(1)" }, /character/],
    [{ target: "constructor" }, /not a name/],
    [{ target: `${"(".repeat(60)}1${")".repeat(60)}` }, /50/],
    [{ target: "1 + ".repeat(600) }, /2,000/],
    [{ target: "sum", pool: "20d100" }, /limit is 200,000/],
    [{ target: "sum", rolls: 101 }, /100/],
    [{ target: ["sum", "run"], table: true }, /one target/],
  ])("refuses %j", (options, message) => {
    expect(() => odds(options)).toThrow(message);
  });
});

describe("the manual's questions", () => {
  const cases = [...readFileSync(join(ROOT, "docs/odds.md"), "utf8").matchAll(/^caddie (.*?) +# (.*)$/gm)];
  test("are all found", () => expect(cases).toHaveLength(11));
  test.each(cases.map(([, command, answer]) => [command, answer]))("%s", async (command, answer) => {
    const folder = new Folder({ "examples/crag.json": readFileSync(join(ROOT, "examples/crag.json")) });
    const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    expect((await folder.ok(words)).stdout).toContain(answer);
  });
});
