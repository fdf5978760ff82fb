// The states of one player's card, as far as the points to come depend on them.

import { memoize, range } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import { perGame } from "../games/game.js";
import { bonusStepsOf } from "../games/scorecard/definition.js";
import { countHoles, holesIn } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { EMPTY, type Side } from "../games/scorecard/side.js";

const LOW_MASK_BITS = 15;
const MAX_REMEMBERED = 2 ** 14;

/** Adds up a whole number for each hole in a mask, in two look-ups. */
export function maskSummer(numbers: readonly number[]): (mask: number) => number {
  const [low, high] = [numbers.slice(0, LOW_MASK_BITS), numbers.slice(LOW_MASK_BITS)].map((part) => {
    const sums = new Int32Array(2 ** part.length);
    for (let mask = 1; mask < sums.length; mask++)
      sums[mask] = sums[mask & (mask - 1)] + part[31 - Math.clz32(mask & -mask)];
    return sums;
  });
  return (mask) => low[mask & ((1 << LOW_MASK_BITS) - 1)] + high[mask >> LOW_MASK_BITS];
}

/** Every score that a hole can hold, a joker's too. */
export function scoresIn(card: Scorecard, hole: number): number[] {
  return [...card.possibleScores(hole), card.definition.holes[hole].jokerPoints ?? 0];
}

/** The most that the holes in a mask can hold. */
export const maxScoreOf = perGame((card: Scorecard) =>
  maskSummer(card.holes.map((_, hole) => Math.max(...scoresIn(card, hole)))),
);

/** The sums that the holes in a mask can come to, where any above `cap` counts as that. */
export function sumsOf(card: Scorecard, mask: number, cap: number): number[] {
  let sums = [0];
  for (const scores of holesIn(mask).map((hole) => scoresIn(card, hole))) {
    const next = new Set<number>();
    for (const sum of sums) for (const score of scores) next.add(Math.min(cap, sum + score));
    sums = [...next];
  }
  return sums;
}

/** The masks of the holes of which it matters only how many are left: equal ones or, if they are played in order, all. */
export const equivalentHoleMasks = perGame((card: Scorecard): number[] => {
  if (card.definition.order === "course") return [card.allHoles];
  const kinds = new Map<string, number>();
  for (const [hole, { jokerPoints }] of card.definition.holes.entries()) {
    const scores = range(card.endingRows).map((unused) =>
      keepsOf(card.dice).rolls.map((roll) => card.scoreAt(hole, roll, unused)),
    );
    const roles = [card.bonusHoles, ...(card.jokerHole < 0 ? [] : [1 << card.jokerHole, ...card.faceHoles])];
    const key = [scores, jokerPoints, roles.map((mask) => (mask >> hole) & 1)].join();
    kinds.set(key, (kinds.get(key) ?? 0) | (1 << hole));
  }
  return [...kinds.values()];
});

/**
 * Numbers the states: the unfilled holes, whether jokers pay, and the gap to the upper bonus. Of equal holes, only how many
 * are left is counted. The usual mask for so many has the last of them, since play fills the earliest among equals.
 */
export class CardStates {
  readonly card: Scorecard;
  /** The holes that may be unfilled. */
  readonly within: number;
  readonly gaps: number;
  readonly count: number;
  /** How many states have the same unfilled holes. */
  readonly perMask: number;
  private readonly flags: number;
  private readonly sets: number;
  private readonly setOf: (unfilled: number) => number;
  /** For each kind of hole, the usual mask for each number that are left. */
  private readonly kinds: number[][];
  private readonly top: (mask: number) => number;
  private readonly alike = new Map<number, Uint16Array>();

  /** `equal` are the masks of the holes that count as equal. */
  constructor(card: Scorecard, within = card.allHoles, equal = equivalentHoleMasks(card)) {
    const strides = card.holes.map(() => 0);
    let sets = 1;
    this.kinds = equal.map((kind) => {
      const masks = [0];
      for (const hole of holesIn(kind & within).reverse()) masks.push(masks[masks.length - 1] | (1 << hole));
      for (const hole of holesIn(kind)) strides[hole] = sets;
      sets *= masks.length;
      return masks;
    });
    this.card = card;
    this.within = within;
    this.sets = sets;
    this.setOf = maskSummer(strides);
    this.gaps = card.bonusThreshold + 1;
    this.flags = card.jokerHole < 0 ? 1 : 2;
    this.perMask = this.flags * this.gaps;
    this.count = sets * this.perMask;
    this.top = maxScoreOf(card);
  }

  /** Where the states with these unfilled holes start; the gap is added to it. */
  base(unfilled: number, jokerBox: number): number {
    return (this.setOf(unfilled) * this.flags + (jokerBox > 0 ? 1 : 0)) * this.gaps;
  }

  private maskOf(set: number): number {
    let mask = 0;
    let left = set;
    for (const masks of this.kinds) {
      mask |= masks[left % masks.length];
      left = (left / masks.length) | 0;
    }
    return mask;
  }

  /** The canonical mask: equal holes are filled lowest first. */
  canonical(unfilled: number): number {
    return this.sets > this.card.allHoles ? unfilled : this.maskOf(this.setOf(unfilled));
  }

  /** One hole from each class of interchangeable open holes. The others lead to the same states. */
  distinct(open: number): number {
    let mask = 0;
    for (const kind of equivalentHoleMasks(this.card)) mask |= open & kind & -(open & kind);
    return mask;
  }

  /** The usual masks, by how many holes they have, from one. A layer depends only on the one before. */
  layers(): Int32Array[] {
    const layers: number[][] = holesIn(this.within).map(() => []);
    for (let set = 1; set < this.sets; set++) {
      const mask = this.maskOf(set);
      layers[countHoles(mask) - 1].push(mask);
    }
    return layers.map((masks) => Int32Array.from(masks));
  }

  /** What the joker's box may hold with these holes unfilled, where 1 stands for any score. */
  jokerBoxes(unfilled: number): number[] {
    const { jokerHole } = this.card;
    return jokerHole < 0 || unfilled & (1 << jokerHole) ? [EMPTY] : [0, 1];
  }

  /** Whether some more of the upper bonus can still be earned. If not, a state is as good as the one with no gap. */
  bonusInReach(unfilled: number, gap: number): boolean {
    const { card } = this;
    return card.bonusAt(Math.max(0, gap - this.top(unfilled & card.bonusHoles))) > card.bonusAt(gap);
  }

  /** The number of a state. */
  stateOf({ unfilled, gap, jokerBox }: Side): number {
    return this.base(unfilled, jokerBox) + (gap > 0 && this.bonusInReach(unfilled, gap) ? gap : 0);
  }

  /** For each gap, the widest that is as good with these holes unfilled: with only the sixes left, 1 is as good as 6. */
  canonicalGaps(unfilled: number): Uint16Array {
    const { card, gaps } = this;
    const upper = unfilled & card.bonusHoles;
    const make = (): Uint16Array => {
      const sums = new Set([0, ...sumsOf(card, upper, gaps)]);
      const steps = bonusStepsOf(card.definition).map(({ threshold }) => card.bonusThreshold - threshold);
      const widest = new Uint16Array(gaps);
      for (let gap = gaps - 1; gap > 0; gap--) {
        const isLast = gap === gaps - 1 || steps.some((step) => sums.has(gap - step));
        if (this.bonusInReach(upper, gap)) widest[gap] = isLast ? gap : widest[gap + 1];
      }
      return widest;
    };
    return memoize(this.alike, upper, make, MAX_REMEMBERED);
  }

  /** As `stateOf`, with one number for all the gaps that are alike. */
  classOf({ unfilled, gap, jokerBox }: Side): number {
    return this.base(unfilled, jokerBox) + (gap > 0 ? this.canonicalGaps(unfilled)[gap] : 0);
  }

  /** Sets a side to a state. */
  setSide(side: Side, state: number): void {
    const rest = Math.floor(state / this.gaps);
    side.gap = state % this.gaps;
    side.unfilled = this.maskOf(Math.floor(rest / this.flags));
    side.jokerBox = this.flags === 1 || side.unfilled & (1 << this.card.jokerHole) ? EMPTY : rest % this.flags;
  }
}

/** The states of a whole card. */
export const statesOn = perGame((card: Scorecard) => new CardStates(card));

/** A bound on the points that a side can still make. */
export function mostToCome({ card, unfilled, gap, jokerBox }: Side): number {
  const top = maxScoreOf(card);
  const jokers = jokerBox === 0 ? 0 : countHoles(unfilled) - Number(jokerBox === EMPTY);
  const bonus = card.bonusAt(Math.max(0, gap - top(unfilled & card.bonusHoles))) - card.bonusAt(gap);
  return top(unfilled) + bonus + jokers * (card.definition.joker?.bonus ?? 0);
}
