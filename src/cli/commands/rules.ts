import { InputError } from "../../base/errors.js";
import { describeHoles, describeHouseRules, describePlay, describeRanks } from "../../games/describe.js";
import { type Game, titleOf } from "../../games/game.js";
import { formatCard } from "../../games/scorecard/card-export.js";
import { loadGame } from "../../node/store/load-game.js";
import { formatCount } from "../../text/numbers.js";
import { type CommonFlags, report, say } from "../output.js";
import { paint, table, wrap } from "../table.js";

function exportCard(game: Game, { out }: CommonFlags): void {
  if (game.kind === "poker")
    throw new InputError("Poker dice has no scorecard to export. Choose golf, yahtzee, yatzy or yacht.");
  if (out !== undefined)
    throw new InputError("--export prints the card. To save it: caddie rules --export > my-card.json");
  say(formatCard(game.definition).trimEnd());
}

function cardTable(game: Game): string {
  if (game.kind === "poker") {
    return table(describeRanks(game), [
      { head: "hand", text: true, cell: (row) => row.hand },
      { head: "the best", text: true, cell: (row) => row.example },
      { head: "throws in 7,776", cell: (row) => formatCount(row.ways) },
    ]);
  }
  return table(describeHoles(game), [
    { head: "#", cell: (row) => String(row.number) },
    { head: "hole", text: true, cell: (row) => row.hole },
    { head: "pattern", text: true, cell: (row) => row.pattern },
    { head: "score", text: true, cell: (row) => row.score },
  ]);
}

export async function run(_: string[], flags: CommonFlags & { export?: boolean }): Promise<void> {
  const game = await loadGame(flags.game, flags.rule);
  if (flags.export) return exportCard(game, flags);
  const houseRules = describeHouseRules(game);
  const reports =
    game.kind === "poker" ? { hands: describeRanks(game), houseRules } : { holes: describeHoles(game), houseRules };
  await report(flags, {
    game,
    args: ["rules"],
    names: Object.keys(reports),
    compute: () => reports,
    view: () => [
      paint.bold(titleOf(game)),
      describePlay(game).map(wrap).join("\n"),
      cardTable(game),
      table(houseRules, [
        { head: "--rule", text: true, cell: (row) => `${row.rule}=${row.value}` },
        { head: "values", text: true, cell: (row) => row.values },
        { head: "meaning", text: true, cell: (row) => row.meaning },
      ]),
    ],
  });
}
