import { listOf } from "../../base/lists.js";
import { FACES, type Packed, packAlike } from "../../dice/packed.js";
import { bonusStepsOf } from "./definition.js";
import { lowestHole } from "./hole-masks.js";
import type { Scorecard } from "./scorecard.js";

/** The score of a hole that is not filled. */
export const EMPTY = -1;

/** One player's card, and what the rules allow and pay on it. */
export class Side {
  readonly card: Scorecard;
  readonly scores: number[];
  /** The mask of the holes still to fill. */
  unfilled: number;
  /** Points still needed for the whole upper bonus; 0 if it is earned or there is none. */
  gap: number;
  /** Bonus points earned. */
  extra = 0;
  /** Holes and bonuses together. */
  total = 0;
  /** The score in the hole that brings jokers into play. */
  jokerBox: number = EMPTY;

  private readonly inOrder: boolean;

  constructor(card: Scorecard, scores: number[] = new Array<number>(card.holes.length).fill(EMPTY)) {
    this.card = card;
    this.inOrder = card.definition.order === "course";
    this.scores = scores;
    this.unfilled = card.allHoles;
    this.gap = card.bonusThreshold;
  }

  clone(): Side {
    const copy = new Side(this.card, this.scores.slice());
    copy.unfilled = this.unfilled;
    copy.gap = this.gap;
    copy.extra = this.extra;
    copy.total = this.total;
    copy.jokerBox = this.jokerBox;
    return copy;
  }

  /** The mask of the holes that may be filled this turn. */
  get open(): number {
    return this.inOrder ? this.unfilled & -this.unfilled : this.unfilled;
  }

  /** Whether the upper bonus is still to earn, with a hole left to earn it in. */
  get bonusOpen(): boolean {
    return this.gap > 0 && (this.unfilled & this.card.bonusHoles) !== 0;
  }

  /** Points still needed for the next step of the upper bonus; 0 if there is none. */
  get toNextStep(): number {
    const reached = this.card.bonusThreshold - this.gap;
    return (
      (bonusStepsOf(this.card.definition).find(({ threshold }) => threshold > reached)?.threshold ?? reached) - reached
    );
  }

  /** What a roll scores in each hole, jokers included. Not to be changed. */
  scoresOf(roll: Packed, unused: number): readonly number[] {
    const { card } = this;
    if (this.jokerBox === EMPTY || !card.isJoker(roll)) return card.scoresOf(roll, unused);
    return listOf(card.turnsPerSeat, (hole) => this.scoreOf(card.endingAt(hole, roll, unused)));
  }

  /** The mask of the holes in which this roll may be written. */
  legalFor(roll: Packed): number {
    return this.jokerBox === EMPTY ? this.open : this.legalForFace(this.card.ending(this.card.endingAt(0, roll)).face);
  }

  private legalForFace(face: number): number {
    const { card, open } = this;
    if (face === 0 || this.jokerBox === EMPTY || card.definition.joker?.rule !== "forced") return open;
    return open & card.faceHoles[face] || open & ~card.faceHoles[0] || open;
  }

  allows(ending: number): boolean {
    const { hole, face } = this.card.ending(ending);
    return (this.legalForFace(face) & (1 << hole)) !== 0;
  }

  /** As `Board.maskForbidden`. */
  maskForbidden(worth: Float64Array): void {
    const { card } = this;
    if (this.jokerBox === EMPTY) return;
    for (const face of FACES) {
      const roll = packAlike(face, card.dice);
      const legal = this.legalFor(roll);
      if (legal === this.open) continue;
      // One ending may serve several numbers of throws, so it takes the lowest of theirs.
      let lowest = worth[card.endingAt(lowestHole(legal), roll)];
      for (let unused = 1; unused < card.endingRows; unused++)
        lowest = Math.min(lowest, worth[card.endingAt(lowestHole(legal), roll, unused)]);
      for (let left = this.open & ~legal; left !== 0; left &= left - 1)
        for (let unused = 0; unused < card.endingRows; unused++)
          worth[card.endingAt(lowestHole(left), roll, unused)] = lowest;
    }
  }

  /** The points that an ending puts in its hole. */
  scoreOf(ending: number): number {
    const { card } = this;
    const score = card.plainScore(ending);
    if (this.jokerBox === EMPTY) return score;
    const { hole, face } = card.ending(ending);
    const wild = face > 0 && card.definition.joker?.rule !== "none" && !(this.unfilled & card.faceHoles[face]);
    return wild ? Math.max(score, card.definition.holes[hole].jokerPoints ?? 0) : score;
  }

  /** The bonus points that an ending earns. */
  bonusOf(ending: number): number {
    if (this.gap === 0 && this.jokerBox <= 0) return 0;
    const { card, gap } = this;
    const { hole, face } = card.ending(ending);
    const { joker } = card.definition;
    const upper = gap > 0 ? card.bonusAt(this.gapAfter(hole, this.scoreOf(ending))) - card.bonusAt(gap) : 0;
    return upper + (joker && face > 0 && this.jokerBox > 0 ? joker.bonus : 0);
  }

  /** An ending's score and bonus together. */
  pointsOf(ending: number): number {
    return this.scoreOf(ending) + this.bonusOf(ending);
  }

  gapAfter(hole: number, score: number): number {
    return this.card.bonusHoles & (1 << hole) ? Math.max(0, this.gap - score) : this.gap;
  }

  fill(hole: number, score: number, bonus: number): void {
    this.scores[hole] = score;
    this.unfilled &= ~(1 << hole);
    this.gap = this.gapAfter(hole, score);
    this.extra += bonus;
    this.total += score + bonus;
    if (hole === this.card.jokerHole) this.jokerBox = score;
  }

  /** Writes an ending on the card. */
  write(ending: number): void {
    const { hole, score } = this.card.ending(ending);
    if (this.gap === 0 && this.jokerBox === EMPTY) this.fill(hole, score, 0);
    else this.fill(hole, this.scoreOf(ending), this.bonusOf(ending));
  }

  /** Hole id → score, for the filled holes; or for those that were filled when `unfilled` was the mask of the others. */
  filled(unfilled: number = this.unfilled): Record<string, number> {
    const filled: Record<string, number> = {};
    const { card, scores } = this;
    for (let left = card.allHoles & ~unfilled; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      if (scores[hole] !== EMPTY) filled[card.idAt(hole)] = scores[hole];
    }
    return filled;
  }
}

/** A seat's opponent or, among several, the one with the highest total: the earliest among equals. */
export function rivalAmong(sides: readonly Side[], seat: number): Side {
  let rival = sides[seat === 0 ? 1 : 0];
  for (let at = 1; at < sides.length; at++) if (at !== seat && sides[at].total > rival.total) rival = sides[at];
  return rival;
}
