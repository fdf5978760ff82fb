import { expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { Region } from "../../src/stats/tuner.js";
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
      for (const point of new Region(3, samples, 0.025).draw(20, random))
        samples.push({ point, score: height(point) + 0.05 * (random() + random() + random() - 1.5) });
    }
    return height(peak) - height(new Region(3, samples, 0.025).best(random));
  });
  expect(Math.max(...losses)).toBeLessThan(0.01);
});
