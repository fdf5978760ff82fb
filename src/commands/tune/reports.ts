import type { CheckRow } from "../../report/game-reports.js";
import { fixed } from "../../text/numbers.js";

export type OptionRange = { name: string; low: number; high: number };
export type BestRow = { option: string; start: number; value: number };
export type StepRow = { games: number; option: string; value: number };
/** `check` has a row for the start, then one for what the search found. */
export type TuneReports = { best: BestRow[]; check: CheckRow[]; steps: StepRow[] };

/** What the page calls the two rows of the check. */
export const TUNE_ENDS = ["start", "result"];

/** The row of the check to go on with: the start, unless what was found did better. */
export function chosenRow([start, found]: readonly CheckRow[]): CheckRow {
  return found.score > start.score ? found : start;
}

export function tuneSentence([start, found]: readonly CheckRow[]): string {
  if (found.strategy === start.strategy) return "The search ended where it started, and found nothing better.";
  const margin = Math.hypot(start.scoreHigh - start.score, found.score - found.scoreLow);
  const scores = `On fresh dice ${found.strategy} scored ${fixed(found.score, 4)}, where the start scored ${fixed(start.score, 4)}.`;
  if (found.score - start.score > margin) return `The search found something better than the start. ${scores}`;
  return `The search found nothing better than the start${found.score > start.score ? ", as far as its check can tell" : ""}. ${scores}`;
}
