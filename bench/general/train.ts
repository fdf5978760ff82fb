// npm run train:general [-- ROUNDS [SEED [long]]]: trains the network that serves every card, and writes
// strategies/general.weights. With `long`, it goes on from those on long turns alone, and writes strategies/long-turns.weights.

import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { range } from "../../src/base/lists.js";
import { createYielder } from "../../src/base/progress.js";
import { encodeChecksummed, GENERAL_FORMAT, parseGeneral } from "../../src/equity/holes/weights.js";
import { packageFile } from "../../src/files/package-files.js";
import { writeAtomic } from "../../src/files/write.js";
import { parseCount } from "../../src/text/numbers.js";
import { CARDS_PER_ROUND, GeneralLearner } from "./training.js";

const rounds = parseCount("The number of rounds", process.argv[2] ?? 500, 2, 1e6);
const seed = process.argv[3] ?? "general";
const long = process.argv[4] === "long";
const learner = new GeneralLearner(seed);
if (long) learner.network.parameters.set(parseGeneral(readFileSync(packageFile("strategies/general.weights"))));
const pause = createYielder({});

const filename = packageFile("dist/train-general-worker.js");
const pool = new Piscina({ filename, name: "generalSelfPlay", maxThreads: availableParallelism() });

// As in `train`, the pool plays a round while this thread learns from those before.
for (const round of range(rounds)) {
  const general = learner.network.parameters.slice();
  const numbers = range(CARDS_PER_ROUND).map((card) => round * CARDS_PER_ROUND + card);
  const playing = Promise.all(numbers.map((number) => pool.run({ general, seed, number, long })));
  let error = 0;
  for (error of learner.learn(round, rounds)) await pause();
  learner.add(await playing);
  if (round % 20 === 0)
    console.log(`round ${round}: error ${error.toFixed(4)}, ${Math.round(performance.now() / 1000)} s`);
}
await pool.destroy();
const command = `npm run train:general -- ${rounds} ${seed}${long ? " long" : ""}`;
const file = packageFile(`strategies/${long ? "long-turns" : "general"}.weights`);
writeAtomic(file, encodeChecksummed(GENERAL_FORMAT, { command }, [learner.network.parameters]));
