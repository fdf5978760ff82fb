import { range } from "../base/lists.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { LaneSolver } from "./lane-solver.js";

/** The words of an ending in `loadState`'s list. */
const WORDS = 4;

/** Feeds a whole card's states to the lanes of a solver. States that differ only in their gap share one list of endings. */
export class StateBatch {
  private readonly solver: LaneSolver<Float64Array>;
  private readonly gapCount: number;
  private readonly endings: Int32Array;
  private listed = 0;
  /** Where in the table the listed endings lead, and the kernel's copy of the values there, gap by gap. */
  private readonly bases: number[] = [];
  private readonly later: Float64Array;
  private readonly at: { endings: number; later: number; worth: number; bonuses: number };
  /** The state in each lane that is filled. */
  private readonly states: number[] = [];

  constructor(card: Scorecard) {
    const gapCount = card.bonusThreshold + 1;
    const listLength = WORDS * card.endingCount;
    // The hole that brings jokers into play leads to two places.
    const laterLength = (card.holes.length + 1) * gapCount;
    this.solver = new LaneSolver<Float64Array>(card, Float64Array, 4 * listLength + 8 * laterLength + 4 * gapCount);
    const { kernels, at } = this.solver.memory;
    const bonuses = kernels.put(
      Int32Array,
      range(gapCount).map((gap) => card.bonusAt(gap)),
    );
    this.gapCount = gapCount;
    this.endings = kernels.take(Int32Array, listLength);
    this.later = kernels.take(Float64Array, laterLength);
    this.at = { endings: this.endings.byteOffset, later: this.later.byteOffset, worth: at.worth, bonuses };
  }

  /** Lists an ending that brings `points`, takes `toward` off the gap, and leads to the states that start at `base`. */
  addEnding(ending: number, points: number, toward: number, base: number): void {
    const { endings, bases, at } = this;
    // Nearly always it is the last, and looking there first saves a search.
    const known = bases.at(-1) === base ? bases.length - 1 : bases.indexOf(base);
    const place = known >= 0 ? known : bases.push(base) - 1;
    endings[this.listed++] = at.worth + 8 * this.solver.lanes * ending;
    endings[this.listed++] = points;
    endings[this.listed++] = toward;
    endings[this.listed++] = at.later + 8 * this.gapCount * place;
  }

  /** Solves into `values` the states at `base` with these gaps, by the next `flush`. The list of endings starts afresh. */
  addStates(values: Float64Array, base: number, gaps: readonly number[]): void {
    const { at, bases, later, states } = this;
    const { worth, lanes, memory } = this.solver;
    const widest = Math.max(...gaps);
    for (let place = 0; place < bases.length; place++) {
      const [from, to] = [bases[place], place * this.gapCount];
      for (let gap = 0; gap <= widest; gap++) later[to + gap] = values[from + gap];
    }
    for (let n = 0; n < gaps.length; n++) {
      const gap = gaps[n];
      const lane = states.push(base + gap) - 1;
      // No worth is below 0, so 0 closes an ending. After one round, every lane has these same endings open.
      if (n < lanes) for (let cell = lane; cell < worth.length; cell += lanes) worth[cell] = 0;
      memory.kernels.call.loadState(at.endings, 4 * this.listed, gap, at.bonuses, lane);
      if (states.length === lanes) this.flush(values);
    }
    this.listed = 0;
    bases.length = 0;
  }

  flush(values: Float64Array): void {
    const { states } = this;
    const means = this.solver.expectedValues();
    for (let lane = states.length - 1; lane >= 0; lane--) values[states.pop() as number] = means[lane];
  }
}
