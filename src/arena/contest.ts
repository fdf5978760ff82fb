import { keepsOf } from "../dice/keeps.js";
import type { Game, Match } from "../games/game.js";
import { PokerRound } from "../games/poker/round.js";
import { CardMatch } from "../games/scorecard/match.js";

/** One turn each for one prize: a hole of a scorecard, or the pot between two players of poker dice. */
export interface Contest {
  /** For each roll, its outcome: one of the hole's scores, or one of the hands. */
  outcomeOf: readonly number[];
  /** For each outcome, what is posted by it: the score, or the hand's number. */
  posts: readonly number[];
  /** How good a post is. The higher one wins. */
  heightOf(post: number): number;
  /** The position of the player who goes first, or who answers a post. */
  position(post: number | null): Match;
}

export function contestOf(game: Game, hole: number): Contest {
  if (game.kind === "poker") {
    const hands = game.hands.map((_, hand) => hand);
    return {
      outcomeOf: hands,
      posts: hands,
      heightOf: (hand) => game.hands[hand].level,
      position(hand) {
        const round = new PokerRound(game, 2);
        if (hand !== null) round.endTurn(game.hands[hand].counts);
        return round;
      },
    };
  }
  const posts = game.possibleScores(hole);
  return {
    outcomeOf: keepsOf(game.dice).rolls.map((roll) => posts.indexOf(game.scoreAt(hole, roll))),
    posts,
    heightOf: (score) => score,
    position: (score) => CardMatch.singleHole(game, hole, score ?? undefined),
  };
}
