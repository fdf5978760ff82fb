// An analysis from its first stage to its last.

import { range } from "../../base/lists.js";
import type { Grades } from "../../coach/grading.js";
import type { ListedTip, TipList } from "../../coach/tips/listing.js";
import type { Runner } from "../../runner/runner.js";
import type { Interval } from "../../stats/intervals.js";
import { changesBetween, difference } from "./changes.js";
import { type AnalysisSetup, type ProvenTips, Stages } from "./stages.js";

/** All that is found of one strategy. With a baseline, `gain` is how much better its result is than the baseline's. */
export interface Analysed extends Grades {
  strategy: string;
  score: Interval;
  proven: ProvenTips;
  listed: TipList;
  gain?: Interval;
  changes?: ListedTip[];
}

export async function analyse(runner: Runner, setup: AnalysisSetup): Promise<Analysed[]> {
  const { seats, most, reference, baseline } = setup;
  const [stages, strategies, { names }] = [new Stages(runner, setup), range(setup.strategies), runner.lineup];
  const entrants = baseline === undefined ? strategies : [...strategies, baseline];
  const found = await stages.findTips(entrants);
  const scores = await stages.scores(
    (seats > 1 ? strategies : entrants).map((entrant) => ({ entrant, against: reference })),
    stages.scoreSets,
  );
  const proven: ProvenTips[] = [];
  for (const entrant of strategies) proven.push(await stages.prove(entrant, found[entrant], scores[entrant]));
  const meetings =
    baseline === undefined || seats === 1 ? [] : strategies.map((entrant) => ({ entrant, against: baseline }));
  const met = await stages.scores(meetings, stages.scoreSets);
  // A baseline's tips come after the strategies', and each side's are measured in the other's games too.
  const [own, earlier] = [proven.map(({ tips }) => tips), found.slice(strategies.length)];
  const tips = [...own, ...earlier];
  const grades = await stages.grade(
    entrants.map((entrant, at) => ({ entrant, measured: [tips[at], ...(entrant === baseline ? own : earlier)] })),
  );
  const lists = await Promise.all(
    entrants.map((entrant, at) => {
      const [name, subject] = [names[entrant], entrant === baseline ? "The baseline" : "It now"];
      return runner.pool.run("analyze.list", { tips: tips[at], ledger: grades[at].ledgers[0], name, subject, seats });
    }),
  );
  const even = { value: 1 / seats, low: 1 / seats, high: 1 / seats };
  const compared = (at: number, last: number): Pick<Analysed, "gain" | "changes"> => ({
    gain: seats > 1 ? difference(met[at], even) : difference(scores[at], scores[last]),
    changes: changesBetween(
      { tips: lists[last].tips, inOther: grades[at].ledgers[1] },
      { tips: lists[at].tips, inOther: grades[last].ledgers[1 + at] },
      most,
    ),
  });
  return strategies.map((at) => ({
    ...grades[at],
    strategy: names[at],
    score: scores[at],
    proven: proven[at],
    listed: lists[at],
    ...(baseline !== undefined && compared(at, strategies.length)),
  }));
}
