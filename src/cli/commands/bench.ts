import { getGame } from "../../games/game.js";
import { InputError } from "../../input/errors.js";
import { formatCount } from "../../input/numbers.js";
import { runSuite } from "../../node/bench/suite.js";
import { loadGame } from "../../node/load-game.js";
import { percent } from "../../report/rows.js";
import { type CommonFlags, report } from "../output.js";
import { table } from "../table.js";
import { working } from "../working.js";

export async function run(_: string[], flags: CommonFlags): Promise<void> {
  const game = await loadGame(flags.game, flags.rule);
  if (game !== getGame("golf")) {
    throw new InputError(
      "bench times a fixed suite, so that its figures can be compared. Leave out --game and --rule.",
    );
  }
  await report(flags, {
    game,
    args: ["bench"],
    names: ["bench"],
    workers: 1,
    compute: async () => ({ bench: await working(flags, runSuite) }),
    view: ({ bench }) => [
      table(bench, [
        { head: "name", text: true, cell: (row) => row.name },
        { head: "per second", cell: (row) => formatCount(row.opsPerSecond) },
        { head: "margin", cell: (row) => `±${percent(row.margin)}` },
      ]),
    ],
  });
}
