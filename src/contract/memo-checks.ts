// A pure strategy always answers a question alike, so its answers can be memoized. These check that it is one.

import { recordingDraws } from "../games/strategy-random.js";

/** After probation, one turn in this many is checked. A prime, so that every stage of a game comes up. */
const CHECK_EVERY = 1009;

/** Says in which turns a strategy is asked all over again, to compare its answers with those that are memoized. */
export class CheckSchedule {
  /** The turns of probation that have been played. */
  turns = 0;
  private untilCheck = CHECK_EVERY;
  private readonly probation: number;

  constructor(probation: number) {
    this.probation = probation;
  }

  /** Whether the next turn is such a one. */
  next(): boolean {
    const due = this.untilCheck === 1;
    const onProbation = this.turns < this.probation;
    this.untilCheck = due ? CHECK_EVERY : this.untilCheck - 1;
    this.turns += Number(onProbation);
    return due || onProbation;
  }
}

let outputs = 0;

/** To be called when a strategy prints or writes to a file. One that does so is asked every question. */
export function noteOutput(): void {
  outputs++;
}

export function outputCount(): number {
  return outputs;
}

/** An answer, and what else the strategy did to give it. It is `pure` if the strategy neither drew from `random()` nor had any output. */
type Effects<T> = { answer: T; draws: number[]; output: boolean; pure: boolean };

export function askWithEffects<T>(ask: () => T): Effects<T> {
  const draws: number[] = [];
  const before = outputs;
  const answer = recordingDraws(ask, draws);
  const output = outputs !== before;
  return { answer, draws, output, pure: draws.length === 0 && !output };
}
