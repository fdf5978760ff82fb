import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { madeUpCard } from "../../bench/general/made-up-cards.js";
import { GeneralLearner, generalSelfPlay } from "../../bench/general/training.js";
import { range, sum } from "../../src/base/lists.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { decodeChecksummed, GENERAL_FORMAT } from "../../src/equity/holes/weights.js";
import { ROOT } from "../support/caddie.js";

const SEED = "small";
/** The numbers of some made-up cards that have few holes, and so are quick to play. */
const SMALL = range(60).filter((number) => madeUpCard(new Random(seedKey(SEED, "cards"), number)).holes.length <= 5);

test("the general network learns from some cards what holds on another, the same way each time", () => {
  const { payload } = decodeChecksummed(
    GENERAL_FORMAT,
    readFileSync(join(ROOT, "strategies/general.weights")),
    "general",
  );
  const [unseen, ...seen] = SMALL.slice(0, 4).map((number) =>
    generalSelfPlay({ general: new Float32Array(payload), seed: SEED, number }),
  );
  const errorOn = ({ network }, { ends, inputs, weights, targets }) => {
    const squares = Array.from(targets, (target, sample) => {
      network.clear();
      for (let at = ends[sample - 1] ?? 0; at < ends[sample]; at++) network.add(inputs[at], weights[at]);
      return network.learn(target) ** 2;
    });
    return Math.sqrt(sum(squares) / squares.length);
  };
  const trained = (batches) => {
    const learner = new GeneralLearner(SEED);
    learner.add(seen);
    const learning = learner.learn(4, 100);
    for (const _ of range(batches)) learning.next();
    return learner;
  };
  expect(errorOn(trained(150), unseen)).toBeLessThan(errorOn(trained(0), unseen) / 2);
  expect(trained(3).network.parameters).toEqual(trained(3).network.parameters);
});
