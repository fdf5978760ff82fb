import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { EarlierRun, machine } from "../../../src/commands/bench/compare.js";
import { CLASSIC } from "../../../src/commands/bench/timing/classic.js";
import {
  checkClassifier,
  checkMany,
  checkPatterns,
  everyRoll,
} from "../../../src/commands/bench/timing/classifier-check.js";
import { classify, classifyFaces, classifyMany, getGame, pack } from "../../../src/index.js";
import { Folder, HANG } from "../../support/caddie.js";
import { LONG } from "../../support/quick.js";

describe("classifyFaces", () => {
  test.each([1, 2, 3, 4, 5, 6])("is right on every ordered roll of %i dice", (dice) => {
    const faces = everyRoll(dice);
    const right = new Uint16Array(6 ** dice).map((_, i) => classify(pack(faces.subarray(i * dice, (i + 1) * dice))));
    expect(classifyFaces(faces, dice).join()).toBe(right.join());
  });

  test("refuses any byte that is not a face, wherever it lies", () => {
    const random = seedrandom("strays");
    for (const stray of [0, 7, 8, 127, 128, 134, 135, 255]) {
      for (let at = 0; at < 30; at++) {
        const faces = new Uint8Array(31).map(() => 1 + random() * 6).subarray(1);
        faces[at] = stray;
        for (const dice of [3, 5, 6]) expect(() => classifyFaces(faces, dice)).toThrow(`no face ${stray}`);
      }
    }
    expect(() => classifyFaces(new Uint8Array(7), 6)).toThrow("whole rolls");
    expect(classifyFaces(new Uint8Array(0), 6)).toHaveLength(0);
    for (const Narrow of [Uint8Array, Int16Array]) {
      expect(() => classifyFaces(Uint8Array.of(1, 2, 3, 4, 5, 6), 6, new Narrow(1))).toThrow("16 bits");
      expect(() => classifyMany(Int32Array.of(pack([1, 2, 3, 4, 5, 6])), new Narrow(1))).toThrow("16 bits");
    }
  });
});

test.each(Object.keys(CLASSIC))("%s gives our patterns for three to six dice", (name) => {
  for (const dice of [3, 4, 5, 6]) {
    const [method, faces] = [CLASSIC[name](dice), everyRoll(dice)];
    const patterns = new Int32Array(6 ** dice).map((_, roll) => method(faces, roll * dice));
    expect(patterns.join()).toBe(classifyFaces(everyRoll(dice), dice).join());
    patterns[0]++;
    expect(() => checkPatterns(dice, patterns)).toThrow("is wrong");
  }
});

describe("a classifier's check", () => {
  const poker = getGame("poker-dice");
  const rank = (faces) => poker.ranks.indexOf(poker.handAt(pack(faces)).rank);
  test("passes the ranks under any numbers", () => {
    expect(new Set(checkClassifier(poker, (faces) => 2 ** 40 - 7 * rank(faces))).size).toBe(8);
  });
  test.each([
    [() => 1, /\[1,1,1,1,1\] and \[1,1,1,1,2\] both get 1/],
    [(faces) => rank(faces) * 10 + faces[4], /get \d+ and \d+, but both make four-of-a-kind/],
    [(faces) => rank(faces.sort()), /changed its argument/],
    [(faces) => rank(faces) / 2, /returned 3.5/],
    [async (faces) => rank(faces), /returned a promise/],
    [(faces) => faces.no.such, /failed on \[1,1,1,1,1\]/],
  ])("names the fault in %s", (classifier, message) => {
    expect(() => checkClassifier(poker, classifier)).toThrow(message);
  });

  const ranks = (faces, dice, out) => out.map((_, roll) => rank(faces.subarray(roll * dice, (roll + 1) * dice)));
  test.each([
    [(faces, dice, out) => ranks(faces, dice, out), /wrote nothing in out\[0\]/],
    [(faces, dice, out) => out.set(ranks(faces, dice, out).subarray(1), 0), /wrote nothing in out\[7775\]/],
    [(faces, dice, out) => [out.set(ranks(faces, dice, out)), faces.sort()], /changed the faces/],
    [(_faces, _dice, out) => out.fill(1), /both get 1/],
    [async () => {}, /returned a promise/],
  ])("names the fault in the many %s", (many, message) => {
    expect(() => checkMany(poker, many)).toThrow(message);
  });
});

test.runIf(LONG)("the starter is timed beside the others, though one file is wrong and one hangs", async () => {
  const folder = new Folder({
    "wrong.mjs": "export default () => 0;",
    "stuck.mjs": `export default () => { ${HANG} };`,
  });
  await folder.ok("new --classifier mine");
  const many =
    "export function many(faces, dice, out) { for (let i = 0; i < out.length; i++) out[i] = classify(faces.subarray(i * dice, i * dice + dice)); }";
  folder.write("mine.ts", folder.read("mine.ts") + many);
  const run = await folder.fails(
    "bench --classifiers wrong.mjs mine.ts stuck.mjs --timeout 0.3 --out here --json",
    1,
    /wrong is not timed.*\n.*stuck is not timed.*longer/,
  );
  const { classifiers, run: facts } = JSON.parse(run.stdout);
  expect(classifiers.filter((row) => !row.correct).map((row) => [row.name, row.opsPerSecond])).toEqual([
    ["wrong", null],
    ["stuck", null],
  ]);
  const timed = (input) =>
    classifiers.flatMap((row) => (row.input === input && row.opsPerSecond > 0 ? row.name : [])).sort();
  const methods = ["dice-caddie", "histogram", "mine", "ordered-table", "prime-product", "sort-and-compare"];
  expect([timed("roll"), timed("faces"), timed("packed")]).toEqual([methods, methods, ["dice-caddie"]]);
  for (const { input, opsPerSecond, relative } of classifiers.filter(({ correct }) => correct))
    expect(relative).toBe(
      opsPerSecond / Math.max(...classifiers.map((row) => (row.input === input ? row.opsPerSecond : 0))),
    );
  expect(facts.emptyLoop).toBeGreaterThan(0);
  expect(folder.read("here/report.html")).toContain("<svg");
});

test("a row is slower only beyond both margins and the tolerance, and another machine is warned of", () => {
  const golf = getGame("golf");
  const earlier = (facts, csv = "\ufeffname,opsPerSecond,margin\r\nturn,1000,0.05\r\n") =>
    new EarlierRun(
      new Folder({ "bench.csv": csv, "run.json": JSON.stringify({ game: "golf", rules: golf.rules, ...facts }) }).path,
      "bench",
      golf,
    );
  const same = earlier({ machine: machine() });
  const row = (opsPerSecond, margin = 0) => ({ name: "turn", opsPerSecond, margin });
  expect(same.warnings).toEqual([]);
  expect([row(860), row(850), row(850, 0.02)].map((now) => same.regressionMessage(now, 0.1) !== undefined)).toEqual([
    false,
    true,
    false,
  ]);
  expect(same.withComparison(row(1500))).toMatchObject({ before: 1000, change: 1.5 });
  expect(same.withComparison({ ...row(5), name: "new" })).toMatchObject({ before: null, change: null });
  expect(earlier({ machine: { processor: "Z80", node: "v1" } }).warnings.join()).toMatch(/another machine.*Node v1/);
  expect(() => earlier({}, "name,other\nturn,1\n")).toThrow("not a benchmark's report");
});

test("an earlier run that is damaged, or of the other kind, is named", () => {
  const { path } = new Folder({ "classifiers.csv": "name,opsPerSecond,margin\nmine,1,0\n", "run.json": "{" });
  expect(() => new EarlierRun(path, "classifiers", getGame("golf"))).toThrow(/run\.json.*not JSON/);
  expect(() => new EarlierRun(path, "bench", getGame("golf"))).toThrow(/other kind of benchmark. Add .*classifiers/);
});
