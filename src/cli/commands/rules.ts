import { InputError } from "../../base/errors.js";
import { describePlay } from "../../games/describe.js";
import { titleOf } from "../../games/game.js";
import { describeGame, exportCard } from "../../node/commands/rules.js";
import { formatCount } from "../../text/numbers.js";
import { type Flags, optionsIn, printReports, say } from "../output.js";
import { paint } from "../paint.js";
import { table, textColumn, wrap } from "../table.js";

export async function run(_: string[], flags: Flags & { export?: boolean }): Promise<void> {
  if (flags.export && flags.out !== undefined)
    throw new InputError("--export prints the card. To save it: caddie rules --export > my-card.json");
  if (flags.export) return say((await exportCard(flags)).trimEnd());
  const { game, result } = await describeGame(optionsIn(flags));
  const { hands, holes, houseRules } = result;
  printReports(result, flags, () => [
    paint.bold(titleOf(game)),
    describePlay(game)
      .map((line) => wrap(line))
      .join("\n"),
    hands &&
      table(hands, [
        textColumn("hand"),
        textColumn("example", "the best"),
        { head: "throws in 7,776", cell: (row) => formatCount(row.ways) },
      ]),
    holes &&
      table(holes, [
        { head: "#", cell: (row) => String(row.number) },
        textColumn("hole"),
        textColumn("pattern"),
        textColumn("score"),
      ]),
    table(houseRules, [
      { head: "--rule", text: true, cell: (row) => `${row.rule}=${row.value}` },
      textColumn("values"),
      textColumn("meaning"),
    ]),
  ]);
}
