// What the upper bonus is worth on a card that is too large to solve, from a reduced card that can be solved. In that one
// only the number of the other holes matters. The larger the bonus, the nearer that is to the truth.

import { range } from "../../base/lists.js";
import { perGame } from "../../games/game.js";
import { MAX_POINTS } from "../../games/scorecard/definition.js";
import { holesIn, lowestHole } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { CardStates, equivalentHoleMasks } from "../card-states.js";
import { turnOn } from "../hold.js";
import { StateBatch } from "../state-batch.js";

/** So many take some seconds to solve. */
const MAX_STATES = 2 ** 23;

/** The reduced card's states; none if there is no bonus, or if it has too many holes of its own. */
export const reducedStatesOn = perGame((card: Scorecard): { states?: CardStates } => {
  const upper = equivalentHoleMasks(card).map((kind) => kind & card.bonusHoles);
  const states = new CardStates(card, card.allHoles, [...upper, card.allHoles & ~card.bonusHoles]);
  return card.bonusHoles !== 0 && states.count <= MAX_STATES ? { states } : {};
});

/** Solves the reduced card, without jokers. Only the differences between a set of holes' gaps mean anything. */
export async function solveReduced(states: CardStates, pause: () => Promise<void>): Promise<Float64Array> {
  const { card } = states;
  const [batch, values] = [new StateBatch(card), new Float64Array(states.count)];
  const means = card.holes.map((_, hole) => turnOn(card, hole).mean);
  for (const layer of states.layers()) {
    for (const unfilled of layer) {
      for (const hole of holesIn(unfilled)) {
        const counts = (card.bonusHoles >> hole) & 1;
        // Whichever other hole is filled, it is the first that goes, so the difference is paid. MAX_POINTS keeps worths above 0.
        const extra =
          MAX_POINTS + (counts ? 0 : Math.round(means[lowestHole(unfilled & ~card.bonusHoles)] - means[hole]));
        for (const ending of card.endingsIn(1 << hole)) {
          const score = card.plainScore(ending);
          batch.addEnding(ending, score + extra, counts * score, states.base(unfilled & ~(1 << hole), 0));
        }
      }
      batch.addStates(values, states.base(unfilled, 0), range(states.gaps));
      await pause();
    }
    batch.flush(values);
  }
  return values;
}

/** Returns the points that the bonus adds to the reduced card. Sets `features` to functions of that, in place of `BonusFeatures`' guesses. */
export function reducedBonus(
  states: CardStates,
  values: Float64Array,
  unfilled: number,
  gap: number,
  features: Float64Array,
): number {
  const base = states.base(unfilled, 0);
  const points = Math.max(0, values[base + gap] - values[base]);
  const share = points / (states.card.bonusAt(0) - states.card.bonusAt(gap));
  const doubt = 1 - share;
  features[0] = share * doubt;
  features[1] = share * share * doubt;
  features[3] = share;
  // What play gives up for the bonus levels off, however much that is worth.
  features[2] = (doubt * points) / (points + 3);
  features[5] = (doubt * points) / (points + 20);
  features[4] = (doubt * points) / (points + 100);
  return points;
}
