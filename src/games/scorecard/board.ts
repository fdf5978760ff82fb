import { listOf, sum } from "../../base/lists.js";
import { alike, FACES, type Packed } from "../../dice/packed.js";
import type { Position } from "../position.js";
import { holesIn, lowestHole, type Scorecard } from "./scorecard.js";

/** The score of a hole that is not filled. */
export const EMPTY = -1;

/** One player's card, and what the rules allow and pay on it. */
export class Side {
  readonly card: Scorecard;
  readonly scores: number[];
  /** The mask of the holes still to fill. */
  unfilled: number;
  /** Points still needed for the upper bonus; 0 if it is earned or there is none. */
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
    this.gap = card.definition.upperBonus?.threshold ?? 0;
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

  /** Gives each ending that the joker rule forbids the worth of a legal one for the same roll, so it changes nothing. */
  coverForbidden(worth: Float64Array): void {
    if (this.jokerBox === EMPTY) return;
    const { card } = this;
    for (const face of FACES) {
      const roll = alike(face, card.dice);
      const legal = this.legalForFace(face);
      for (let left = this.open & ~legal; left !== 0; left &= left - 1) {
        worth[card.endingAt(lowestHole(left), roll)] = worth[card.endingAt(lowestHole(legal), roll)];
      }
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
    const { hole, face } = this.card.ending(ending);
    const { upperBonus, joker } = this.card.definition;
    const upper = upperBonus && this.gap > 0 && this.gapAfter(hole, this.scoreOf(ending)) === 0 ? upperBonus.points : 0;
    return upper + (joker && face > 0 && this.jokerBox > 0 ? joker.bonus : 0);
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

  /** Hole id → score, for the filled holes. */
  filled(): Record<string, number> {
    const filled: Record<string, number> = {};
    for (let hole = 0; hole < this.scores.length; hole++) {
      if (this.scores[hole] !== EMPTY) filled[this.card.holes[hole]] = this.scores[hole];
    }
    return filled;
  }
}

const STAGES = ["opening", "middle", "endgame"];

/** The cards of a game on a scorecard, for one to six players. */
export class CardBoard {
  readonly kind = "scorecard";
  readonly game: Scorecard;
  readonly players: number;
  /** In seat order. A player alone has a second, with nothing to fill. */
  readonly sides: Side[];
  /** Only poker dice has the pub rule. */
  readonly setsThrows = false;
  /** Who is to move, from 0. */
  seat = 0;
  turnsPlayed = 0;

  constructor(game: Scorecard, players: number, sides: Side[] = listOf(Math.max(2, players), () => new Side(game))) {
    this.game = game;
    this.players = players;
    this.sides = sides;
    if (players === 1) this.sides[1].unfilled = 0;
  }

  /** One hole played as if the card had no other, with no bonus; the opponent may have posted a score. */
  static singleHole(game: Scorecard, hole: number, posted: number = EMPTY): CardBoard {
    const board = new CardBoard(game, 2);
    for (const side of board.sides) {
      side.unfilled = 1 << hole;
      side.gap = 0;
    }
    if (posted !== EMPTY) {
      board.mover.fill(hole, posted, 0);
      board.seat = 1;
    }
    return board;
  }

  get mover(): Side {
    return this.sides[this.seat];
  }

  get other(): Side {
    return this.rivalOf(this.seat);
  }

  /** All but the mover's, in seat order. */
  get others(): Side[] {
    return this.sides.filter((_, seat) => seat !== this.seat && seat < this.players);
  }

  /** A seat's opponent or, among several, the one with the highest total: the earliest among equals. */
  rivalOf(seat: number): Side {
    const { sides } = this;
    let rival = sides[seat === 0 ? 1 : 0];
    for (let at = 1; at < sides.length; at++) if (at !== seat && sides[at].total > rival.total) rival = sides[at];
    return rival;
  }

  get over(): boolean {
    return this.mover.unfilled === 0;
  }

  get throwsAllowed(): number {
    return this.game.rules.rolls;
  }

  /** What the mover plays for, in words. */
  get equityName(): string {
    return this.players === 1 ? "expected total" : "chance of winning";
  }

  /** The part of the game that the mover's turn belongs to. */
  get stage(): string {
    return STAGES[Math.floor((3 * this.turnsPlayed) / (this.players * this.game.holes.length))];
  }

  clone(): CardBoard {
    const copy = new CardBoard(
      this.game,
      this.players,
      listOf(this.sides.length, (seat) => this.sides[seat].clone()),
    );
    copy.seat = this.seat;
    copy.turnsPlayed = this.turnsPlayed;
    return copy;
  }

  /** The mask of the holes in which the mover may write this roll. */
  legalHoles(roll: Packed): number {
    return this.mover.legalFor(roll);
  }

  /** Why the mover may not write this roll in a hole; nothing if that is legal. */
  refusalOf(roll: Packed, hole: number): string | undefined {
    const legal = this.legalHoles(roll);
    if (legal & (1 << hole)) return undefined;
    const why = this.mover.scores[hole] === EMPTY ? "is not open for these dice" : "is not open: it is filled already";
    return `${this.game.holes[hole]} ${why}. Choose from: ${this.idsOf(legal).join(", ")}.`;
  }

  /** What the mover would get by writing this roll in a hole. */
  outcomeOf(roll: Packed, hole: number): { hole: string; score: number; bonus: number } {
    const ending = this.game.endingAt(hole, roll);
    return { hole: this.game.holes[hole], score: this.mover.scoreOf(ending), bonus: this.mover.bonusOf(ending) };
  }

  toPosition(): Position {
    const { mover, other, others, players } = this;
    if (players > 2) {
      const extra = { me: mover.extra, opponent: other.extra, opponents: others.map((side) => side.extra) };
      const cards = { me: mover.filled(), opponent: other.filled(), opponents: others.map((side) => side.filled()) };
      return { players, ...cards, ...(this.sides.some((side) => side.extra > 0) && { extra }) };
    }
    return {
      me: mover.filled(),
      ...(players === 2 ? { opponent: other.filled() } : { players }),
      ...(mover.extra + other.extra > 0 && { extra: { me: mover.extra, opponent: other.extra } }),
    };
  }

  /** Ends the turn by writing the roll in a hole, which must be legal for it. */
  endTurn(roll: Packed, hole: number, _unused = 0): void {
    this.turnsPlayed++;
    const side = this.mover;
    const ending = this.game.endingAt(hole, roll);
    side.fill(hole, side.scoreOf(ending), side.bonusOf(ending));
    this.seat = this.seat + 1 === this.players ? 0 : this.seat + 1;
  }

  /** How many holes a seat has won. */
  holesWon(seat: number): number {
    const mine = this.sides[seat].scores;
    const theirs = this.sides[1 - seat].scores;
    let won = 0;
    for (let hole = 0; hole < mine.length; hole++) if (theirs[hole] !== EMPTY && mine[hole] > theirs[hole]) won++;
    return won;
  }

  /** How far a seat is ahead, in whatever wins this game: holes or points. */
  lead(seat: number): number {
    if (this.game.winner === "holes") return this.holesWon(seat) - this.holesWon(1 - seat);
    return this.sides[seat].total - this.rivalOf(seat).total;
  }

  /** What each seat takes from a finished game: 1 or 0, with a tie shared; for a player alone, the total. */
  results(): number[] {
    if (this.players === 1) return [this.sides[0].total];
    const first = this.sides.map((_, seat) => Number(this.lead(seat) >= 0));
    const sharing = sum(first);
    return first.map((comesFirst) => comesFirst / sharing);
  }

  /** The ids of the holes in a mask. */
  idsOf(mask: number): string[] {
    return holesIn(mask).map((hole) => this.game.holes[hole]);
  }
}
