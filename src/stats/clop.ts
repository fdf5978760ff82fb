// Finds where a noisy function is highest, after Rémi Coulom's CLOP: fit a quadratic, weigh down the samples that it
// shows to be worse than the mean, and fit again. What is left with weight is where to sample next.

import { Matrix, solve } from "ml-matrix";
import { range, sum } from "../base/lists.js";

/** A measurement at a point of the unit cube. */
export interface Measurement {
  point: readonly number[];
  score: number;
}

/** How many standard errors of the mean a sample must fall short by to lose most of its weight. */
const CONFIDENCE = 3;
const MAX_FITS = 40;
/** The answer is the middle of a region this many times narrower in score than the one that is sampled. */
const SHARPNESS = 4;
const WALK_STEPS = 30;

export function termCount(dimensions: number): number {
  return ((dimensions + 1) * (dimensions + 2)) / 2;
}

function terms(point: readonly number[]): number[] {
  const centred = [1, ...point.map((x) => 2 * x - 1)];
  return centred.flatMap((a, i) => centred.slice(i).map((b) => a * b));
}

function dot(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Where the best point is likely to be, given the samples so far. */
export class ClopModel {
  private readonly dimensions: number;
  private readonly samples: readonly Measurement[];
  /** Each fit, as the quadratic that gives the logarithm of a weight. */
  private readonly fits: number[][] = [];
  private weights: number[];

  /** `noise` is the standard error of one sample. */
  constructor(dimensions: number, samples: readonly Measurement[], noise: number) {
    this.dimensions = dimensions;
    this.samples = samples;
    this.weights = samples.map(() => 1);
    const rows = samples.map(({ point }) => terms(point));
    const scores = samples.map(({ score }) => score);
    while (samples.length > 0 && this.fits.length < MAX_FITS) {
      const total = sum(this.weights);
      const mean = dot(this.weights, scores) / total;
      const weighted = new Matrix(rows.map((row, i) => row.map((term) => term * this.weights[i]))).transpose();
      // The ridge stands for knowing that a score does not change by much more than 1 over the cube.
      const information = weighted.mmul(new Matrix(rows)).add(Matrix.eye(rows[0].length).mul(4 * noise * noise + 1e-9));
      const slopes = solve(information, weighted.mmul(Matrix.columnVector(scores.map((score) => score - mean))));
      const fit = slopes.getColumn(0).map((slope) => (slope * Math.sqrt(total)) / (CONFIDENCE * noise));
      const lower = this.weights.map((weight, i) => Math.min(weight, Math.exp(dot(fit, rows[i]))));
      // A fit needs more weight than it has terms, or it would go on to chase noise.
      if (this.fits.length > 0 && (sum(lower) > 0.99 * total || sum(lower) < rows[0].length)) break;
      this.fits.push(fit);
      this.weights = lower;
    }
  }

  private logWeight(point: readonly number[], sharpness: number): number {
    const row = terms(point);
    const last = this.fits.at(-1);
    return Math.min(0, ...this.fits.map((fit) => dot(fit, row))) + (last ? sharpness * dot(last, row) : 0);
  }

  /** Points drawn in proportion to their weight, by a random walk from the sample that has most. */
  draw(count: number, random: () => number, sharpness = 0): number[][] {
    const start = this.samples[this.weights.indexOf(Math.max(...this.weights))]?.point;
    let point = start ? [...start] : range(this.dimensions).map(random);
    let height = this.logWeight(point, sharpness);
    return range(count + 2)
      .map(() => {
        for (let step = 0; step < WALK_STEPS * this.dimensions; step++) {
          const axis = step % this.dimensions;
          const moved = point[axis] + (2 * random() - 1) * 0.05 ** random();
          const next = point.with(axis, moved < 0 ? -moved : moved > 1 ? 2 - moved : moved);
          const nextHeight = this.logWeight(next, sharpness);
          if (Math.log(random()) < nextHeight - height) [point, height] = [next, nextHeight];
        }
        return point;
      })
      .slice(2);
  }

  best(random: () => number): number[] {
    const points = this.draw(100, random, SHARPNESS);
    return range(this.dimensions).map((axis) => sum(points.map((point) => point[axis])) / points.length);
  }
}
