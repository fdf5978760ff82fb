// The tips of one step, and what they gain on a sample. Keeps and holes have separate lists, since no tip of one hides any of the other.

import { memoize, sum } from "../../base/lists.js";
import type { Tip } from "../../tips/tip.js";
import { ConditionSearch, type FoundTip } from "./conditions.js";
import type { StepSample } from "./sample.js";

export class StepGains {
  private readonly search: ConditionSearch;
  private readonly gains = new Map<Tip, Float32Array>();
  /** By the numbers of the tips above and below a place. */
  private readonly found = new Map<string, FoundTip[]>();
  /** Thousands of lists are totalled, and an array for each would swell the memory. */
  private readonly scratch: Float32Array<ArrayBuffer>;

  constructor(sample: StepSample) {
    this.search = new ConditionSearch(sample);
    this.scratch = new Float32Array(sample.size);
  }

  /** For each row, what the first of some tips that applies gains there. `otherwise` is for rows where none does. */
  private followed(tips: readonly Tip[], otherwise = 0, gains = new Float32Array(this.scratch.length)): Float32Array {
    gains.fill(otherwise);
    for (const tip of this.own(tips).reverse()) {
      const own = memoize(this.gains, tip, () => this.search.gainsOf(tip));
      for (let row = 0; row < own.length; row++) if (!Number.isNaN(own[row])) gains[row] = own[row];
    }
    return gains;
  }

  private own(tips: readonly Tip[]): Tip[] {
    return tips.filter(({ move }) => move.step === this.search.sample.step);
  }

  /** What a tip adds to the others of a list, and the standard error of that. `plain` leaves out games that were played with tips. */
  worthOf(tip: Tip, tips: readonly Tip[], plain = false): { gain: number; error: number } {
    const [all, without] = [this.followed(tips), this.followed(tips.filter((other) => other !== tip))];
    let [gain, squares] = [0, 0];
    for (let row = 0; row < (plain ? this.search.sample.plainSize : all.length); row++) {
      gain += all[row] - without[row];
      squares += (all[row] - without[row]) ** 2;
    }
    return { gain, error: Math.sqrt(squares) };
  }

  /** The best few tips to put at a place in a list. */
  bestAt(tips: readonly Tip[], place: number): FoundTip[] {
    const [above, below] = [this.own(tips.slice(0, place)), this.own(tips.slice(place))];
    const [decided, later] = [this.followed(above, Number.NaN), this.followed(below)];
    const key = [above, below].map((some) => some.map((tip) => [...this.gains.keys()].indexOf(tip))).join(";");
    return memoize(this.found, key, () =>
      this.search.best(later.map((gain, row) => (Number.isNaN(decided[row]) ? gain : Number.NaN))),
    );
  }

  total(tips: readonly Tip[], plain: boolean): number {
    return sum(this.followed(tips, 0, this.scratch).subarray(0, plain ? this.search.sample.plainSize : undefined));
  }
}
