import { range } from "../../base/lists.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { Result } from "../../report/rows.js";
import { table, textColumn, wrap } from "../../terminal/table.js";
import { fixed, percent } from "../../text/numbers.js";
import type { Paragraphs } from "../shared/command.js";
import { chanceText, type SolveReports, solutionSentence } from "./reports.js";

type Landmark = { total: number; atLeast: number };

/** Round totals across the range that nearly all games fall in. */
function landmarks(distribution: readonly Landmark[]): Landmark[] {
  const [low, high] = [0.99, 0.01].map((share) => distribution.findLast(({ atLeast }) => atLeast >= share)?.total ?? 0);
  const step = [1, 2, 5, 10, 25, 50, 100, 250, 1000, 10_000].find((size) => (high - low) / size <= 10) ?? 100_000;
  return range(Math.floor(high / step) - Math.ceil(low / step) + 1).map((i) => {
    const total = (Math.ceil(low / step) + i) * step;
    return { total, atLeast: distribution.find((row) => row.total >= total)?.atLeast ?? 0 };
  });
}

export function solutionText(game: Scorecard, result: Result<SolveReports>): Paragraphs {
  const { solution, distribution, holes, targets } = result;
  return [
    `${wrap(solutionSentence(game, solution[0]))}\n${solution[0].exact ? "Solved" : "Ready"} in ${result.run.seconds.toFixed(2)} s.`,
    distribution &&
      table(landmarks(distribution), [
        { head: "total", cell: (row) => String(row.total) },
        { head: "or more", cell: (row) => percent(row.atLeast, 2) },
      ]),
    targets &&
      table(
        [...landmarks(targets.map(({ total, chance }) => ({ total, atLeast: chance }))), ...targets.slice(-1)].filter(
          ({ total }, at, all) => total !== all[at - 1]?.total,
        ),
        [
          { head: "target", cell: ({ total }) => String(total) },
          { head: "playing for it", cell: ({ total }) => chanceText(targets[total].chance) },
          { head: "playing for the mean", cell: ({ total }) => chanceText(targets[total].chanceForMean) },
        ],
      ),
    holes &&
      table(holes, [
        textColumn("hole"),
        { head: "mean score", cell: (row) => fixed(row.meanScore, 2) },
        { head: "scores 0", cell: (row) => percent(row.zeroRate, 2) },
      ]),
  ];
}
