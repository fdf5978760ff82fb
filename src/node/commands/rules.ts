import { InputError } from "../../base/errors.js";
import { describeGoals, describeHouseRules, type RuleDescription } from "../../games/describe.js";
import { requireCard } from "../../games/game.js";
import { formatCard } from "../../games/scorecard/card-export.js";
import { gameIn, type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";

type RuleReports = ReturnType<typeof describeGoals> & { houseRules: RuleDescription[] };

export async function describeGame(options: ReportOptions): Promise<Reported<RuleReports>> {
  const game = await gameIn(options);
  const reports = { ...describeGoals(game), houseRules: describeHouseRules(game) };
  return reportOnce(options, { game, args: ["rules"], names: Object.keys(reports), compute: () => reports });
}

/** The text of a game's scorecard file. */
export async function exportCard(options: ReportOptions): Promise<string> {
  const card = requireCard(await gameIn(options), " to export. Choose golf, yahtzee, yatzy or yacht.");
  if (card.rules.target !== undefined)
    throw new InputError(
      "A scorecard file holds no target. Export the card without it, and give the rule when you play.",
    );
  return formatCard(card.definition);
}
