import { remembered, sum } from "../../base/lists.js";
import { keepsOf } from "../../dice/keeps.js";
import { holesIn, type Scorecard } from "../../games/scorecard/scorecard.js";
import { finalChances, solveTurn } from "../../solver/turn.js";
import { logistic, NORMAL_SLOPE } from "../holes/network.js";

/** Points, and the chance of each. */
export type Spread = Map<number, number>;
type Variance = (gap: number, jokersPay: boolean) => number;

/** With several holes to choose from, a hole gets about this much more than one turn spent on it would. */
const CHOICE_GAIN = 1.3;
/** About how often a turn ends with dice all alike. */
const JOKER_RATE = 0.035;
/** Chances below this are dropped from a spread. */
const NEGLIGIBLE = 1e-5;
const MOST_TILT = 6;
const MOST_REMEMBERED = 2 ** 15;

function meanOf(spread: Spread): number {
  let mean = 0;
  for (const [points, chance] of spread) mean += points * chance;
  return mean;
}

/** The spread of the sum of independent parts. */
function added(parts: readonly Spread[]): Spread {
  return parts.reduce(
    (total, part) => {
      const next: Spread = new Map();
      for (const [a, p] of total)
        for (const [b, q] of part) if (p * q > NEGLIGIBLE ** 2) next.set(a + b, (next.get(a + b) ?? 0) + p * q);
      return next;
    },
    new Map([[0, 1]]),
  );
}

/** Makes higher scores likelier by `tilt`, measured against what the hole pays when it is made. */
function tilted(spread: Spread, tilt: number): Spread {
  const made = meanOf(spread) / (1 - (spread.get(0) ?? 0)) || 1;
  const weights = [...spread].map(([points, chance]) => [points, chance * Math.exp(tilt * Math.min(4, points / made))]);
  const total = sum(weights.map(([, weight]) => weight));
  return new Map(weights.map(([points, weight]) => [points, weight / total]));
}

/** A model of the points still to come on a card, built from what one turn spent on each hole brings. */
export class PointsToCome {
  private readonly card: Scorecard;
  private readonly spreads: Spread[];
  private readonly means: number[];
  private readonly variances: number[];
  private readonly variancesByHoles = new Map<number, Variance>();
  /** For each hole, its spread by tilt. The search for a tilt tries the same thousand or so. */
  private readonly tilts: Map<number, Spread>[];

  constructor(card: Scorecard) {
    const { rolls } = keepsOf(card.dice);
    this.card = card;
    this.spreads = card.holes.map((_, hole) => {
      const { bestKeep } = solveTurn(card.dice, card.rules.rolls, (roll) => card.scoreAt(hole, roll));
      const spread: Spread = new Map();
      for (const [roll, chance] of finalChances(card.dice, card.rules.rolls, bestKeep).entries()) {
        const score = card.scoreAt(hole, rolls[roll]);
        spread.set(score, (spread.get(score) ?? 0) + chance);
      }
      return spread;
    });
    this.tilts = card.holes.map(() => new Map());
    this.means = this.spreads.map(meanOf);
    this.variances = this.spreads.map((spread, hole) =>
      sum([...spread].map(([points, chance]) => chance * (points - this.means[hole]) ** 2)),
    );
  }

  /** A rough mean, for when the card is not solved. */
  mean(unfilled: number): number {
    return sum(holesIn(unfilled).map((hole) => this.means[hole]));
  }

  /** The variance of the points to come with these holes unfilled, for any gap to the upper bonus. */
  variance(unfilled: number): Variance {
    return remembered(this.variancesByHoles, unfilled, () => this.varianceAnew(unfilled), MOST_REMEMBERED);
  }

  private varianceAnew(unfilled: number): Variance {
    const { upperBonus, joker } = this.card.definition;
    const total = (mask: number): number => sum(holesIn(mask).map((hole) => this.variances[hole]));
    const upper = unfilled & this.card.bonusHoles;
    const upperMean = this.mean(upper) * CHOICE_GAIN;
    const upperSpread = Math.sqrt(total(upper));
    const lower = total(unfilled & ~upper);
    const jokers = holesIn(unfilled).length * JOKER_RATE * (joker?.bonus ?? 0) ** 2;
    return (gap, jokersPay) => {
      const chance = gap > 0 && upperSpread > 0 ? logistic((NORMAL_SLOPE * (upperMean - gap)) / upperSpread) : 0;
      // The bonus rises and falls with the upper boxes, so the two spreads add.
      const bonusSpread = (upperBonus?.points ?? 0) * Math.sqrt(chance * (1 - chance));
      return lower + (upperSpread + bonusSpread) ** 2 + (jokersPay ? jokers : 0);
    };
  }

  /**
   * The whole spread of the points to come. With few holes left it is lumpy, and far from a bell.
   * Holes are taken as independent, each tilted toward its higher scores until the total has the given mean.
   */
  spread(unfilled: number, gap: number, jokersPay: boolean, mean: number): Spread {
    const { bonusHoles, definition } = this.card;
    const { upperBonus, joker } = definition;
    const jokers = holesIn(jokersPay && joker?.bonus ? unfilled : 0).map(
      (): Spread =>
        new Map([
          [0, 1 - JOKER_RATE],
          [joker?.bonus ?? 0, JOKER_RATE],
        ]),
    );
    const partsAt = (tilt: number): Spread[] => {
      const holes = (mask: number): Spread[] =>
        holesIn(unfilled & mask).map((hole) =>
          remembered(this.tilts[hole], tilt, () => tilted(this.spreads[hole], tilt)),
        );
      const withBonus = ([points, chance]: [number, number]): [number, number] => [
        points + (gap > 0 && points >= gap ? (upperBonus?.points ?? 0) : 0),
        chance,
      ];
      return [new Map([...added(holes(bonusHoles))].map(withBonus)), ...holes(~bonusHoles), ...jokers];
    };
    let tilt = 0;
    for (let step = MOST_TILT / 2; step > 0.004; step /= 2)
      tilt += sum(partsAt(tilt).map(meanOf)) < mean ? step : -step;
    return new Map([...added(partsAt(tilt))].filter(([, chance]) => chance > NEGLIGIBLE));
  }
}
