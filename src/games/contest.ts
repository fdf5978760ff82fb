import { InputError, option } from "../base/errors.js";
import { range } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import { type DiceInput, formatPacked } from "../dice/text.js";
import { parseCount } from "../text/numbers.js";
import type { Board } from "./board.js";
import type { Game } from "./game.js";
import { PokerBoard } from "./poker/board.js";
import { CardBoard } from "./scorecard/board.js";
import { MAX_POINTS } from "./scorecard/definition.js";

/** One turn each for one prize: a hole of a scorecard, or the pot between two players of poker dice. */
export interface Contest {
  /** The hole that is played for. Its outcomes are then scores. */
  hole?: string;
  /** Set if the outcomes are hands: each rank, from the top, with those that belong to it. */
  ranks?: [rank: string, outcomes: number[]][];
  /** For each roll, its outcome: one of the hole's scores, or one of the hands. On a card that counts throws, the rolls come once for
   * each number of those unused. */
  outcomeOf: readonly number[];
  /**
   * For each outcome, what is posted by it: the score, or the hand's number. Under the pub rule, a post is higher by
   * the number of outcomes for each throw that was left unused.
   */
  posts: readonly number[];
  /** How good a post is. The higher one wins. */
  heightOf(post: number): number;
  /** The position of the player who goes first, or who answers a post. */
  position(post: number | null): Board;
}

export function contestOf(game: Game, hole: number): Contest {
  if (game.kind === "poker") {
    const hands = game.hands.map((_, hand) => hand);
    return {
      ranks: game.ranks.toReversed().map((rank) => [rank, hands.filter((hand) => game.hands[hand].rank === rank)]),
      outcomeOf: hands,
      posts: hands,
      heightOf: (hand) => game.hands[hand % hands.length].level,
      position(hand) {
        const board = new PokerBoard(game, 2);
        if (hand !== null) board.endTurn(game.hands[hand % hands.length].counts, 0, Math.floor(hand / hands.length));
        return board;
      },
    };
  }
  const posts = game.possibleScores(hole);
  return {
    hole: game.holes[hole],
    outcomeOf: range(game.endingRows).flatMap((unused) =>
      keepsOf(game.dice).rolls.map((roll) => posts.indexOf(game.scoreAt(hole, roll, unused))),
    ),
    posts,
    heightOf: (score) => score,
    position: (score) => CardBoard.singleHole(game, hole, score ?? undefined),
  };
}

/** A post as it was typed: a score, or a poker hand. */
export function readPost(game: Game, typed: DiceInput, onNote?: (note: string) => void): number {
  if (game.kind === "poker" && game.leaderSetsThrows)
    throw new InputError(
      "Under throws=leader, the answer to a hand depends on the throws that made it. Give those as the rule rolls, in place of throws=leader.",
    );
  if (game.kind === "poker") return game.hands.indexOf(game.completeHand(typed, onNote));
  return parseCount(option("beat"), typed, 0, MAX_POINTS);
}

export function formatPost(game: Game, post: number): string {
  return game.kind === "poker" ? formatPacked(game.hands[post].counts, game) : String(post);
}
