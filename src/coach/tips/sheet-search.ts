// Improves a sheet on a sample of its own games. An analysis wants each tip to stand alone, but a sheet is judged only as a
// whole, so here a tip may go anywhere in the list, and any tip may be rewritten, moved or dropped.

import { range, sum } from "../../base/lists.js";
import type { Tip } from "../../tips/tip.js";
import { ListGains } from "./list-gains.js";
import type { DecisionSample } from "./sample.js";

/** A tip, and each of its facts, must win back this share of what the sheet still loses. */
const CHARGE = 0.002;
/** The list grows this far past its limit, so that new tips can push out older ones. */
const SPARE_TIPS = 2;

/** The best sheet of up to `most` tips that one pass finds from `start`. Its keeps come first. */
export function improveSheet(sample: DecisionSample, start: Tip[], most: number): Tip[] {
  const gains = new ListGains(sample);
  // The second term keeps out tips that gain only by rounding, once nothing is left to win.
  const charge = CHARGE * (gains.loss - gains.total(start)) + 1e-5 * gains.loss;
  const meritOf = (tips: Tip[]): number =>
    gains.total(tips) - charge * sum(tips.map(({ when, unless }) => 1 + when.length + unless.length));
  const bestOf = (lists: Tip[][]): Tip[] => {
    const merits = lists.map(meritOf);
    return lists[merits.indexOf(Math.max(...merits))];
  };
  const rewritten = (tips: Tip[], tip: Tip): Tip[] => {
    const others = tips.filter((other) => other !== tip);
    const moved = range(tips.length).map((place) => others.toSpliced(place, 0, tip));
    const replaced = gains.additions(others, tips.indexOf(tip), [gains.stepOf(tip)]).map((list) => list.tips);
    return bestOf([tips, others, ...moved, ...replaced]);
  };
  let tips = start.reduce(rewritten, start);
  while (tips.length < most + SPARE_TIPS) {
    const added = range(tips.length + 1).flatMap((place) => gains.additions(tips, place));
    const longer = bestOf([tips, ...added.map((list) => list.tips)]);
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
