import { join } from "node:path";
import { printable } from "../../base/errors.js";
import { gameOf } from "../../games/game.js";
import { commandLine, gameFlags } from "../../runs/run-info.js";
import { training, WEIGHTS_FILE } from "../../runs/train.js";
import { type CommonFlags, print } from "../output.js";
import { runFromFlags } from "../run-command.js";
import { wrap } from "../table.js";

export async function run(_: string[], flags: CommonFlags): Promise<void> {
  const { request, result, summary } = await runFromFlags(training, flags);
  const { out = "", seconds, seed } = result.run;
  const weights = join(out, WEIGHTS_FILE);
  const sameGame = gameFlags(gameOf(request.game), flags.game);
  print(result, flags.json, () => [
    wrap(printable(summary)),
    `${seconds.toFixed(0)} s, seed ${seed}`,
    `The weights are in ${weights}. Try them:\n  ${commandLine(["tournament", `champion@weights=${weights}`, "expectimax"], sameGame)}`,
  ]);
}
