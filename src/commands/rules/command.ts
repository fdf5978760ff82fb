import { InputError } from "../../base/errors.js";
import { gameIn } from "../../files/load-game.js";
import { describeGoals, describeHouseRules, describePlay } from "../../games/describe.js";
import { type Game, requireCard, titleOf } from "../../games/game.js";
import { formatCard } from "../../games/scorecard/card-export.js";
import { say } from "../../terminal/output.js";
import { paint } from "../../terminal/paint.js";
import { countColumn, table, textColumn, wrap } from "../../terminal/table.js";
import { defineCommand } from "../shared/command.js";
import { REPORT_OPTIONS } from "../shared/common-options.js";
import { reportOnce } from "../shared/report-once.js";
import { toggle } from "../shared/schema.js";

function cardFileOf(game: Game): string {
  const card = requireCard(game, " to export. Choose golf, yahtzee, yatzy or yacht.");
  if (card.rules.target === undefined) return formatCard(card.definition).trimEnd();
  throw new InputError(
    "A scorecard file holds no target. Export the card without it, and give the rule when you play.",
  );
}

export default defineCommand({
  name: "rules",
  summary: "print a game's rules and scorecard",
  examples: ["rules --game poker-dice", "rules --export > my-card.json"],
  options: { export: toggle("print the card as a scorecard file to edit"), ...REPORT_OPTIONS },
  ignoresSignal: true,
  async run(call) {
    if (call.options.export && call.options.out !== undefined)
      throw new InputError("--export prints the card. To save it: caddie rules --export > my-card.json");
    const game = await gameIn(call.options);
    if (call.options.export) return void say(cardFileOf(game));
    const reports = { ...describeGoals(game), houseRules: describeHouseRules(game) };
    return reportOnce(call, { game, names: Object.keys(reports), compute: () => ({ reports }) });
  },
  print: ({ game, result: { hands, holes, houseRules } }) => [
    paint.bold(titleOf(game)),
    describePlay(game)
      .map((line) => wrap(line))
      .join("\n"),
    hands &&
      table(hands, [textColumn("hand"), textColumn("example", "the best"), countColumn("ways", "throws in 7,776")]),
    holes && table(holes, [countColumn("number", "#"), textColumn("hole"), textColumn("pattern"), textColumn("score")]),
    table(houseRules, [
      { head: "--rule", text: true, cell: (row) => `${row.rule}=${row.value}` },
      textColumn("values"),
      textColumn("meaning"),
    ]),
  ],
});
