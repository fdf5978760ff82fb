import { sum } from "../base/lists.js";
import { ClopModel, type Measurement } from "./clop.js";
import { EvolutionStrategy } from "./evolution-strategy.js";
import { type Interval, Z } from "./intervals.js";

/** With more axes than this, a quadratic has too many terms to be fitted to noisy scores. */
const MAX_FITTED = 4;
/** A survey's points may fall short of the start by this much: most in its first round, and less with each. */
const ALLOWED = { atFirst: 0.3, atLeast: 0.04 };

/**
 * Where to try next in the unit cube, round by round. A few axes are surveyed as a whole, since their peak may be anywhere.
 * With many, or once the survey stays well below the start, it climbs from the start instead.
 */
export class PeakSearch {
  private readonly start: readonly number[];
  private readonly samples: Measurement[] = [];
  private readonly variances: number[] = [];
  private climb: EvolutionStrategy | undefined;
  private points: number[][] = [];
  private rounds = 0;

  constructor(start: readonly number[]) {
    this.start = start;
    if (start.length > MAX_FITTED) this.climb = new EvolutionStrategy(start, false);
  }

  /** The best point so far, if any has been tried; some to try next; and how many decimals of them matter. */
  next(count: number, random: () => number): { best?: number[]; points: number[][]; digits: number } {
    const { climb, samples, variances } = this;
    const method = climb ?? new ClopModel(this.start.length, samples, Math.sqrt(sum(variances) / variances.length));
    const best = this.rounds === 0 ? undefined : method.best(random);
    this.points = method.draw(count, random);
    return { best, points: this.points, digits: Math.max(3, climb?.digits ?? 0) };
  }

  /** Takes the scores of those points. `atStart` is the start's. */
  learn(scores: readonly Interval[], atStart: Interval): void {
    const values = scores.map(({ value }) => value);
    const variances = scores.map(({ low, high }) => ((high - low) / (2 * Z)) ** 2);
    const shortfall = atStart.low - (sum(values) + Z * Math.sqrt(sum(variances))) / scores.length;
    this.rounds++;
    this.samples.push(...this.points.map((point, i) => ({ point, score: values[i] })));
    this.variances.push(...variances);
    if (this.climb) this.climb.learn(values, shortfall);
    else if (shortfall > Math.max(ALLOWED.atLeast, ALLOWED.atFirst / this.rounds))
      this.climb = new EvolutionStrategy(this.start, true);
  }
}
