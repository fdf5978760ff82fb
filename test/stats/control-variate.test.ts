import { expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { adjust, adjustedScore, emptyFolds, observeJointly } from "../../src/stats/control-variate.js";
import { scoreOfElo } from "../../src/stats/elo.js";
import { sumOfSquares } from "../../src/stats/intervals.js";
import { adjustedTest } from "../../src/stats/sequential-test.js";
import { seeded } from "../support/engine.js";
import { pair } from "../support/pairs.js";

const source = seeded("adjustment");

/**
 * A pair's outcome, 0 to 4, and its luck. Most of the result is luck; the rest is small mistakes and, now and then,
 * a blunder that the judge does not put down to the dice.
 */
function luckyPair(score, blunders = 0.02) {
  let outcome = 0;
  let luck = 0;
  for (const _ of [0, 1]) {
    const won = source.fraction() < score / (1 - blunders);
    luck += 2 * (Number(won) - score / (1 - blunders)) + 0.3 * (source.fraction() - 0.5);
    outcome += won && source.fraction() >= blunders ? 2 : 0;
  }
  return [outcome, luck];
}

function sampled(score, count, folds = emptyFolds(), outcomes = [0, 0, 0, 0, 0]) {
  for (let i = 0; i < count; i++) {
    const [outcome, luck] = luckyPair(score);
    observeJointly(folds, i, outcome, luck);
    outcomes[outcome]++;
  }
  return adjust(folds, 4);
}

test.each([0.5, 0.62, 0.97].flatMap((score) => [100, 1000].map((count) => [score, count])))(
  "at a score of %f, %i pairs give an unbiased estimate whose interval covers it",
  (score, count) => {
    const found = range(1500).map(() => adjustedScore([sampled(score, count)]));
    const errors = found.map(({ value }) => value - score);
    expect(Math.abs(sum(errors))).toBeLessThan(3.5 * Math.sqrt(sum(errors.map((error) => error * error))));
    expect(found.filter(({ low, high }) => low <= score && score <= high).length / 1500).toBeGreaterThan(0.93);
  },
);

test("luck that explains nothing costs nothing", () => {
  const folds = emptyFolds();
  for (const i of range(2000)) observeJointly(folds, i, pair(0.6), source.fraction() - 0.5);
  const { plain, adjusted } = adjust(folds, 4);
  expect(sumOfSquares(adjusted) / sumOfSquares(plain)).toBeCloseTo(1, 2);
});

test.each([
  [0.05, 0.05],
  [0.01, 0.2],
])("the sequential test on adjusted scores keeps alpha %f and beta %f", (alpha, beta) => {
  const hypotheses = { scores: [0, 5].map(scoreOfElo), alpha, beta };
  const verdict = (score) => {
    for (const [folds, outcomes] = [emptyFolds(), [0, 0, 0, 0, 0]]; ; ) {
      const { verdict } = adjustedTest(outcomes, sampled(score, 64, folds, outcomes), hypotheses);
      if (verdict !== "undecided") return verdict;
    }
  };
  for (const [rate, score, wrong] of [
    [alpha, hypotheses.scores[0], "stronger"],
    [beta, hypotheses.scores[1], "not-stronger"],
  ]) {
    const seen = range(1000).filter(() => verdict(score) === wrong).length / 1000;
    expect(seen).toBeLessThan(rate + 2.5 * Math.sqrt((rate * (1 - rate)) / 1000));
    expect(seen).toBeGreaterThan(0);
  }
});
