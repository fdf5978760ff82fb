import { type Packed, unpack } from "../../dice/packed.js";
import { type DiceInput, parseRoll } from "../../dice/text.js";
import type { Position } from "../board.js";
import type { Rules } from "../house-rules.js";
import { random } from "../strategy-random.js";
import type { CardBoard } from "./board.js";
import { type CardViews, type Filled, type OnRead, PLAIN_COPIES, READ_DICE, READ_OTHER_STATE } from "./card-view.js";
import type { Scorecard } from "./scorecard.js";

/** @internal The match behind a position, for the engine's own solvers. Strategies cannot reach it. It counts as a read. */
export let boardOf: (position: ScorecardPosition) => CardBoard;
/** @internal The same without counting as a read, and whoever watches the position. It is for passing a question on. */
export let watchOf: (position: ScorecardPosition) => { board: CardBoard; onRead?: OnRead };
/** Tells whoever watches a position that something has been read. */
let noteRead: (position: ScorecardPosition, what: number) => void;
/** The `openMask` that a position was made with. It does not count as a read. */
let maskOf: (position: ScorecardPosition) => number;

/** `openMask` on a position whose reads are watched. It is still an own field, which spreading copies. */
const WATCHED_MASK: PropertyDescriptor & ThisType<ScorecardPosition> = {
  enumerable: true,
  configurable: true,
  get(): number {
    noteRead(this, READ_OTHER_STATE);
    return maskOf(this);
  },
  set(value: number): void {
    noteRead(this, READ_OTHER_STATE);
    Object.defineProperty(this, "openMask", { value, writable: true });
  },
};

/**
 * What a strategy sees of a match. The packed fields cost nothing; the friendly ones (`me`, `opponent`, `open`)
 * are copies, built when first read. A position holds good only during the decision that it was made for.
 */
export class ScorecardPosition {
  declare readonly card: Scorecard;
  /** `open` as a mask of hole indices. */
  declare readonly openMask: number;
  readonly #board: CardBoard;
  readonly #views: CardViews;
  readonly #mask: number;
  #theirs: readonly number[] | undefined;
  #me: Filled | undefined;
  #opponent: Filled | undefined;
  #opponents: Filled[] | undefined;
  #open: string[] | undefined;

  static {
    noteRead = (position, what) => position.#views.onRead?.(what);
    watchOf = (position) => ({ board: position.#board, onRead: position.#views.onRead });
    maskOf = (position) => position.#mask;
    boardOf = (position) => {
      noteRead(position, READ_OTHER_STATE);
      return position.#board;
    };
  }

  /** @internal */
  constructor(board: CardBoard, openMask: number, views: CardViews = PLAIN_COPIES) {
    this.#board = board;
    this.#views = views;
    this.#mask = openMask;
    this.card = board.game;
    if (views.onRead) Object.defineProperty(this, "openMask", WATCHED_MASK);
    else this.openMask = openMask;
  }

  get game(): string {
    return this.#board.game.id;
  }

  get rules(): Rules {
    return this.#board.game.rules;
  }

  /** Hole id → score, for the holes that I have filled. */
  get me(): Record<string, number> {
    this.#me ??= this.#views.of(boardOf(this).mover);
    return this.#me;
  }

  /** Among several opponents, the one with the highest total. */
  get opponent(): Record<string, number> {
    this.#opponent ??= this.#views.of(this.#board.other);
    return this.#opponent;
  }

  /** All the other cards, in seat order. */
  get opponents(): Record<string, number>[] {
    this.#opponents ??= boardOf(this).others.map((side) => this.#views.of(side));
    return this.#opponents;
  }

  /** Bonus points earned that the holes do not show. At a table of three or more, `opponents` has everyone's. */
  get extra(): { me: number; opponent: number; opponents?: number[] } {
    const board = boardOf(this);
    const extra = { me: board.mover.extra, opponent: board.other.extra };
    return board.players > 2 ? { ...extra, opponents: board.others.map((side) => side.extra) } : extra;
  }

  /** The ids of the holes that may be filled now, in card order. */
  get open(): string[] {
    this.#open ??= this.card.idsOf(this.openMask);
    return this.#open;
  }

  /** My score in the hole with this index, or −1. */
  meAt(hole: number): number {
    return boardOf(this).mover.scores[hole];
  }

  /** The opponent's score in the hole with this index, or −1. */
  opponentAt(hole: number): number {
    if (this.#theirs) return this.#theirs[hole];
    const { scores } = this.#board.other;
    if (this.#views.onRead) this.#views.onRead(1 << hole);
    else this.#theirs = scores;
    return scores[hole];
  }

  /** The points that an ending would put in its hole here, jokers included. */
  endingScore(ending: number): number {
    this.#views.onRead?.(this.card.ending(ending)?.face ? READ_OTHER_STATE : READ_DICE);
    return this.#board.mover.scoreOf(ending);
  }

  /** The bonus points that an ending would earn here. */
  endingBonus(ending: number): number {
    return boardOf(this).mover.bonusOf(ending);
  }

  /** The friendly fields as a plain object. */
  toJSON(): Position & Record<string, unknown> {
    const { game, rules, me, opponent, extra, open } = this;
    const { players, only } = this.#board;
    const table = players > 2 ? { opponents: this.opponents } : players === 1 && { players };
    return { game, rules, me, opponent, ...table, ...(only !== undefined && { only }), extra, open };
  }

  [Symbol.for("nodejs.util.inspect.custom")](): unknown {
    return this.toJSON();
  }
}

type Scorer = (hole: string, dice?: DiceInput) => number;

function scorerOf(turn: ScorecardTurn): Scorer {
  noteRead(turn, READ_DICE);
  const open = maskOf(turn);
  const { card, counts, unused } = turn;
  const scores = card.isJoker(counts) ? undefined : card.scoresOf(counts, unused);
  return (hole, dice) => {
    const index = card.exactIndex(hole, open);
    // A strategy may have written other dice into `counts`, to look ahead.
    const usual = index >= 0 && dice === undefined && turn.counts === counts;
    return usual && scores ? scores[index] : scoreInFull(turn, hole, dice);
  };
}

function scoreInFull(turn: ScorecardTurn, hole: string, dice: DiceInput | undefined): number {
  const { card } = turn;
  const roll = dice === undefined ? turn.counts : parseRoll(dice, card);
  return turn.endingScore(card.endingAt(card.holeIndex(hole), roll, turn.unused));
}

/** A position with dice on the table. */
export class ScorecardTurn extends ScorecardPosition {
  /** `dice`, packed. */
  declare readonly counts: Packed;
  declare readonly rollsLeft: number;
  /** The throws that go unused if these dice are written: `rollsLeft`, or what that was when the player stood. */
  declare readonly unused: number;
  #dice: number[] | undefined;
  #score: Scorer | undefined;

  /** @internal */
  constructor(
    board: CardBoard,
    openMask: number,
    counts: Packed,
    rollsLeft: number,
    unused: number,
    views?: CardViews,
  ) {
    super(board, openMask, views);
    this.counts = counts;
    this.rollsLeft = rollsLeft;
    this.unused = unused;
  }

  /** The faces, low to high. */
  get dice(): number[] {
    noteRead(this, READ_DICE);
    this.#dice ??= unpack(this.counts);
    return this.#dice;
  }

  /** What these dice, or others, would score in a hole. A getter, so that it still works when destructured. */
  get score(): Scorer {
    this.#score ??= scorerOf(this);
    return this.#score;
  }

  /** A seeded number from 0 up to 1. */
  get random(): () => number {
    return random;
  }

  /** What these dice would score in the hole with this index. */
  scoreAt(hole: number): number {
    return this.endingScore(this.card.endingAt(hole, this.counts, this.unused));
  }

  override toJSON(): Position & Record<string, unknown> {
    const { card, dice, rollsLeft, unused } = this;
    return { ...super.toJSON(), dice, rollsLeft, ...(card.countsThrows && { throws: card.rules.rolls - unused }) };
  }
}
