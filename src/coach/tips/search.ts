// Finds the list of tips that gains most on a sample. It adds the best tip until the list is full, and then takes out each
// in turn and looks for a better one.

import { unique } from "../../base/lists.js";
import type { Objective } from "../../games/objective.js";
import type { Tip } from "../../tips/tip.js";
import { isVisible } from "../advice.js";
import { meritOf } from "./conditions.js";
import { ListGains, type LongerList } from "./list-gains.js";
import type { DecisionSample } from "./sample.js";

/** A tip must gain this share of the loss, and this many times its standard error. Thousands are tried, so that bar is high. */
const LEAST = { share: 0.005, errors: 3, ownErrors: 2 };
/** If two tips can save this share of the loss, the player has one main flaw, and they stay first. */
const MAIN_FLAW = 0.68;
/** Two tips change places, to put the greater first, if that loses less than this share of what the list gains. */
const SWAP_LOSS = 0.01;

class ListSearch extends ListGains {
  /** Whether a gain over the whole sample could be more than the judge's own error. */
  private readonly isReal: (gain: number) => boolean;

  constructor(sample: DecisionSample, objective: Objective) {
    super(sample);
    const { games, exact } = sample;
    this.isReal = (gain) => exact || isVisible(objective, gain / games);
  }

  /** A tip must add to the list. It must also gain in the player's own games, and not only by keeping later tips out. */
  private isSure(tip: Tip, tips: readonly Tip[]): boolean {
    const step = this.stepOf(tip);
    const [added, own] = [step.worthOf(tip, tips), step.worthOf(tip, tips.slice(0, tips.indexOf(tip) + 1), true)];
    const isLarge = added.gain > LEAST.share * this.loss && this.isReal(added.gain);
    return isLarge && added.gain > LEAST.errors * added.error && own.gain > LEAST.ownErrors * own.error;
  }

  private bestAmong(lists: LongerList[]): Tip[] | undefined {
    return lists.sort((a, b) => b.merit - a.merit).find(({ tip, tips }) => this.isSure(tip, tips))?.tips;
  }

  /** A new tip goes last, since a list reads best with few exceptions. It may go higher in a pair, or if the list would be left short. */
  private filled(tips: Tip[], most: number, fixed: number): Tip[] {
    const at = (...places: number[]): Tip[] | undefined =>
      this.bestAmong(unique(places).flatMap((place) => this.additions(tips, place)));
    if (tips.length >= most) return tips;
    const higher = most - tips.length > 1 ? [Math.max(fixed, tips.length - 1)] : [];
    const longer = most === 2 ? at(tips.length, 0) : (at(tips.length) ?? at(...higher));
    return longer ? this.filled(longer, most, fixed) : tips;
  }

  /** A list of up to `most` tips, in which the first `fixed` of these stay as they are. */
  improved(start: Tip[], most: number, fixed = 0): Tip[] {
    let tips = this.filled(start, most, fixed);
    for (const tip of tips.slice(fixed)) {
      const [place, others] = [tips.indexOf(tip), tips.filter((other) => other !== tip)];
      const same = { tips, tip, merit: meritOf(tip, this.stepOf(tip).worthOf(tip, tips).gain) };
      tips =
        this.bestAmong([same, ...unique([place, others.length]).flatMap((at) => this.additions(others, at))]) ?? others;
    }
    tips = this.tidied(tips);
    return this.tidied(this.filled(tips, most, Math.min(fixed, tips.length)));
  }

  /** Tips of different steps may come in any order, so this puts first each run of one step's that gains most for its length. */
  interleaved(tips: Tip[], earlier: Tip[] = []): Tip[] {
    if (tips.length === 0) return earlier;
    const runs = tips.map(({ move }, at) => tips.slice(0, at + 1).filter((tip) => tip.move.step === move.step));
    const means = runs.map((run) => (this.total([...earlier, ...run], true) - this.total(earlier, true)) / run.length);
    const best = runs[means.indexOf(Math.max(...means))];
    return this.interleaved(
      tips.filter((tip) => !best.includes(tip)),
      [...earlier, ...best],
    );
  }

  /** Moves each tip above those that gain less in the player's own games, as far as that costs next to nothing. Any that is then not sure goes. */
  private tidied(given: Tip[]): Tip[] {
    const least = (1 - SWAP_LOSS) * this.total(given);
    const gainTo = (list: Tip[], last: number): number => this.total(list.slice(0, last + 1), true);
    let tips = given;
    for (let next = 1; next < tips.length; next++) {
      for (let at = next - 1; at >= 0; at--) {
        const swapped = tips.toSpliced(at, 2, tips[at + 1], tips[at]);
        if (gainTo(swapped, at) <= gainTo(tips, at) || this.total(swapped) < least) break;
        tips = swapped;
      }
    }
    return tips.reduce((left, tip) => (this.isSure(tip, left) ? left : left.filter((other) => other !== tip)), tips);
  }
}

/** `start` is a list to improve on. The tips come in the order in which they are tried. */
export function findTips(sample: DecisionSample, objective: Objective, most: number, start: Tip[] = []): Tip[] {
  const search = new ListSearch(sample, objective);
  if (search.loss === 0) return [];
  const isMain = (pair: Tip[], allowance = 1): boolean => search.total(pair) >= allowance * MAIN_FLAW * search.loss;
  const earlier = start.slice(0, 2);
  const pair = start.length === 0 || isMain(earlier, 3 / 4) ? search.improved(earlier, Math.min(2, most)) : earlier;
  // Tips with no facts replace a bot's play rather than mend it, and leave no room for more.
  const mends = isMain(pair) && pair.some(({ when, unless }) => when.length + unless.length > 0);
  return search.interleaved(mends ? search.improved(pair, most, pair.length) : search.improved(start, most));
}
