import { describe, expect, test } from "vitest";
import { odds } from "../../src/index.js";
import { hold, par } from "../../src/solver/hold.js";
import { reference } from "../support/caddie.js";
import { golf } from "../support/engine.js";

describe("odds", () => {
  const fraction = (options) => odds(options).odds.map((row) => `${row.numerator}/${row.denominator}`)[0];

  test("known answers", () => {
    expect(fraction({ game: "yahtzee", hole: "yahtzee" })).toBe("347897/7558272");
    expect(fraction({ hole: "full-house" })).toBe("1242985945/1632586752");
    expect(odds({ game: "yahtzee", hole: "threes", atLeast: 9 }).odds[0].chance).toBeCloseTo(0.35485, 6);
    const kings = { game: "poker-dice", dice: "KKAJ9", beat: "QQQ" };
    expect(odds(kings).odds).toMatchObject([{ target: "beat 9TQQQ", keep: "KK", numerator: "56", denominator: "81" }]);
    expect(fraction({ ...kings, rolls: 1 })).toBe("4/9");
    expect(fraction({ hole: "sixes", dice: "111111", keep: "11111", rolls: 1 })).toBe("1/6");
    expect(fraction({ hole: "sixes", rolls: 6 })).toBe(`${6n ** 36n - 5n ** 36n}/${6n ** 36n}`);
  });

  test("the distribution is that of the play for the best mean", () => {
    const {
      odds: [row],
      distribution,
    } = odds({ hole: "two-pairs", dice: "112356" });
    expect(distribution.reduce((mean, { score, chance }) => mean + score * chance, 0)).toBeCloseTo(row.meanScore, 10);
    expect(distribution[0].atLeast).toBeCloseTo(1, 12);
  });

  test("rules apply to a game that is passed whole", () => {
    expect(odds({ game: golf, rules: { rolls: 1 }, hole: "full-house" }).odds[0].chance).toBeCloseTo(7950 / 46656, 12);
  });

  test("each figure has the keep that gives it, and a figure of 0 has none", () => {
    expect(odds({ game: "yahtzee", hole: "sixes", dice: "44126" }).odds[0]).toMatchObject({
      keep: "12446",
      meanKeep: "6",
    });
    expect(odds({ game: "yahtzee", hole: "ones", dice: "44126", beat: 5 }).odds[0]).toMatchObject({
      chance: 0,
      keep: null,
      meanKeep: "1",
    });
  });

  test("several holes", () =>
    expect(odds({ hole: ["sixes", "1,2"] }).odds.map(({ target }) => target)).toEqual(["sixes", "ones", "twos"]));

  test("a misspelled option is refused", () => expect(() => odds({ holes: "ones" })).toThrow("Did you mean hole?"));

  test("hold and par", () => {
    expect(hold("golf", "full-straight", 1)).toBeCloseTo(1 - 0.19682907969393265, 12);
    expect(par("golf", "full-house")).toBeCloseTo(-0.10873618401129512, 12);
    expect(par("yahtzee", "chance")).toBeCloseTo(70 / 3, 12);
  });

  const text = reference("exact.json");
  test.skipIf(!text)("every reference fraction, mean, par and seat share", () => {
    const exact = JSON.parse(text);
    for (const [game, answers] of [
      ["golf", exact.golf],
      ["poker-dice", exact.poker],
    ]) {
      const rows = odds({ game }).odds;
      expect(rows.length).toBe(Object.keys(answers).length);
      for (const { target, numerator, denominator, meanScore } of rows) {
        expect(`${numerator}/${denominator}`).toBe(answers[target].makeInThree.fraction);
        if (game !== "golf") continue;
        expect(meanScore).toBeCloseTo(answers[target].bestMeanScore.value, 12);
        expect(par(game, target)).toBeCloseTo(answers[target].par, 12);
      }
    }
    for (const [players, shares] of Object.entries(exact.pokerSeatShares)) {
      expect(odds({ game: "poker-dice", players }).seats.map(({ share }) => Number(share.toFixed(7)))).toEqual(shares);
    }
  });
});
