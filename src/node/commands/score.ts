import { parseRolls, type RankedHand, type ScoredRoll, scoreRolls } from "../../games/score-rolls.js";
import { gameIn, type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";

export async function scoreDice(
  dice: readonly string[],
  options: ReportOptions,
): Promise<Reported<{ rolls: ScoredRoll[] | RankedHand[] }>> {
  const game = await gameIn(options);
  const rolls = scoreRolls(game, parseRolls(dice, game));
  return reportOnce(options, { game, args: ["score", ...dice], names: ["rolls"], compute: () => ({ rolls }) });
}
