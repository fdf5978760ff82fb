import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { getGame } from "../../src/games/game.js";
import { CardBoard } from "../../src/games/scorecard/board.js";
import { CardEstimate } from "../../src/solver/estimate/card-estimate.js";
import { fitEstimate } from "../../src/solver/estimate/fit.js";
import { Folder, ROOT } from "../support/caddie.js";
import { cardOf, example, STEPS, solved, testCard } from "../support/engine.js";
import { LONG } from "../support/quick.js";

const upper = range(6).map((at) => ({ id: `u${at + 1}`, times: 3, pattern: { face: at + 1 }, points: "matched" }));
const LOPSIDED = cardOf({
  version: 3,
  dice: 3,
  winner: "total",
  holes: [
    ...upper,
    { id: "trip", pattern: { groups: [3] }, points: 30 },
    ...range(5).map((at) => ({ id: `s${at}`, pattern: `sum == ${at + 7}`, points: 10 })),
  ],
  upperBonus: { holes: upper.map(({ id }) => id), threshold: 110, points: 100 },
});

test("with a bonus of 5,000, the total that is shown is what its play makes", async () => {
  const folder = new Folder();
  const game = `--game ${ROOT}test/cards/huge-bonus-large.json --players 1`;
  const [{ equity }] = (await folder.json(`advise ${game}`)).outlook;
  const [made] = (await folder.json(`tournament champion ${game} --games 4000 --seed 1 --adjust-luck`)).totals;
  // Play that ignores the bonus makes about 300.
  expect(made.adjustedLow).toBeGreaterThan(340);
  expect(Math.abs(equity - made.adjusted)).toBeLessThan(0.015 * equity + (made.adjustedHigh - made.adjusted));
});

test("Maxi Yatzy, where best play makes 394.56, is played within 1% of that, and is marked as an estimate", async () => {
  const folder = new Folder();
  const game = `--game ${ROOT}examples/maxi-yatzy.json`;
  const [{ exact, expectedTotal, expectedTotalLow, expectedTotalHigh }] = (
    await folder.json(`solve ${game} --workers 1`)
  ).solution;
  expect([exact, expectedTotalLow > 0.99 * 394.56, expectedTotalHigh < 394.56]).toEqual([false, true, true]);

  const advice = await folder.ok(`advise ${game} --players 1 --json`);
  const [outlook] = JSON.parse(advice.stdout).outlook;
  expect(advice.stderr).toMatch(/^Maxi Yatzy \(no saved throws\) is too large to solve.*fitted estimate.\n$/);
  expect([outlook.exact, Math.abs(outlook.equity / expectedTotal - 1) < 0.015]).toEqual([false, true]);

  // Played by the arena, on other dice.
  const { totals } = await folder.json(`tournament champion ${game} --players 1 --games 100 --seed 1 --adjust-luck`);
  for (const { adjusted, adjustedHigh } of totals)
    expect(Math.abs(adjusted - expectedTotal)).toBeLessThan(
      2 * (adjustedHigh - adjusted + expectedTotalHigh - expectedTotal),
    );
});

test.runIf(LONG).each([
  ["Yahtzee", () => getGame("yahtzee")],
  ["Yatzy", () => getGame("yatzy")],
  ["Golf Poker", () => getGame("golf", { winner: "total" })],
  ["Generala", () => example("generala")],
  ["Balut", () => example("balut")],
  ["a stepped bonus", () => STEPS],
  ["a bonus of 200", () => testCard("steep-bonus")],
  ["a bonus of 5,000", () => testCard("huge-bonus")],
  ["18 upper holes and a large bonus", () => LOPSIDED],
])(
  "with %s, which can be solved, an estimate plays nearly as well as the best, and knows how well",
  async (name, make) => {
    const card = make();
    const estimate = new CardEstimate(card, await fitEstimate(card, {}));
    const [best, { value, low }] = [solved(card).expectedTotal, estimate.measured];
    const says = estimate.toCome(new CardBoard(card, 1).mover);
    console.log(
      `${name}: best ${best.toFixed(2)}, plays ${value.toFixed(2)} ± ${(value - low).toFixed(2)}, says ${says.toFixed(2)}`,
    );
    expect(low).toBeGreaterThan(0.99 * best);
    expect(value - 2 * (value - low)).toBeLessThan(best + 1e-6);
    expect(Math.abs(says / value - 1)).toBeLessThan(0.015);
  },
);
