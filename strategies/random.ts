import { defineStrategy, type PokerTurn, type ScorecardTurn } from "dice-caddie";

/** `dice.filter(() => random() < 0.5)`, without the branch on each toss, which the processor cannot predict. */
function keep(turn: ScorecardTurn | PokerTurn): number[] {
  const dice = turn.dice.slice();
  let kept = 0;
  for (let die = 0; die < dice.length; die++) {
    dice[kept] = dice[die];
    kept += Number(turn.random() < 0.5);
  }
  while (dice.length > kept) dice.pop();
  return dice;
}

/** Keeps each die on the toss of a coin, and writes in any open hole. */
export default defineStrategy({
  name: "random",
  scorecard: { keep, hole: (turn): string => turn.open[Math.floor(turn.random() * turn.open.length)] },
  poker: { keep },
});
