// A model of how widely the points still to come on a card vary, built from what one turn spent on each hole brings.

import { memoize, sum } from "../../base/lists.js";
import { perGame } from "../../games/game.js";
import { bonusStepsOf } from "../../games/scorecard/definition.js";
import { holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { scoresOn } from "../../solver/hold.js";
import { logistic, NORMAL_SLOPE } from "../../stats/logistic.js";

type Variance = (gap: number, jokersPay: boolean) => number;

/** With several holes to choose from, a hole gets about this much more than one turn spent on it would. */
const CHOICE_GAIN = 1.3;
/** About how often a turn ends with dice all alike. */
const JOKER_RATE = 0.035;
const MAX_REMEMBERED = 2 ** 15;

/** For some unfilled holes, the variance for any gap to the upper bonus. */
export const varianceOn = perGame((card: Scorecard): ((unfilled: number) => Variance) => {
  const spreads = card.holes.map((_, hole) => [...scoresOn(card, hole)]);
  const means = spreads.map((spread) => sum(spread.map(([points, chance]) => points * chance)));
  const variances = spreads.map((spread, hole) =>
    sum(spread.map(([points, chance]) => chance * (points - means[hole]) ** 2)),
  );
  const total = (numbers: readonly number[], mask: number): number => sum(holesIn(mask).map((hole) => numbers[hole]));
  const known = new Map<number, Variance>();
  const anew = (unfilled: number): Variance => {
    const upper = unfilled & card.bonusHoles;
    const upperMean = total(means, upper) * CHOICE_GAIN;
    const upperSpread = Math.sqrt(total(variances, upper));
    const lower = total(variances, unfilled & ~upper);
    const jokers = holesIn(unfilled).length * JOKER_RATE * (card.definition.joker?.bonus ?? 0) ** 2;
    const steps = bonusStepsOf(card.definition);
    return (gap, jokersPay) => {
      // The bonus rises and falls with the upper boxes, so their spreads add.
      let spread = upperSpread;
      for (let step = 0; step < steps.length && upperSpread > 0; step++) {
        const need = gap - card.bonusThreshold + steps[step].threshold;
        const chance = need > 0 ? logistic((NORMAL_SLOPE * (upperMean - need)) / upperSpread) : 0;
        spread += (steps[step].points - (step > 0 ? steps[step - 1].points : 0)) * Math.sqrt(chance * (1 - chance));
      }
      return lower + spread ** 2 + (jokersPay ? jokers : 0);
    };
  };
  return (unfilled) => memoize(known, unfilled, () => anew(unfilled), MAX_REMEMBERED);
});
