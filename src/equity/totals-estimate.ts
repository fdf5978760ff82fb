import { keepsOf } from "../dice/keeps.js";
import type { CardMatch, Side } from "../games/scorecard/match.js";
import { holesIn, type Scorecard } from "../games/scorecard/scorecard.js";
import { sum } from "../input/numbers.js";
import { expectEach } from "../solver/lane-solver.js";
import { finalChances, solveTurn } from "../solver/turn.js";
import type { CardTable } from "../solver/whole-card.js";
import { NORMAL_SLOPE } from "./holes-estimate.js";
import { logistic } from "./network.js";

/** With several holes to choose from, a hole gets about this much more than one turn spent on it would. */
const CHOICE_GAIN = 1.3;
/** About how often a turn ends with dice all alike. */
const JOKER_RATE = 0.03;

function endingsOf(side: Side): number[] {
  const { card } = side;
  return holesIn(side.open).flatMap((hole) =>
    Array.from({ length: card.firstEnding(hole + 1) - card.firstEnding(hole) }, (_, i) => card.firstEnding(hole) + i),
  );
}

function pointsOf(side: Side, ending: number): number {
  return side.scoreOf(ending) + side.bonusOf(ending);
}

/**
 * Equities in a game won on totals. Alone, that is the expected final total. Against an opponent it is the chance
 * that the final difference, taken as bell-shaped around its exact mean, falls the mover's way. That curve bends
 * upward below the middle, so a player who is behind takes risks and one who is ahead avoids them.
 * The last turn of each player is exact.
 */
export class TotalsEstimate {
  private readonly card: Scorecard;
  /** Absent for a card that is too large to solve, and for a hole played on its own. */
  private readonly table: CardTable | undefined;
  /** Of one turn spent on each hole. */
  private readonly means: number[] = [];
  private readonly variances: number[] = [];

  constructor(card: Scorecard, table: CardTable | undefined) {
    this.card = card;
    this.table = table;
    const { rolls } = keepsOf(card.dice);
    for (let hole = 0; hole < card.holes.length; hole++) {
      const { mean, bestKeep } = solveTurn(card.dice, card.rules.rolls, (roll) => card.scoreAt(hole, roll));
      const chances = finalChances(card.dice, card.rules.rolls, bestKeep);
      this.means.push(mean);
      this.variances.push(sum(chances.map((chance, roll) => chance * (card.scoreAt(hole, rolls[roll]) - mean) ** 2)));
    }
  }

  /** Whether `fill` is exact in this position. */
  isExact({ mover, players }: CardMatch): boolean {
    return (players === 1 && this.table !== undefined) || (mover.unfilled & (mover.unfilled - 1)) === 0;
  }

  /** What is still to come on a card with these holes unfilled: a rough mean, and the variance for any gap. */
  private ahead(unfilled: number): { mean: number; variance(gap: number, jokerBox: number): number } {
    const { card, means, variances } = this;
    const { upperBonus, joker } = card.definition;
    const total = (values: readonly number[], mask: number): number => sum(holesIn(mask).map((hole) => values[hole]));
    const upper = unfilled & card.bonusHoles;
    const upperMean = total(means, upper) * CHOICE_GAIN;
    const upperSpread = Math.sqrt(total(variances, upper));
    const lower = total(variances, unfilled & ~upper);
    const jokers = holesIn(unfilled).length * JOKER_RATE * (joker?.bonus ?? 0) ** 2;
    return {
      mean: total(means, unfilled),
      variance(gap, jokerBox) {
        const chance = gap > 0 && upper !== 0 ? logistic((NORMAL_SLOPE * (upperMean - gap)) / upperSpread) : 0;
        // The bonus rises and falls with the upper boxes, so the two spreads add.
        const bonusSpread = (upperBonus?.points ?? 0) * Math.sqrt(chance * (1 - chance));
        return lower + (upperSpread + bonusSpread) ** 2 + (jokerBox > 0 ? jokers : 0);
      },
    };
  }

  fill(match: CardMatch, worth: Float64Array): void {
    const { card, table } = this;
    const { mover, other, players } = match;
    if (players === 2 && this.isExact(match)) {
      this.fillLastTurn(match, worth);
      return;
    }
    const theirs = this.ahead(other.unfilled);
    const theirMean = other.total + (table?.toCome(other) ?? theirs.mean);
    const theirVariance = theirs.variance(other.gap, other.jokerBox);
    for (const hole of holesIn(mover.open)) {
      const mine = this.ahead(mover.unfilled & ~(1 << hole));
      for (let ending = card.firstEnding(hole); ending < card.firstEnding(hole + 1); ending++) {
        const score = mover.scoreOf(ending);
        const mean = mover.total + pointsOf(mover, ending) + (table?.toComeAfter(mover, hole, score) ?? mine.mean);
        const variance = mine.variance(mover.gapAfter(hole, score), hole === card.jokerHole ? score : mover.jokerBox);
        worth[ending] =
          players === 1
            ? mean
            : logistic((NORMAL_SLOPE * (mean - theirMean)) / Math.sqrt(variance + theirVariance + 1));
      }
    }
  }

  private fillLastTurn({ mover, other }: CardMatch, worth: Float64Array): void {
    const endings = endingsOf(mover);
    const answers = endingsOf(other);
    const theirResult = (ending: number, points: number): number =>
      (Math.sign(other.total + points - mover.total - pointsOf(mover, ending)) + 1) / 2;
    const theirs =
      answers.length === 0
        ? endings.map((ending) => theirResult(ending, 0))
        : expectEach(this.card, endings.length, (i, into) => {
            for (const answer of answers) into[answer] = theirResult(endings[i], pointsOf(other, answer));
          });
    for (const [i, ending] of endings.entries()) worth[ending] = Math.max(0, 1 - theirs[i]);
  }
}
