// Improves a sheet on a sample of its own games. An analysis wants each tip to stand alone, but a sheet is judged only as a
// whole, so here a tip may go anywhere in the list, and any tip may be rewritten, moved or dropped.

import { range, sum } from "../../base/lists.js";
import type { Tip } from "../../tips/tip.js";
import type { DecisionSample } from "./sample.js";
import { StepGains } from "./step-gains.js";

/** A tip, and each of its facts, must win back this share of what the sheet still loses. */
const CHARGE = 0.002;
/** The list grows this far past its limit, so that new tips can push out older ones. */
const SPARE_TIPS = 2;

/** The best sheet of up to `most` tips that one pass finds from `start`. Its keeps come first. */
export function improveSheet(sample: DecisionSample, start: Tip[], most: number): Tip[] {
  const steps = sample.steps.map((step) => new StepGains(step));
  const gainOf = (tips: Tip[]): number => sum(steps.map((step) => step.total(tips, false)));
  const loss = sum(sample.steps.map((step) => step.loss));
  // The second term keeps out tips that gain only by rounding, once nothing is left to win.
  const charge = CHARGE * (loss - gainOf(start)) + 1e-5 * loss;
  const meritOf = (tips: Tip[]): number =>
    gainOf(tips) - charge * sum(tips.map(({ when, unless }) => 1 + when.length + unless.length));
  const bestOf = (lists: Tip[][]): Tip[] => {
    const merits = lists.map(meritOf);
    return lists[merits.indexOf(Math.max(...merits))];
  };
  const withOneAt = (tips: Tip[], place: number, among = steps): Tip[][] =>
    among.flatMap((step) => step.bestAt(tips, place).map(({ tip }) => tips.toSpliced(place, 0, tip)));
  const rewritten = (tips: Tip[], tip: Tip): Tip[] => {
    const others = tips.filter((other) => other !== tip);
    const moved = range(tips.length).map((place) => others.toSpliced(place, 0, tip));
    return bestOf([
      tips,
      others,
      ...moved,
      ...withOneAt(others, tips.indexOf(tip), [steps[Number(tip.move.step === "hole")]]),
    ]);
  };
  let tips = start.reduce(rewritten, start);
  while (tips.length < most + SPARE_TIPS) {
    const longer = bestOf([tips, ...range(tips.length + 1).flatMap((place) => withOneAt(tips, place))]);
    if (longer === tips) break;
    tips = longer;
  }
  for (;;) {
    const shorter = tips.map((_, at) => tips.toSpliced(at, 1));
    const next = bestOf(tips.length > most ? shorter : [tips, ...shorter]);
    if (next === tips) return sample.steps.flatMap(({ step }) => tips.filter(({ move }) => move.step === step));
    tips = next;
  }
}
