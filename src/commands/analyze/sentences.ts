// An analysis in words.

import { formatLoss } from "../../coach/tips/text.js";
import { type Game, objectiveOf } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import { fixed, signed } from "../../text/numbers.js";
import type { AnalysisReports, GradeRow } from "./reports.js";

type AnalysisTable = { game: Game; seats: number };

export const formatScore = ({ inPoints }: Objective, score: number): string => fixed(score, inPoints ? 1 : 3);

function changeSentence({ game, seats }: AnalysisTable, row: GradeRow): string {
  const { strategy, change = 0, changeLow = 0, changeHigh = 0 } = row;
  const objective = objectiveOf(game, seats);
  const verdict = changeLow > 0 ? "is better than" : changeHigh < 0 ? "is worse than" : "is not clearly apart from";
  const show = (figure: number): string =>
    seats > 1 ? formatScore(objective, figure + 1 / seats) : signed(figure, objective.inPoints ? 1 : 3);
  const range = `${show(change)} (${show(changeLow)} to ${show(changeHigh)})`;
  const measure =
    seats > 1
      ? `it scores ${range} against it, where ${show(0)} is even`
      : `its ${objective.equityName} changes by ${range}`;
  return `${strategy} ${verdict} the baseline: ${measure}.`;
}

/** What the change did, and what the grade means. `reference` is who the scores are against. */
export function analysisSummary(
  table: AnalysisTable,
  { grades, changes }: AnalysisReports,
  reference?: string,
): string {
  const objective = objectiveOf(table.game, table.seats);
  const [{ strategy, loss, lossHigh, exact, decisions, score }, next] = grades;
  const unit = objective.inPoints ? "points a game" : `of ${objective.forChips ? "the pot" : "a win"} in each game`;
  const amount = `${formatLoss(objective, loss)} ${unit}, ${exact ? "against perfect play" : "in the champion's opinion"}`;
  const apart = next?.loss === null || (Number(lossHigh) < next?.loss && Number(loss) < Number(next.lossLow));
  const place = apart ? "is graded best" : `is not clearly apart from ${next?.strategy}`;
  const result = `scores ${formatScore(objective, score)} ${reference === undefined ? "alone" : `against ${reference}`}`;
  const grade = `${next ? `${strategy} ${place}. It` : strategy} ${result}. Its choices give up ${amount}.`;
  return [...(changes ? grades.map((row) => changeSentence(table, row)) : []), ...(decisions > 0 ? [grade] : [])].join(
    " ",
  );
}

/** What a strategy's tips gain together, in play on fresh dice. */
export function proofSentence({ game, seats }: AnalysisTable, grade: GradeRow, tips: number): string {
  const objective = objectiveOf(game, seats);
  const without = seats > 1 ? 1 / seats : grade.score;
  const [score, low, high, plain] = [grade.scoreWithTips, grade.scoreWithTipsLow, grade.scoreWithTipsHigh, without].map(
    (figure) => formatScore(objective, figure),
  );
  const versus = seats > 1 ? `against itself without, where ${plain} is even` : `in place of ${plain}`;
  const doubt = grade.scoreWithTipsLow > without ? "" : " It takes more games than these to be sure of that gain.";
  const which = tips > 1 ? `its ${tips} tips` : "its one tip";
  return `With ${which}, ${grade.strategy} scores ${score} (${low} to ${high}) ${versus}, and its loss is ${formatLoss(objective, grade.lossWithTips)}.${doubt}`;
}
