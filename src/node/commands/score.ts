import { parseRolls, type RankedHand, type ScoredRoll, scoreRolls } from "../../games/score-rolls.js";
import { gameIn, type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";

export async function scoreDice(
  dice: readonly string[],
  options: ReportOptions & { throws?: string },
): Promise<Reported<{ rolls: ScoredRoll[] | RankedHand[] }>> {
  const game = await gameIn(options);
  const rolls = scoreRolls(game, parseRolls(dice, game), options.throws);
  if (game.countsThrows && options.throws === undefined)
    options.onNote?.(`${game.name} counts throws, and these are the scores after all ${game.rules.rolls}.`);
  return reportOnce(options, { game, args: ["score", ...dice], names: ["rolls"], compute: () => ({ rolls }) });
}
