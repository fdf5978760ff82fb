import { describe, expect, test } from "vitest";
import { range } from "../../src/input/numbers.js";
import { eloDifference, fitElo, scoreOfElo } from "../../src/stats/elo.js";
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
