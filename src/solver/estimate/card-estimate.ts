// The points to come on a card that is too large to solve. For each number of unfilled holes they are a sum of weights: for
// each hole and each pair of holes, and for some guesses at the upper bonus, on top of what
// that is worth on the reduced card. Changing the inputs means raising the cache's version.

import { perGame } from "../../games/game.js";
import { countHoles, lowestHole } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { Side } from "../../games/scorecard/side.js";
import type { Interval } from "../../stats/intervals.js";
import { type CardStates, statesOn } from "../card-states.js";
import type { ValueFunction } from "../whole-card.js";
import { BONUS_FEATURES, BonusFeatures } from "./bonus-features.js";
import { reducedBonus, reducedStatesOn } from "./reduced-card.js";

/** The guesses have weights of their own with one, two, three and more upper holes left. */
const UPPER_COUNTS = 4;
/** A table starts with the mean total in play, and its interval. */
const HEAD = 3;

const outlookOf = perGame((card: Scorecard) => new BonusFeatures(card));

/**
 * Where in a layer's weights each kind starts. A hole has a weight of its own, and two more that count as far as the bonus
 * is likely and as far as it is in doubt. Jokers that pay count as one more hole.
 */
export function layoutOf(
  card: Scorecard,
): Record<"guesses" | "singles" | "likely" | "doubtful" | "pairs" | "size", number> {
  const marks = card.holes.length + 1;
  const [singles, likely, doubtful, pairs] = [0, 1, 2, 3].map(
    (kind) => 1 + UPPER_COUNTS * BONUS_FEATURES + kind * marks,
  );
  return { guesses: 1, singles, likely, doubtful, pairs, size: pairs + (marks * (marks - 1)) / 2 };
}

const likelihood = (guesses: Float64Array): number => guesses[3];
const doubt = (guesses: Float64Array): number => guesses[5] - guesses[1];

/** The length of a table before the solved reduced card, which comes last. */
export function estimateSize(card: Scorecard): number {
  return HEAD + card.holes.length * layoutOf(card).size;
}

/** The weights that count in a state, and how much. They add to the reduced card's `bonus`. */
export type EstimateInputs = { places: Int32Array; amounts: Float64Array; length: number; bonus: number };

export class CardEstimate implements ValueFunction {
  readonly exact = false;
  readonly card: Scorecard;
  readonly table: Float64Array;
  private readonly states: CardStates;
  private readonly layout: ReturnType<typeof layoutOf>;
  private readonly outlook: BonusFeatures;
  private readonly reduced: { states?: CardStates; values: Float64Array };
  private readonly inputs: EstimateInputs;
  private readonly guesses = new Float64Array(BONUS_FEATURES);
  /** A one-entry cache of the terms that do not depend on the gap, since all of a hole's endings leave the same holes open. */
  private readonly last = { unfilled: 0, jokersPay: false, usual: 0, layer: 0, worth: 0, likely: 0, doubtful: 0 };

  constructor(card: Scorecard, table: Float64Array) {
    this.card = card;
    this.table = table;
    this.states = statesOn(card);
    this.layout = layoutOf(card);
    this.outlook = outlookOf(card);
    this.reduced = { ...reducedStatesOn(card), values: table.subarray(estimateSize(card)) };
    this.inputs = {
      places: new Int32Array(this.layout.size),
      amounts: new Float64Array(this.layout.size),
      length: 0,
      bonus: 0,
    };
  }

  get expectedTotal(): number {
    return this.table[0];
  }

  /** The mean total that it reaches in play, as that was measured. */
  get measured(): Interval {
    const [value, low, high] = this.table;
    return { value, low, high };
  }

  set measured({ value, low, high }: Interval) {
    this.table.set([value, low, high]);
  }

  /** Sets the weights for so many unfilled holes. */
  setLayer(holes: number, weights: ArrayLike<number>): void {
    this.table.set(weights, HEAD + (holes - 1) * this.layout.size);
    this.last.unfilled = 0;
  }

  /** A state's inputs. The object is reused. */
  inputsOf({ unfilled, gap, jokerBox }: Side): EstimateInputs {
    const usual = this.states.canonical(unfilled);
    const marks = this.listHoles(usual, jokerBox > 0);
    const first = this.guess(usual, gap);
    for (let guess = 0; first > 0 && guess < BONUS_FEATURES; guess++) this.add(first + guess, this.guesses[guess]);
    for (let left = first > 0 ? marks : 0; left !== 0; left &= left - 1) {
      this.add(this.layout.likely + lowestHole(left), likelihood(this.guesses));
      this.add(this.layout.doubtful + lowestHole(left), doubt(this.guesses));
    }
    return this.inputs;
  }

  private add(place: number, amount: number): void {
    const { inputs } = this;
    inputs.places[inputs.length] = place;
    inputs.amounts[inputs.length++] = amount;
  }

  /** Starts the inputs afresh with those of the holes, and returns the mask of the ones that count. */
  private listHoles(unfilled: number, jokersPay: boolean): number {
    const { card, layout } = this;
    const holes = card.holes.length;
    // The filled holes say as much as the unfilled ones, and the fewer have fewer pairs.
    const marks = (2 * countHoles(unfilled) > holes ? card.allHoles ^ unfilled : unfilled) | (+jokersPay << holes);
    this.inputs.length = 0;
    this.add(0, 1);
    for (let left = marks; left !== 0; left &= left - 1) {
      const mark = lowestHole(left);
      this.add(layout.singles + mark, 1);
      for (let below = marks ^ left; below !== 0; below &= below - 1)
        this.add(layout.pairs + (mark * (mark - 1)) / 2 + lowestHole(below), 1);
    }
    return marks;
  }

  /** Sets the guesses, and returns the place of their weights; or 0 if no more bonus can be had. */
  private guess(unfilled: number, gap: number): number {
    const upper = unfilled & this.card.bonusHoles;
    this.inputs.bonus = 0;
    if (gap === 0 || !this.states.bonusInReach(upper, gap)) return 0;
    const { states, values } = this.reduced;
    if (states) this.inputs.bonus = reducedBonus(states, values, unfilled, gap, this.guesses);
    else this.outlook.fillFeatures(upper, gap, this.guesses);
    return this.layout.guesses + BONUS_FEATURES * (Math.min(UPPER_COUNTS, countHoles(upper)) - 1);
  }

  private pointsAhead(unfilled: number, gap: number, jokersPay: boolean): number {
    const { last, table, inputs, guesses } = this;
    if (unfilled === 0) return 0;
    if (unfilled !== last.unfilled || jokersPay !== last.jokersPay) {
      last.unfilled = unfilled;
      last.jokersPay = jokersPay;
      last.usual = this.states.canonical(unfilled);
      last.layer = HEAD + (countHoles(unfilled) - 1) * this.layout.size;
      last.worth = last.likely = last.doubtful = 0;
      for (let left = this.listHoles(last.usual, jokersPay); left !== 0; left &= left - 1) {
        last.likely += table[last.layer + this.layout.likely + lowestHole(left)];
        last.doubtful += table[last.layer + this.layout.doubtful + lowestHole(left)];
      }
      for (let at = 0; at < inputs.length; at++) last.worth += table[last.layer + inputs.places[at]];
    }
    const first = this.guess(last.usual, gap);
    if (first === 0) return Math.max(0, last.worth);
    let value = inputs.bonus + last.worth + last.likely * likelihood(guesses) + last.doubtful * doubt(guesses);
    for (let guess = 0; guess < BONUS_FEATURES; guess++) value += guesses[guess] * table[last.layer + first + guess];
    return Math.max(0, value);
  }

  toCome({ unfilled, gap, jokerBox }: Side): number {
    return this.pointsAhead(unfilled, gap, jokerBox > 0);
  }

  toComeAfter(side: Side, hole: number, score: number): number {
    const jokerBox = hole === this.card.jokerHole ? score : side.jokerBox;
    return this.pointsAhead(side.unfilled & ~(1 << hole), side.gapAfter(hole, score), jokerBox > 0);
  }

  fill(side: Side, worth: Float64Array, open: number = side.open): void {
    const { card } = this;
    for (let left = open; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      const byScore = hole === card.jokerHole || (side.gap > 0 && (card.bonusHoles & (1 << hole)) !== 0);
      let later = byScore ? 0 : this.toComeAfter(side, hole, 0);
      for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
        const score = side.scoreOf(ending);
        if (byScore) later = this.toComeAfter(side, hole, score);
        worth[ending] = score + side.bonusOf(ending) + later;
      }
    }
  }
}
