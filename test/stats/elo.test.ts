import { describe, expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { eloDifference, fitElo, scoreOfElo, tableRatings } from "../../src/stats/elo.js";
import { scoreInterval } from "../../src/stats/intervals.js";
import { seeded } from "../support/engine.js";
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
        const meetings = range(field.length).flatMap((a) =>
          range(a).map((b) => ({ a, b, pairs: pairs(scoreOfElo(field[a] - field[b]), games / 2) })),
        );
        // Whether each entrant has taken a point from the one above it.
        const whole = meetings.every(({ a, b, pairs }) => a - b > 1 || pairs[1] > 0);
        const centre = sum(field) / field.length;
        return fitElo(field.length, meetings).map((rating, i) => ({ ...rating, truth: field[i] - centre, i, whole }));
      });
      expect(seen.flatMap(({ elo, eloLow, eloHigh }) => [elo, eloLow, eloHigh]).every(Number.isFinite)).toBe(true);
      const covered = seen.filter(({ eloLow, eloHigh, truth }) => eloLow <= truth && truth <= eloHigh);
      expect(covered.length / seen.length).toBeGreaterThan(0.95 - 2.5 * Math.sqrt((0.95 * 0.05) / trials));
      // What is needed can be measured only where the results alone nearly always place everyone.
      const top = seen.filter(({ i, whole }) => i === 0 && whole);
      if (top.length < 0.99 * trials) return;
      const quantile = (values, share) => values.sort((a, b) => a - b)[Math.floor(share * values.length)];
      const needed = quantile(
        top.map(({ elo, truth }) => Math.abs(elo - truth)),
        0.95,
      );
      expect(
        quantile(
          top.map(({ eloLow, eloHigh }) => (eloHigh - eloLow) / 2),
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

  test("a perfect score rates above one with a single draw, and moves nobody else's difference", () => {
    const ratingsWith = (first) =>
      fitElo(3, [
        { a: 0, b: 1, pairs: first },
        { a: 0, b: 2, pairs: [100, 100, 100] },
        { a: 1, b: 2, pairs: [100, 75, 62.5] },
      ]).map(({ elo }) => elo);
    const [[perfect, a, b], [drawn]] = [ratingsWith([100, 100, 100]), ratingsWith([100, 99.75, 99.5625])];
    expect([perfect > drawn, perfect + a + b]).toEqual([true, expect.closeTo(0, 6)]);
    expect(Math.abs(a - b - 400 * Math.log10(3))).toBeLessThan(1);
  });

  test("with an anchor, the intervals cover the difference from it", () => {
    const truth = [1350, 1480, 1500, 1620];
    expectShare(900, 0.95, (trial) => {
      const meetings = range(4).flatMap((a) =>
        range(a).map((b) => ({ a, b, pairs: pairs(scoreOfElo(truth[a] - truth[b]), 600) })),
      );
      const ratings = fitElo(4, meetings, { entrant: 2, elo: 1500 });
      expect(ratings[2]).toEqual({ elo: 1500, eloLow: 1500, eloHigh: 1500 });
      const at = [0, 1, 3][trial % 3];
      return ratings[at].eloLow <= truth[at] && truth[at] <= ratings[at].eloHigh;
    });
  });

  test.each([[[0, 100, 250]], [[0, 0, 0, 0]], [[0, 500, 900, 1000]]])(
    "at one table whose pots go by the strengths %j, the ratings cover those",
    (truth) => {
      const source = seeded("tables");
      const strengths = truth.map((elo) => 10 ** (elo / 400));
      const trials = range(400).flatMap((trial) => {
        const wins = truth.map(() => 0);
        for (const _ of range(300)) {
          const draw = source.fraction() * sum(strengths);
          wins[strengths.findIndex((_, at) => draw < sum(strengths.slice(0, at + 1)))]++;
        }
        const anchor = trial % 2 ? { entrant: 1, elo: truth[1] } : undefined;
        const centre = anchor ? 0 : sum(truth) / truth.length;
        const scores = wins.map((won) => scoreInterval([[300, won, won]]));
        const { eloLow, eloHigh } = tableRatings(scores, truth.length, 300, anchor)[2];
        return eloLow <= truth[2] - centre && truth[2] - centre <= eloHigh;
      });
      expect(trials.filter(Boolean).length / trials.length).toBeGreaterThan(0.925);
    },
  );
});
