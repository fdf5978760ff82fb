import { range } from "../../base/lists.js";
import type { ProgressOptions } from "../../base/progress.js";
import { gameOf } from "../../games/game.js";
import { type CheckRow, checkRow } from "../../report/game-reports.js";
import type { Runner } from "../../runner/runner.js";
import { addTally } from "../../stats/tally.js";
import { fixed } from "../../text/numbers.js";

/** `strategy` is `trained` or `start`. The score has the luck taken out. */
export type WeightsRow = CheckRow & { opponent: string };

/** Pairs of games in the check: at the least, at the most, and in one task. */
const CHECK = { least: 128, most: 2048, task: 128 };

/** Measures the new weights against the start or, where there is an opponent, both of them against it. */
export async function checkWeights(
  { pool, lineup }: Runner,
  trained: Uint8Array,
  options: ProgressOptions & { seed: string; games: number },
): Promise<WeightsRow[]> {
  const { seed, games } = options;
  const [opponent] = lineup.names;
  const tasks = Math.ceil(Math.max(CHECK.least, Math.min(CHECK.most, games / 20)) / CHECK.task);
  const sides = opponent === undefined ? [trained] : [trained, undefined];
  let done = 0;
  const rows = sides.map(async (weights): Promise<WeightsRow> => {
    const parts = range(tasks).map(async (task) => {
      const tally = await pool.run("train.check", { weights, seed, firstSet: task * CHECK.task, sets: CHECK.task });
      done += 2 * CHECK.task;
      options.onProgress?.({ unit: "games of the check", done, total: 2 * CHECK.task * tasks * sides.length });
      return tally;
    });
    const tally = (await Promise.all(parts)).reduce((total, part) => addTally(total, part));
    return { ...checkRow(gameOf(lineup.game), weights ? "trained" : "start", tally), opponent: opponent ?? "start" };
  });
  const check = await Promise.all(rows);
  if (verdictOn(check) < 0) options.onNote?.("Warning: the new weights are measurably worse than the shipped ones.");
  return check;
}

/** How the new weights compare with those that training started from: −1 if measurably worse, 1 if better. */
function verdictOn([trained, start]: readonly WeightsRow[]): number {
  const margin = Math.hypot(...[trained, start].map((row) => (row ? (row.scoreHigh - row.scoreLow) / 2 : 0)));
  const gain = trained.score - (start?.score ?? 0.5);
  return Math.abs(gain) > margin ? Math.sign(gain) : 0;
}

export function checkSentence(check: readonly WeightsRow[]): string {
  const [trained, start] = check;
  const figure = ({ score, scoreLow, scoreHigh }: WeightsRow): string =>
    `${fixed(score, 4)} (${fixed(scoreLow, 4)} to ${fixed(scoreHigh, 4)})`;
  const verdict = [
    "They are measurably worse than the shipped weights: keep to those, or train on more games.",
    "They are not measurably different from the shipped weights.",
    "They are better than the shipped weights.",
  ][verdictOn(check) + 1];
  const against = start ? `${trained.opponent}, where the shipped ones score ${figure(start)}` : "the shipped ones";
  return `On fresh dice, with the luck taken out, the new weights score ${figure(trained)} against ${against}. ${verdict}`;
}
