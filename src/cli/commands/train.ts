import { join } from "node:path";
import { formatCount } from "../../input/numbers.js";
import { commandLine } from "../../runner/run-info.js";
import { type TrainOptions, train, WEIGHTS_FILE } from "../../runner/train.js";
import { type CommonFlags, print } from "../output.js";
import { working } from "../working.js";

export async function run(_: string[], flags: CommonFlags & TrainOptions): Promise<void> {
  const result = await working(flags, (work) => train({ ...flags, ...work }));
  const { out = "", seconds, seed, command } = result.run;
  const [{ games, error }] = result.training.slice(-1);
  const weights = join(out, WEIGHTS_FILE);
  const sameGame = command.replace(/^caddie train| --games \d+ --seed .*$/gs, "");
  print(result, flags.json, () => [
    `Trained on ${formatCount(games)} games in ${seconds.toFixed(0)} s (seed ${seed}). The estimates are off by about ${error.toFixed(4)}.`,
    `The weights are in ${weights}. Try them:\n  ${commandLine(["tournament", `champion@weights=${weights}`, "expectimax"], {})}${sameGame}`,
  ]);
}
