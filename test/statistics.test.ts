import { describe, expect, test } from "vitest";
import { eloDifference, fitElo, scoreOfElo } from "../src/arena/elo.js";
import { scoreInterval, wilson } from "../src/arena/intervals.js";
import { sequentialTest } from "../src/arena/sequential-test.js";
import { observe } from "../src/arena/tally.js";
import { Generator, seedKey } from "../src/dice/generator.js";
import { range } from "../src/input/numbers.js";

const source = new Generator(seedKey("statistics"));

/** A pair's outcome, 0 to 4. Games are sometimes drawn, and a third of pairs share their luck, as real ones do. */
function pair(score) {
  const drawn = 0.2 * Math.min(score, 1 - score);
  const game = (luck) => (luck < score - drawn / 2 ? 2 : luck < score + drawn / 2 ? 1 : 0);
  const luck = source.fraction();
  return game(luck) + game(source.fraction() < 1 / 3 ? 1 - luck : source.fraction());
}

function pairs(score, count) {
  const moments = [0, 0, 0];
  for (let i = 0; i < count; i++) observe(moments, pair(score) / 4);
  return moments;
}

function expectShare(trials, share, happens, slack = 0.005) {
  const seen = range(trials).filter(happens).length / trials;
  expect(Math.abs(seen - share)).toBeLessThan(3.5 * Math.sqrt((share * (1 - share)) / trials) + slack);
}

describe("intervals", () => {
  test("Wilson's matches a published example", () => {
    // Newcombe (1998): 81 of 263.
    expect(wilson(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  });

  test.each([[[0.5]], [[0.9]], [[0.2, 0.55, 0.9]]])(
    "cover the true score about 95%% of the time against %j",
    (scores) => {
      const truth = scores.reduce((a, b) => a + b) / scores.length;
      expectShare(2000, 0.95, () => {
        const { low, high } = scoreInterval(scores.map((score) => pairs(score, 1000)));
        return low <= truth && truth <= high;
      });
    },
  );

  test("results that are all alike give no false certainty", () => {
    expect(scoreInterval([[50, 50, 50]])).toEqual({ value: 1, low: expect.closeTo(0.91, 1), high: 1 });
    expect(scoreInterval([[50, 25, 12.5]])).toEqual({
      value: 0.5,
      low: expect.closeTo(0.464, 2),
      high: expect.closeTo(0.536, 2),
    });
  });
});

describe("Elo", () => {
  test("880 wins, 759 losses and 1,863 draws are +12.0", () => {
    const games = [3502, 880 + 1863 / 2, 880 + 1863 / 4];
    expect(eloDifference(games).elo).toBeCloseTo(12.0, 1);
    expect(fitElo(2, [{ a: 0, b: 1, pairs: games }]).map(({ elo }) => elo)).toEqual([
      expect.closeTo(6, 1),
      expect.closeTo(-6, 1),
    ]);
  });

  test("the fit covers each true rating about 95% of the time", () => {
    const truth = [-150, -20, 50, 120];
    const meet = () =>
      range(4).flatMap((a) => range(a).map((b) => ({ a, b, pairs: pairs(scoreOfElo(truth[a] - truth[b]), 600) })));
    expectShare(1200, 0.95, (trial) => {
      const { eloLow, eloHigh } = fitElo(4, meet())[trial % 4];
      return eloLow <= truth[trial % 4] && truth[trial % 4] <= eloHigh;
    });
  });

  test("a perfect score has one bound and no rating, and the rest still average 0", () => {
    const perfect = [100, 100, 100];
    const [top, a, b] = fitElo(3, [
      { a: 0, b: 1, pairs: perfect },
      { a: 0, b: 2, pairs: perfect },
      { a: 1, b: 2, pairs: [100, 75, 62.5] },
    ]);
    expect(top).toMatchObject({ elo: null, eloHigh: null });
    expect(top.eloLow).toBeGreaterThan(a.elo);
    expect([a.elo, b.elo]).toEqual([expect.closeTo(95.4, 1), expect.closeTo(-95.4, 1)]);
  });
});

describe("the sequential test", () => {
  const scores = [0, 10].map(scoreOfElo);
  function verdict(score) {
    const counts = [0, 0, 0, 0, 0];
    for (;;) {
      for (let i = 0; i < 64; i++) counts[pair(score)]++;
      const result = sequentialTest(counts, scores).verdict;
      if (result !== "undecided") return result;
    }
  }

  test("errs about 5% of the time at each bound", () => {
    // Testing once a chunk overshoots the bounds, which makes errors a little rarer.
    expectShare(1500, 0.05, () => verdict(scores[0]) === "stronger", 0.008);
    expectShare(1500, 0.05, () => verdict(scores[1]) === "not-stronger", 0.008);
  });

  test("stays finite when every pair is alike", () => {
    expect(sequentialTest([0, 0, 0, 0, 200], scores)).toEqual({
      verdict: "stronger",
      llr: expect.closeTo(200 * Math.log(scores[1] / 0.5), 2),
    });
    expect(sequentialTest([0, 0, 200, 0, 0], scores).verdict).toBe("not-stronger");
  });
});
