import { describe, expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { scoreOfElo } from "../../src/stats/elo.js";
import { sequentialTest } from "../../src/stats/sequential-test.js";
import { seeded } from "../support/engine.js";
import { expectShare, pair } from "../support/pairs.js";

describe("the sequential test", () => {
  const scores = [0, 10].map(scoreOfElo);
  function verdict(score) {
    const counts = [0, 0, 0, 0, 0];
    for (;;) {
      for (let i = 0; i < 64; i++) counts[pair(score)]++;
      const result = sequentialTest(counts, { scores, alpha: 0.05, beta: 0.05 }).verdict;
      if (result !== "undecided") return result;
    }
  }

  test("errs about 5% of the time at each bound", () => {
    // Testing once a chunk overshoots the bounds, which makes errors a little rarer.
    expectShare(1500, 0.05, () => verdict(scores[0]) === "stronger", 0.008);
    expectShare(1500, 0.05, () => verdict(scores[1]) === "not-stronger", 0.008);
  });

  test("stopping a rout early adds next to no errors, even where pairs are all or nothing", () => {
    // With bounds this close, the ordinary ratio decides nothing in so few pairs. So every verdict is an early one.
    const close = { scores: [0.5, 0.5001], alpha: 0.49, beta: 0.49 };
    const source = seeded("routs");
    const stops = (score, hypotheses) => {
      const counts = [0, 0, 0, 0, 0];
      return range(40).some(() => {
        for (const _ of range(4)) counts[source.fraction() < score ? 4 : 0]++;
        return sequentialTest(counts, hypotheses).verdict !== "undecided";
      });
    };
    expect(range(1000).filter(() => stops(0.5, close)).length).toBeLessThanOrEqual(4);
    expect(range(100).filter(() => stops(0.8, close)).length).toBe(100);
  });

  test("stays finite when every pair is alike", () => {
    expect(sequentialTest([0, 0, 0, 0, 200], { scores, alpha: 0.05, beta: 0.05 })).toEqual({
      verdict: "stronger",
      llr: expect.closeTo(200 * Math.log(scores[1] / 0.5), 2),
    });
    expect(sequentialTest([0, 0, 200, 0, 0], { scores, alpha: 0.05, beta: 0.05 }).verdict).toBe("not-stronger");
  });
});
