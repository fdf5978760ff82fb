import { describe, expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { eloDifference, fitElo, scoreOfElo } from "../../src/stats/elo.js";
import { scoreInterval } from "../../src/stats/intervals.js";
import { expectShare, pairs } from "../support/pairs.js";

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

  // Each field is given by its true ratings. The first are for scores of 0.5, 0.9, 0.99 and 0.999.
  const FIELDS = [
    [0, 0],
    [382, 0],
    [798, 0],
    [1200, 0],
    [0, 0, 0],
    [800, 400, 0],
    [1200, 20, 0],
    [1200, 1150, 300, 0],
  ];
  test.each(FIELDS.flatMap((field) => [100, 1000, 10_000].map((games) => [field, games])))(
    "in the field %j, intervals from %i games cover the truth and are no wider than need be",
    (field, games) => {
      const trials = 300;
      const seen = range(trials).flatMap(() => {
        const ratings = fitElo(
          field.length,
          range(field.length).flatMap((a) =>
            range(a).map((b) => ({ a, b, pairs: pairs(scoreOfElo(field[a] - field[b]), games / 2) })),
          ),
        );
        // Ratings are about the mean of those that have one.
        const rated = field.filter((_, i) => ratings[i].elo !== null);
        const centre = rated.length > 0 ? sum(rated) / rated.length : sum(field) / field.length;
        return ratings.map((rating, i) => ({
          ...rating,
          truth: field[i] - centre,
          i,
          whole: rated.length === field.length,
        }));
      });
      const covered = seen.filter(
        ({ eloLow, eloHigh, truth }) => (eloLow ?? -1e9) <= truth && truth <= (eloHigh ?? 1e9),
      );
      expect(covered.length / seen.length).toBeGreaterThan(0.95 - 2.5 * Math.sqrt((0.95 * 0.05) / trials));
      // What is needed can be measured only where nearly every trial gives ratings.
      const top = seen.filter(({ i, whole }) => i === 0 && whole);
      if (top.length < 0.99 * trials) return;
      const quantile = (values, share) => values.sort((a, b) => a - b)[Math.floor(share * values.length)];
      const needed = quantile(
        top.map(({ elo, truth }) => Math.abs(elo - truth)),
        0.95,
      );
      expect(
        quantile(
          top.map(({ eloLow, eloHigh }) => ((eloHigh ?? 1e9) - eloLow) / 2),
          0.5,
        ),
      ).toBeLessThan(1.5 * needed);
    },
  );

  test("between two, the interval is the score's", () => {
    const pairs = [100, 99.75, 99.5625];
    const [{ elo, eloLow }] = fitElo(2, [{ a: 0, b: 1, pairs }]);
    expect([elo, scoreOfElo(2 * eloLow)]).toEqual([
      expect.closeTo(520.2, 1),
      expect.closeTo(scoreInterval([pairs]).low, 12),
    ]);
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
