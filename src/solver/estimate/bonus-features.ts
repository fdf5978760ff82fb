import { memoize, range, sum } from "../../base/lists.js";
import { type BonusStep, bonusStepsOf } from "../../games/scorecard/definition.js";
import { countHoles, lowestHole } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { CardStates } from "../card-states.js";
import { scoresOn } from "../hold.js";

/**
 * Exponential tilts of each upper hole's score distribution, one for each feature. They model playing more or less hard for
 * the bonus.
 */
const TILTS = [-0.6, 0.2, 0.7, 1.2, 1.8, 2.6, 4];
export const BONUS_FEATURES: number = TILTS.length;
/** A sum of more holes than this is near enough to a gaussian curve, where there are too many sets of them to add up. */
const FEW_HOLES = 3;
const MAX_NUMBERS = 2 ** 23;

type Scores = { chances: [score: number, chance: number][]; mean: number; variance: number };

function tilted(chances: Map<number, number>, tilt: number): Scores {
  const meanOf = (list: Scores["chances"], power: number): number =>
    sum(list.map(([score, chance]) => chance * score ** power));
  const made = meanOf([...chances], 1) / (1 - (chances.get(0) ?? 0)) || 1;
  const weights: Scores["chances"] = [...chances].map(([score, chance]) => [
    score,
    chance * Math.exp(tilt * Math.min(3, score / made)),
  ]);
  const whole = meanOf(weights, 0);
  const list: Scores["chances"] = weights.map(([score, weight]) => [score, weight / whole]);
  return { chances: list, mean: meanOf(list, 1), variance: meanOf(list, 2) - meanOf(list, 1) ** 2 };
}

/** Near the chance that a gaussian curve falls below so many standard deviations, and much sooner worked out than that is. */
function smoothStep(deviations: number): number {
  const x = Math.max(-1, Math.min(1, deviations / 2.7));
  return 0.5 + (x * (35 - x * x * (35 - x * x * (21 - 5 * x * x)))) / 32;
}

/** Guesses at the upper bonus that is still to come, from the gloomy to the hopeful. The holes are taken as independent. */
export class BonusFeatures {
  private readonly card: Scorecard;
  /** By hole, and then by tilt. */
  private readonly scores: Scores[][];
  private readonly mostAdded: number;
  /** For the holes that were last asked about, the mean and the standard deviation of their sum, by tilt. */
  private readonly gaussian = {
    upper: 0,
    means: new Float64Array(BONUS_FEATURES),
    spreads: new Float64Array(BONUS_FEATURES),
  };
  private readonly steps: readonly BonusStep[];
  private readonly known = new Map<number, Float32Array>();

  constructor(card: Scorecard) {
    this.card = card;
    this.steps = bonusStepsOf(card.definition);
    this.scores = card.holes.map((_, hole) => {
      const chances = scoresOn(card, hole);
      return TILTS.map((tilt) => tilted(chances, tilt));
    });
    this.mostAdded =
      new CardStates(card, card.bonusHoles).count <= MAX_NUMBERS / BONUS_FEATURES / 4 ? card.holes.length : FEW_HOLES;
  }

  /** Sets each guess, as a share of the whole bonus, for these `upper` holes and this gap. */
  fillFeatures(upper: number, gap: number, into: Float64Array): void {
    const shares = countHoles(upper) <= this.mostAdded && this.sharesFor(upper);
    if (shares) for (let tilt = 0; tilt < BONUS_FEATURES; tilt++) into[tilt] = shares[gap * BONUS_FEATURES + tilt];
    else this.fillByNormalApproximation(upper, gap, into);
  }

  private sharesFor(upper: number): Float32Array {
    const { card } = this;
    const size = (card.bonusThreshold + 1) * BONUS_FEATURES;
    const make = (): Float32Array => {
      const shares = new Float32Array(size);
      if (upper === 0) return shares;
      const later = this.sharesFor(upper & (upper - 1));
      for (const [tilt, { chances }] of this.scores[lowestHole(upper)].entries()) {
        for (const gap of range(card.bonusThreshold + 1)) {
          for (const [score, chance] of chances) {
            const short = Math.max(0, gap - score);
            const now = (card.bonusAt(short) - card.bonusAt(gap)) / card.bonusAt(0);
            shares[gap * BONUS_FEATURES + tilt] += chance * (now + later[short * BONUS_FEATURES + tilt]);
          }
        }
      }
      return shares;
    };
    return this.known.get(upper) ?? memoize(this.known, upper, make, MAX_NUMBERS / size);
  }

  private fillByNormalApproximation(upper: number, gap: number, into: Float64Array): void {
    const { card, steps, gaussian } = this;
    for (let tilt = 0; tilt < BONUS_FEATURES && upper !== gaussian.upper; tilt++) {
      let mean = 0.5;
      let variance = 1;
      for (let left = upper; left !== 0; left &= left - 1) {
        mean += this.scores[lowestHole(left)][tilt].mean;
        variance += this.scores[lowestHole(left)][tilt].variance;
      }
      gaussian.means[tilt] = mean;
      gaussian.spreads[tilt] = Math.sqrt(variance);
    }
    gaussian.upper = upper;
    into.fill(0);
    for (let step = 0; step < steps.length; step++) {
      const need = gap - card.bonusThreshold + steps[step].threshold;
      const share = (steps[step].points - (step > 0 ? steps[step - 1].points : 0)) / card.bonusAt(0);
      for (let tilt = 0; tilt < BONUS_FEATURES && need > 0; tilt++)
        into[tilt] += share * smoothStep((gaussian.means[tilt] - need) / gaussian.spreads[tilt]);
    }
  }
}
