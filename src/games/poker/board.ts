import { listOf } from "../../base/lists.js";
import type { Packed } from "../../dice/packed.js";
import { formatPacked } from "../../dice/text.js";
import { pluralize } from "../../text/numbers.js";
import type { Board, MoveFormatter, Position } from "../board.js";
import { MAX_ROLLS } from "../house-rules.js";
import { POT_SHARE } from "../objective.js";
import type { Side } from "../scorecard/side.js";
import type { Outcome, PlayedTurn } from "../turn.js";
import type { Hand, PokerDice } from "./poker-dice.js";

/** A round as far as its outcome goes: `holders` players have each made a hand of level `best`, which is −1 at first. */
export interface Round {
  readonly toPlay: number;
  readonly best: number;
  readonly holders: number;
  readonly throwsAllowed: number;
}

/** The pub rule: the throws that the first seat uses are all that the others get. */
export function setsThrows(game: PokerDice, { best }: Round): boolean {
  return best < 0 && game.leaderSetsThrows;
}

/** The round once the next player has made a hand of this level, with `unused` throws not taken. */
export function roundAfter(game: PokerDice, round: Round, level: number, unused: number): Round {
  const { toPlay, best, holders, throwsAllowed } = round;
  return {
    toPlay: toPlay - 1,
    best: Math.max(best, level),
    holders: level > best ? 1 : level === best ? holders + 1 : holders,
    throwsAllowed: setsThrows(game, round) ? throwsAllowed - unused : throwsAllowed,
  };
}

const NO_CARDS: readonly Side[] = [];

/** One round of poker dice: a turn for each seat, in order. */
export class PokerBoard implements Board {
  readonly kind = "poker";
  readonly objective = POT_SHARE;
  readonly open = 0;
  readonly sides = NO_CARDS;
  readonly game: PokerDice;
  readonly players: number;
  readonly hands: Hand[];
  round: Round;

  constructor(game: PokerDice, players: number, hands: Hand[] = [], round?: Round) {
    this.hands = hands;
    this.game = game;
    this.players = players;
    this.round = round ?? { toPlay: players, best: -1, holders: 0, throwsAllowed: game.rules.rolls };
  }

  get seat(): number {
    return this.hands.length;
  }

  get turnsPlayed(): number {
    return this.hands.length;
  }

  get over(): boolean {
    return this.hands.length === this.players;
  }

  get stage(): string {
    return `seat ${this.seat + 1}`;
  }

  get throwsAllowed(): number {
    return this.round.throwsAllowed;
  }

  get throwDependent(): boolean {
    return setsThrows(this.game, this.round);
  }

  rankingScores(): number[] {
    return listOf(this.players, (seat) => (seat < this.hands.length ? this.hands[seat].level : -1));
  }

  legalHoles(): number {
    return 0;
  }

  illegalHoleReason(): string {
    return "Poker dice has no holes.";
  }

  maskForbidden(): void {}

  outcomeOf(roll: Packed): Outcome {
    return { hand: this.game.handAt(roll).rank };
  }

  compareWithPost(roll: Packed): { post: string; lead: number } | undefined {
    const { best } = this.round;
    return best < 0 ? undefined : { post: "the best hand", lead: this.game.handAt(roll).level - best };
  }

  endTurn(roll: Packed, _hole: number, unused: number): void {
    const hand = this.game.handAt(roll);
    this.hands.push(hand);
    this.round = roundAfter(this.game, this.round, hand.level, unused);
  }

  describeTurn({ seat }: PlayedTurn, words: MoveFormatter): string {
    const { game, hands, throwsAllowed } = this;
    const limit = seat === 0 && game.leaderSetsThrows ? ` The others get ${pluralize(throwsAllowed, "throw")}.` : "";
    return `stood on ${words.dice(hands[seat].counts, game)}: ${words.hole(hands[seat].rank, game)}.${limit}`;
  }

  /** From the third seat on, there are too many positions. */
  memoKey(): number | undefined {
    const { game, hands, players, throwsAllowed } = this;
    if (hands.length > 1) return undefined;
    const earlier = hands.length === 0 ? 0 : 1 + game.endingAt(0, hands[0].counts);
    return (players * MAX_ROLLS + throwsAllowed) * (game.endingCount + 1) + earlier;
  }

  clone(): PokerBoard {
    return new PokerBoard(this.game, this.players, this.hands.slice(), this.round);
  }

  toPosition(): Position {
    const { game, players, hands, throwsAllowed } = this;
    const earlier = hands.map(({ counts }) => formatPacked(counts, game));
    return { players, earlier, ...(game.leaderSetsThrows && { throwsAllowed }) };
  }
}
