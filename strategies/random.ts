import { defineStrategy, type PokerTurn, type ScorecardTurn } from "dice-caddie";

function keep(turn: ScorecardTurn | PokerTurn): number[] {
  return turn.dice.filter(() => turn.random() < 0.5);
}

/** Keeps each die on the toss of a coin, and writes in any open hole. */
export default defineStrategy({
  name: "random",
  scorecard: { keep, hole: (turn): string => turn.open[Math.floor(turn.random() * turn.open.length)] },
  poker: { keep },
});
