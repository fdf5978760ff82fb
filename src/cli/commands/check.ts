import { titleOf } from "../../games/game.js";
import { type CheckOptions, checkEntrant } from "../../node/commands/check.js";
import { counted } from "../../text/numbers.js";
import { type Flags, printReports } from "../output.js";
import { wrap } from "../table.js";
import { working } from "../working.js";

export async function run([strategy]: string[], flags: Flags<CheckOptions>): Promise<void> {
  const { game, result } = await working({ ...flags, strategy }, checkEntrant);
  const [{ strategy: name, positions }] = result.check;
  const found = `no fault in ${counted(positions, "position")}, and the same answers in either order`;
  printReports(result, flags, () => [wrap(`${name} passes in ${titleOf(game)}: ${found} (seed ${result.run.seed}).`)]);
}
