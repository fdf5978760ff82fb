// Finds a peak near a given start, as an evolution strategy does: try points about a centre, move it up their slope, and
// set each axis's reach by how fast the score falls along it. It suits many axes, and a peak too narrow to be hit by chance.

import { range, sum } from "../base/lists.js";

/** The largest standard deviation for sampling on an axis of the unit cube. A uniform draw has about this one. */
const WIDEST = 0.3;
/** Points are placed so that they score about this much below the centre: for each axis, and at the most in all. */
const DROP = { each: 0.012, most: 0.05 };
/** If the mean score falls below the start's by this many times the target drop, the last step is undone and the steps shrink. */
const LOST = 1.5;
const NARROWING = 0.4;
/** Noise may move the centre by this share of its reach in one round. */
const JITTER = 0.4;

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export class EvolutionStrategy {
  private readonly start: readonly number[];
  private stepSizes: number[];
  /** The centres so far, less those from which it has turned back. */
  private readonly path: (readonly number[])[];
  /** For each point that was last drawn, how far it lies from the centre, in reaches. */
  private offsets: number[][] = [];

  /** `narrowed` is for when the whole cube is known to be too wide. */
  constructor(start: readonly number[], narrowed: boolean) {
    this.start = start;
    this.path = [start];
    this.stepSizes = start.map(() => WIDEST * (narrowed ? NARROWING : 1));
  }

  /** The next points to try. They come in opposite pairs, so that the curve of the surface does not pass for its slope. */
  draw(count: number, random: () => number): number[][] {
    const centre = this.path[this.path.length - 1];
    const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    const halves = range(Math.ceil(count / 2)).map(() => centre.map(normal));
    this.offsets = halves.flatMap((half) => [half, half.map((z) => -z)]).slice(0, count);
    return this.offsets.map((offset) => offset.map((z, axis) => clamp(centre[axis] + z * this.stepSizes[axis], 0, 1)));
  }

  /** Moves on, given those points' scores, and how far they surely fall short of the start's, on average. */
  learn(scores: readonly number[], shortfall: number): void {
    const { offsets, start } = this;
    const drop = Math.min(DROP.most, DROP.each * start.length);
    if (shortfall > LOST * drop) {
      if (this.path.length > 1) this.path.pop();
      this.stepSizes = this.stepSizes.map((reach) => reach * NARROWING);
      return;
    }
    const gains = scores.map((score) => score - mean(scores));
    const wanted = drop / start.length;
    // The standard error of a step to the top of a curve that has the wanted drop.
    const error = Math.sqrt(mean(gains.map((gain) => gain * gain)) / gains.length) / (2 * wanted);
    const pace = Math.min(1, JITTER / error);
    const along = (axis: number, term: (z: number) => number): number =>
      mean(gains.map((gain, i) => gain * term(offsets[i][axis])));
    const centre = this.path[this.path.length - 1].map((x, axis) => {
      const step = (pace * along(axis, (z) => z)) / (2 * wanted);
      return clamp(x + clamp(step, -1.5, 1.5) * this.stepSizes[axis], 0, 1);
    });
    this.path.push(centre);
    this.stepSizes = this.stepSizes.map((reach, axis) => {
      const fall = -along(axis, (z) => z * z - 1) / 2;
      return Math.min(WIDEST, reach * Math.exp(clamp(0.2 * pace * (1 - fall / wanted), -0.7, 0.3)));
    });
  }

  /** Enough decimals to tell its points apart on every axis. */
  get digits(): number {
    return 1 - Math.floor(Math.log10(Math.min(...this.stepSizes)));
  }

  /** The mean of the later centres, which is steadier than the last. */
  best(): number[] {
    const later = this.path.slice(Math.floor(this.path.length * 0.6));
    return this.start.map((_, axis) => mean(later.map((centre) => centre[axis])));
  }
}
