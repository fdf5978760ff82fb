import { InputError } from "../base/errors.js";
import { memoize, unique } from "../base/lists.js";
import { perGame } from "../games/game.js";
import { holesIn, lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { EMPTY, Side } from "../games/scorecard/side.js";
import { formatCount } from "../text/numbers.js";
import { type CardStates, statesOn, sumsOf } from "./card-states.js";
import type { StateBatch } from "./state-batch.js";

/** At eight bytes each, this is a table of 256 MB. */
export const MAX_STATES: number = 2 ** 25;

export function isSolvable(card: Scorecard): boolean {
  return statesOn(card).count <= MAX_STATES;
}

export function estimateNote({ name }: Scorecard): string {
  return `${name} is too large to solve, so the points still to come are a fitted estimate.`;
}

/** Refuses a card that is too large for something that cannot be estimated. */
export function requireSolvable({ card, count }: CardStates, what: string, fix: string): void {
  if (count > MAX_STATES)
    throw new InputError(
      `${card.name} is too large for ${what}: it has ${formatCount(count)} states, and the limit is ${formatCount(MAX_STATES)}. ${fix}`,
    );
}

/** The mean of the points still to come on one player's card, when that is what is played for. */
export interface ValueFunction {
  /** True if the values are solved exactly, and false if they are fitted. */
  readonly exact: boolean;
  /** The mean total of a whole card, when it is played by them. */
  readonly expectedTotal: number;
  toCome(side: Side): number;
  /** The points still to come once `score` is written in `hole`. */
  toComeAfter(side: Side, hole: number, score: number): number;
  /** Sets each ending of the `open` holes to the points that it brings, now and from the later turns. */
  fill(side: Side, worth: Float64Array, open?: number): void;
}

/**
 * Splits the reachable gaps. `live` ones must be solved, 0 among them. In `lost` ones the bonus is out of reach, so gap 0
 * is copied.
 */
type Gaps = { live: number[]; lost: number[] };

const knownGaps = perGame((_: Scorecard) => new Map<number, Gaps>());

function gapsFor(states: CardStates, unfilled: number): Gaps {
  const { card } = states;
  const upper = unfilled & card.bonusHoles;
  return memoize(knownGaps(card), upper, () => {
    const sums = sumsOf(card, card.bonusHoles & ~upper, card.bonusThreshold);
    const gaps = unique([...sums.map((sum) => card.bonusThreshold - sum), 0]);
    const isLive = (gap: number): boolean => gap === 0 || states.bonusInReach(upper, gap);
    return { live: gaps.filter(isLive), lost: gaps.filter((gap) => !isLive(gap)) };
  });
}

/** For every state of one player's card, the mean of the points still to come at best play. */
export class CardValues implements ValueFunction {
  readonly exact = true;
  readonly card: Scorecard;
  readonly values: Float64Array;
  readonly states: CardStates;

  constructor(card: Scorecard, values: Float64Array, states = statesOn(card)) {
    this.card = card;
    this.values = values;
    this.states = states;
  }

  private baseAfter(side: Side, hole: number, score: number): number {
    return this.states.base(side.unfilled & ~(1 << hole), hole === this.card.jokerHole ? score : side.jokerBox);
  }

  get expectedTotal(): number {
    return this.toCome(new Side(this.card));
  }

  toCome(side: Side): number {
    return this.values[this.states.base(side.unfilled, side.jokerBox) + side.gap];
  }

  toComeAfter(side: Side, hole: number, score: number): number {
    return this.values[this.baseAfter(side, hole, score) + side.gapAfter(hole, score)];
  }

  /** The points that one of a hole's endings brings, now and from the later turns. */
  worthOf(side: Side, hole: number, ending: number): number {
    const score = side.scoreOf(ending);
    return score + side.bonusOf(ending) + this.toComeAfter(side, hole, score);
  }

  /** Sets each ending of the `open` holes to its `worthOf`, more quickly. */
  fill(side: Side, worth: Float64Array, open: number = side.open): void {
    const { card, values } = this;
    const { gap, jokerBox } = side;
    const earned = card.bonusAt(gap);
    // The table is far larger than the processor's cache. With no branch between these reads, their waits overlap.
    for (let left = open; left !== 0; left &= left - 1)
      worth[card.firstEnding(lowestHole(left))] =
        values[this.states.base(side.unfilled ^ (left & -left), jokerBox) + gap];
    for (let left = open; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      const end = card.firstEnding(hole + 1);
      const base = this.baseAfter(side, hole, 0);
      let ending = card.firstEnding(hole);
      // Jokers touch only the rolls that are all alike, whose endings come last.
      const plainEnd = hole === card.jokerHole ? ending : jokerBox === EMPTY ? end : card.firstAllAlike(hole);
      if (gap > 0 && card.bonusHoles & (1 << hole)) {
        for (; ending < plainEnd; ending++) {
          const score = card.plainScore(ending);
          const short = Math.max(0, gap - score);
          worth[ending] = score + card.bonusAt(short) - earned + values[base + short];
        }
      }
      for (const later = values[base + gap]; ending < plainEnd; ending++)
        worth[ending] = card.plainScore(ending) + later;
      for (; ending < end; ending++) worth[ending] = this.worthOf(side, hole, ending);
    }
  }

  /** As `fill`, with −1 for each ending that is closed or not allowed. */
  fillAllowed(side: Side, worth: Float64Array): void {
    this.fill(side, worth.fill(-1));
    for (let left = side.jokerBox === EMPTY ? 0 : side.open; left !== 0; left &= left - 1) {
      const end = this.card.firstEnding(lowestHole(left) + 1);
      for (let ending = this.card.firstAllAlike(lowestHole(left)); ending < end; ending++)
        if (!side.allows(ending)) worth[ending] = -1;
    }
  }

  /** Solves every state that can be reached with these sets of unfilled holes. The layer before must be done. */
  solve(masks: Int32Array, batch: StateBatch): void {
    const side = new Side(this.card);
    const { card, states } = this;
    const copies: [base: number, gaps: readonly number[]][] = [];
    side.gap = 0;
    for (const unfilled of masks) {
      side.unfilled = unfilled;
      const { live, lost } = gapsFor(states, unfilled);
      for (const jokerBox of states.jokerBoxes(unfilled)) {
        side.jokerBox = jokerBox;
        for (const hole of holesIn(states.distinct(side.open))) {
          const counts = (card.bonusHoles & (1 << hole)) !== 0;
          for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
            if (jokerBox !== EMPTY && !side.allows(ending)) continue;
            const score = side.scoreOf(ending);
            batch.addEnding(
              ending,
              score + side.bonusOf(ending),
              counts ? score : 0,
              this.baseAfter(side, hole, score),
            );
          }
        }
        batch.addStates(this.values, this.states.base(unfilled, jokerBox), live);
        copies.push([this.states.base(unfilled, jokerBox), lost]);
      }
    }
    batch.flush(this.values);
    for (const [base, lost] of copies) for (const gap of lost) this.values[base + gap] = this.values[base];
  }
}
