import { sum } from "../../base/lists.js";
import type { Tip } from "../../tips/tip.js";
import type { DecisionSample } from "./sample.js";
import { StepGains } from "./step-gains.js";

/** A list with one more tip, and that one's merit. */
export type LongerList = { tips: Tip[]; tip: Tip; merit: number };

/** What lists of tips gain on a sample, over both steps. */
export class ListGains {
  /** What all the moves played gave up. */
  readonly loss: number;
  private readonly steps: StepGains[];

  constructor({ steps }: DecisionSample) {
    this.steps = steps.map((step) => new StepGains(step));
    this.loss = sum(steps.map(({ loss }) => loss));
  }

  total(tips: readonly Tip[], plain = false): number {
    return sum(this.steps.map((step) => step.total(tips, plain)));
  }

  stepOf({ move }: Tip): StepGains {
    return this.steps[Number(move.step === "hole")];
  }

  /** The best few tips of each of some steps at a place in a list. */
  additions(tips: Tip[], place: number, steps = this.steps): LongerList[] {
    const found = steps.flatMap((step) => step.bestAt(tips, place));
    return found.map((one) => ({ ...one, tips: tips.toSpliced(place, 0, one.tip) }));
  }
}
