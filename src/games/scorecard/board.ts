import { listOf } from "../../base/lists.js";
import type { Packed } from "../../dice/packed.js";
import type { Board, MoveFormatter, Position } from "../board.js";
import { checkSeats, objectiveOf } from "../game.js";
import type { Objective } from "../objective.js";
import type { PlayedTurn, WrittenScore } from "../turn.js";
import type { Scorecard } from "./scorecard.js";
import { EMPTY, rivalAmong, Side } from "./side.js";

const STAGES = ["opening", "middle", "endgame"];

/** What became of a hole for one who has `score` against `theirs`. */
export function holeResult(score: number, theirs: number): "won" | "halved" | "lost" {
  return score > theirs ? "won" : score < theirs ? "lost" : "halved";
}

/** The cards of a game on a scorecard, for one to six players. */
export class CardBoard implements Board {
  readonly kind = "scorecard";
  readonly game: Scorecard;
  readonly objective: Objective;
  readonly players: number;
  readonly sides: Side[];
  readonly throwDependent = false;
  seat = 0;
  turnsPlayed = 0;
  /** The id of the one hole that is played, if the others are left out. */
  only: string | undefined = undefined;

  constructor(
    game: Scorecard,
    players: number,
    sides: Side[] = listOf(Math.max(2, players), () => new Side(game)),
    objective = objectiveOf(game, players),
  ) {
    this.game = game;
    this.objective = objective;
    this.players = players;
    this.sides = sides;
    if (players === 1) this.sides[1].unfilled = 0;
  }

  /** One hole played as if the card had no other, with no bonus; the opponent may have posted a score. */
  static singleHole(game: Scorecard, hole: number, posted: number = EMPTY): CardBoard {
    checkSeats(game, 2);
    const board = new CardBoard(game, 2);
    board.only = game.holes[hole];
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
    return rivalAmong(this.sides, this.seat);
  }

  /** All but the mover's, in seat order. */
  get others(): Side[] {
    return this.sides.filter((_, seat) => seat !== this.seat && seat < this.players);
  }

  get open(): number {
    return this.mover.open;
  }

  get over(): boolean {
    return this.mover.unfilled === 0;
  }

  get throwsAllowed(): number {
    return this.game.rules.rolls;
  }

  get stage(): string {
    return STAGES[Math.floor((3 * this.turnsPlayed) / (this.players * this.game.holes.length))];
  }

  memoKey(): number | undefined {
    return this.turnsPlayed + this.seat === 0 ? this.open * 8 + this.players : undefined;
  }

  clone(): CardBoard {
    const copy = new CardBoard(
      this.game,
      this.players,
      listOf(this.sides.length, (seat) => this.sides[seat].clone()),
      this.objective,
    );
    copy.seat = this.seat;
    copy.only = this.only;
    copy.turnsPlayed = this.turnsPlayed;
    return copy;
  }

  legalHoles(roll: Packed): number {
    return this.mover.legalFor(roll);
  }

  illegalHoleReason(roll: Packed, hole: number): string | undefined {
    const legal = this.legalHoles(roll);
    if (legal & (1 << hole)) return undefined;
    const why = this.mover.scores[hole] === EMPTY ? "is not open for these dice" : "is not open: it is filled already";
    return `${this.game.holes[hole]} ${why}. Choose from: ${this.game.idsOf(legal).join(", ")}.`;
  }

  maskForbidden(worth: Float64Array): void {
    this.mover.maskForbidden(worth);
  }

  outcomeOf(roll: Packed, hole: number, unused: number): WrittenScore {
    const ending = this.game.endingAt(hole, roll, unused);
    return { hole: this.game.idAt(hole), score: this.mover.scoreOf(ending), bonus: this.mover.bonusOf(ending) };
  }

  compareWithPost(roll: Packed, hole: number, unused: number): { post: string; lead: number } | undefined {
    const posted = this.objective.byHole ? this.other.scores[hole] : EMPTY;
    return posted === EMPTY
      ? undefined
      : { post: String(posted), lead: this.outcomeOf(roll, hole, unused).score - posted };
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
      ...(this.only !== undefined && { only: this.only }),
      ...(mover.extra + other.extra > 0 && { extra: { me: mover.extra, opponent: other.extra } }),
    };
  }

  endTurn(roll: Packed, hole: number, unused: number): void {
    this.turnsPlayed++;
    this.mover.write(this.game.endingAt(hole, roll, unused));
    this.seat = this.seat + 1 === this.players ? 0 : this.seat + 1;
  }

  describeTurn({ seat, outcome }: PlayedTurn, words: MoveFormatter): string {
    const { hole, score, bonus } = outcome as WrittenScore;
    const theirs = rivalAmong(this.sides, seat).scores[this.game.holeIndex(hole)];
    const answer =
      this.objective.byHole && theirs !== EMPTY ? ` against ${theirs}, and ${holeResult(score, theirs)} the hole` : "";
    return `wrote ${score} in ${words.hole(hole, this.game)}${answer}${bonus ? `, and earned ${bonus} extra` : ""}.`;
  }

  private holesWon(seat: number): number {
    const mine = this.sides[seat].scores;
    const theirs = this.sides[1 - seat].scores;
    let won = 0;
    for (let hole = 0; hole < mine.length; hole++)
      if (theirs[hole] !== EMPTY) won += (theirs[hole] - mine[hole]) >>> 31;
    return won;
  }

  /** How many holes a seat is ahead. */
  lead(seat: number): number {
    return this.holesWon(seat) - this.holesWon(1 - seat);
  }

  rankingScores(): number[] {
    return listOf(this.players, (seat) => (this.objective.byHole ? this.holesWon(seat) : this.sides[seat].total));
  }
}
