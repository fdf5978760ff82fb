import { describe, expect, test } from "vitest";
import { scoreInterval, studentT, wilson } from "../../src/stats/intervals.js";
import { skewedInterval } from "../../src/stats/ratio.js";
import { expectShare, pairs } from "../support/pairs.js";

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

test("Student's t, and the interval of a count of rare events, are the tabulated ones", () => {
  expect([1, 3, 11, 100].map((freedom) => studentT(freedom))).toEqual(
    [12.706, 3.182, 2.201, 1.984].map((t) => expect.closeTo(t, 1.9)),
  );
  // Garwood's exact interval for 10 events.
  expect(skewedInterval(10, 1 / 10, 1e9)).toEqual({
    value: 10,
    low: expect.closeTo(4.795, 1.5),
    high: expect.closeTo(18.39, 1.5),
  });
});
