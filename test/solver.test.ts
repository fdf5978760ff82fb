import { describe, expect, test } from "vitest";
import { Generator, seedKey } from "../src/dice/generator.js";
import { keepsOf } from "../src/dice/keeps.js";
import { searchEndgame } from "../src/equity/endgame.js";
import { readDecision } from "../src/games/position-data.js";
import { getGame, hold, odds, pack, par, unpack } from "../src/index.js";
import { range } from "../src/input/numbers.js";
import { expectEach, playingSolver } from "../src/solver/lane-solver.js";
import { solveTurn } from "../src/solver/turn.js";
import { reference } from "./support/caddie.js";
import { cardOf, shortened, solved } from "./support/engine.js";
import { bruteForceTurn } from "./support/naive.js";

const source = new Generator(seedKey("solver"));
const bestEnding = (game, worth, open) => (roll) =>
  Math.max(
    ...game.holes.map((_, hole) => (open & (1 << hole) ? worth[game.endingAt(hole, roll)] : Number.NEGATIVE_INFINITY)),
  );

describe("the turn solver", () => {
  test.each([
    [5, 3],
    [5, 4],
    [6, 3],
  ])("agrees with brute force for %i dice and %i throws", (dice, rolls) => {
    const worths = new Map(keepsOf(dice).rolls.map((roll) => [roll, source.fraction() ** 8]));
    const turn = solveTurn(dice, rolls, (roll) => worths.get(roll));
    const brute = bruteForceTurn(dice, (faces) => worths.get(pack(faces)));
    expect(turn.mean).toBeCloseTo(brute([], rolls), 11);
    for (const keep of keepsOf(dice).all)
      expect(turn.worth(keep, rolls - 1)).toBeCloseTo(brute(unpack(keep), rolls - 1), 11);
  });

  test("breaks ties toward the most dice, then the higher faces", () => {
    expect(unpack(solveTurn(5, 3, () => 0.1).bestKeep(pack([1, 2, 3, 4, 6]), 2))).toEqual([1, 2, 3, 4, 6]);
    expect(odds({ game: "yahtzee", hole: "yahtzee", dice: "22553" }).odds[0].keep).toBe("55");
  });

  const games = [1, 2, 3, 6].flatMap((rolls) => ["golf", "yahtzee"].map((id) => [id, rolls]));
  test.each(games)("the SIMD kernel agrees with its plain twin: %s, %i throws", (id, rolls) => {
    const game = getGame(id, { rolls });
    const solver = playingSolver(game);
    // Coarse worths make ties common, and the sizes are ones that single precision could not hold as they are.
    const lanes = range(solver.lanes).map((lane) => {
      const steps = Float64Array.from(game.endings, () => Math.floor(source.fraction() * 4));
      const open = (source.next() & game.allHoles) | (1 << lane);
      expect(
        solver.load(
          lane,
          steps.map((step) => [step, 1e12 + step, step * 1e200, step * 1e-200][lane % 4]),
          open,
        ),
      ).toBe(true);
      return { steps, open, twin: solveTurn(game.dice, rolls, bestEnding(game, steps, open)) };
    });
    solver.solveKeeps();
    let choices = 0;
    let differ = 0;
    for (const [lane, { twin }] of lanes.entries()) {
      for (const [roll, left] of keepsOf(game.dice).rolls.flatMap((roll) =>
        range(rolls - 1).map((n) => [roll, n + 1]),
      )) {
        const [keep, best] = [solver.bestKeep(lane, roll, left), twin.bestKeep(roll, left)];
        choices++;
        if (keep === best) continue;
        differ++;
        expect(twin.worth(best, left) - twin.worth(keep, left)).toBeLessThan(1e-5);
      }
    }
    expect(differ).toBeLessThanOrEqual(choices / 500);
    const means = expectEach(game, lanes.length, (lane, worth) => {
      worth.set(
        lanes[lane].steps.map((step, ending) => (lanes[lane].open & (1 << game.endings[ending].hole) ? step : 0)),
      );
    });
    for (const [lane, { twin }] of lanes.entries()) expect(means[lane]).toBeCloseTo(twin.mean, 12);
  });
});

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

/** Plays out every ending of every turn with the plain solver and the arena's own match, remembering nothing clever. */
function searchPlainly(match, memo = new Map()) {
  if (match.over) return match.results()[match.players === 1 ? 0 : match.seat];
  const key = JSON.stringify(match.sides.map(({ scores, extra }) => [scores, extra]));
  if (memo.has(key)) return memo.get(key);
  const known = new Map();
  const worth = (roll, hole) => {
    const ending = match.game.endingAt(hole, roll);
    if (!known.has(ending)) {
      const copy = (object, more) => Object.assign(Object.create(Object.getPrototypeOf(object)), object, more);
      const next = copy(match, { sides: match.sides.map((side) => copy(side, { scores: [...side.scores] })) });
      next.endTurn(roll, hole);
      known.set(ending, match.players === 1 ? searchPlainly(next, memo) : 1 - searchPlainly(next, memo));
    }
    return known.get(ending);
  };
  const holes = (roll) => range(match.game.holes.length).filter((hole) => match.mover.legalFor(roll) & (1 << hole));
  const { mean } = solveTurn(match.game.dice, match.game.rules.rolls, (roll) =>
    Math.max(...holes(roll).map((hole) => worth(roll, hole))),
  );
  return memo.set(key, mean).get(key);
}

describe("whole games", () => {
  test.each([
    ["golf", {}, 322.3189515],
    ["yahtzee", { joker: "forced" }, 254.5877287],
    ["yahtzee", { joker: "free" }, 254.5896095],
    ["yahtzee", { joker: "none" }, 253.9702412],
    ["yatzy", {}, 248.4399894],
    ["yacht", {}, 166.9550677],
  ])("the best mean total of %s %j is %f", (id, rules, total) => {
    expect(Math.abs(solved(getGame(id, rules)).expectedTotal - total)).toBeLessThan(1e-6);
  });

  test.each([
    ["yahtzee", {}],
    ["golf", { order: "course", winner: "total" }],
  ])("a short %s card agrees with a plain search", (id, rules) => {
    const card = shortened(getGame(id, rules));
    const { match } = readDecision(card, { players: 1, dice: "123456".slice(0, card.dice) });
    expect(solved(card).expectedTotal).toBeCloseTo(searchPlainly(match), 9);
  });

  test.each(["free", "course"])("the endgame search agrees with a plain search, in %s order", (order) => {
    const holes = [
      { id: "sixes", pattern: { face: 6 }, points: "matched" },
      { id: "run", pattern: { run: 4 }, points: 30 },
      { id: "triple", pattern: { groups: [3] }, points: 10 },
    ];
    const card = cardOf({ dice: 5, winner: "holes", order, holes });
    for (const fields of [{}, { opponent: { sixes: 12 } }, { me: { sixes: 6 }, opponent: { sixes: 12, run: 0 } }]) {
      const { match } = readDecision(card, { ...fields, dice: "12345" });
      const worth = new Float64Array(card.endings.length);
      Array.from(searchEndgame(match, worth));
      expect(solveTurn(5, 3, bestEnding(card, worth, match.mover.open)).mean).toBeCloseTo(searchPlainly(match), 11);
    }
  });
});
