import { expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { ClopModel } from "../../src/stats/clop.js";
import { PeakSearch } from "../../src/stats/peak-search.js";
import { seeded } from "../support/engine.js";

test.each([
  ["inside the cube", [0.2, 0.7, 0.4]],
  ["on its edge", [0, 1, 0.5]],
])("finds a peak %s through noise, on a surface that is no quadratic", (_, peak) => {
  const height = (point) =>
    0.2 + 0.35 * Math.exp(-sum(point.map((x, axis) => [6, 3, 1][axis] * (x - peak[axis]) ** 2)));
  const losses = range(5).map((seed) => {
    const source = seeded(`tuner ${seed}`);
    const random = () => source.fraction();
    const samples = [];
    for (const _ of range(16)) {
      for (const point of new ClopModel(3, samples, 0.025).draw(20, random))
        samples.push({ point, score: height(point) + 0.05 * (random() + random() + random() - 1.5) });
    }
    return height(peak) - height(new ClopModel(3, samples, 0.025).best(random));
  });
  expect(Math.max(...losses)).toBeLessThan(0.01);
});

test.each([
  ["nine axes", 9, 0.6, 110, 0.05],
  ["nine axes that are far too long", 9, 5, 110, 0.05],
  ["two axes that are far too long", 2, 20, 12, 0.016],
])(
  "finds a narrow peak beside the start on %s, and is not led off by a broad hill",
  (_, axes, length, points, noise) => {
    const height = (point) => {
      const distance = sum(
        point.map((x, axis) => ((2 * x - 1) * length - (0.25 * (-1) ** axis) / Math.sqrt(axes)) ** 2),
      );
      return Math.max(
        0.2 + 0.34 / (1 + 2 * distance + 4 * distance ** 2),
        0.43 - 0.05 * sum(point.map((x) => (x - 0.9) ** 2)),
      );
    };
    const found = range(5).map((seed) => {
      const source = seeded(`climb ${seed}`);
      const random = () => source.fraction();
      const measured = (value, error) => ({ value, low: value - 2 * error, high: value + 2 * error });
      const start = range(axes).fill(0.5);
      const search = new PeakSearch(start);
      for (const _ of range(16)) {
        const scores = search
          .next(points, random)
          .points.map((point) => height(point) + 2 * noise * (random() + random() + random() - 1.5));
        search.learn(
          scores.map((score) => measured(score, noise)),
          measured(height(start), 0.003),
        );
      }
      return height(search.next(points, random).best);
    });
    // The start scores 0.498, and the peak 0.54.
    expect(Math.min(...found)).toBeGreaterThan(0.525);
  },
);
