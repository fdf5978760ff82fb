import { titleOf } from "../../games/game.js";
import { type CheckOptions, checkEntrant } from "../../node/commands/check.js";
import { counted } from "../../text/numbers.js";
import { type Flags, printReports } from "../output.js";
import { wrap } from "../table.js";
import { working } from "../working.js";

export async function run([strategy]: string[], flags: Flags<CheckOptions>): Promise<void> {
  const { game, result } = await working({ ...flags, strategy }, checkEntrant);
  const [{ positions }] = result.check;
  const names = result.check.map((row) => row.strategy);
  const who = names.length === 1 ? `${names[0]} passes` : `All of ${names.join(", ")} pass`;
  const found = `no fault in ${counted(positions, "position")}, and the same answers in either order`;
  printReports(result, flags, () => [wrap(`${who} in ${titleOf(game)}: ${found} (seed ${result.run.seed}).`)]);
}
