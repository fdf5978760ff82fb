import { join } from "node:path";
import { commandLine, gameFlags } from "../../runs/run-info.js";
import { training, WEIGHTS_FILE } from "../../runs/train.js";
import { type Flags, print } from "../output.js";
import { runFromFlags } from "../run-command.js";
import { wrap } from "../table.js";

export async function run(_: string[], flags: Flags): Promise<void> {
  const { game, result, summary } = await runFromFlags(training, flags);
  const { out = "", seconds, seed } = result.run;
  const weights = join(out, WEIGHTS_FILE);
  const sameGame = gameFlags(game, flags.game);
  print(result, flags.json, () => [
    wrap(summary),
    `${seconds.toFixed(0)} s, seed ${seed}`,
    `The weights are in ${weights}. Try them:\n  ${commandLine(["tournament", `champion@weights=${weights}`, "expectimax"], sameGame)}`,
  ]);
}
