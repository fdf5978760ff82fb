import {
  Aim,
  bestHole,
  defineStrategy,
  hold,
  lowestHole,
  type PokerDice,
  type PokerTurn,
  par,
  perGame,
  potShare,
  type Scorecard,
  unpack,
} from "dice-caddie";
import expectimax from "./expectimax.js";

const ROUNDING = 1e-9;

/** Aims for the lowest score worth having in a hole. `posted` is −1 if nothing is. */
function aimAt(card: Scorecard, hole: number, posted: number): Aim {
  const id = card.holes[hole];
  const scores = card.possibleScores(hole);
  const reachesPar = (score: number): boolean =>
    (card.winner === "total" ? score : hold(card, id, score)) >= par(card, id) - ROUNDING;
  const answering = posted >= 0 && card.winner === "holes";
  const target = scores.find((score) => (answering ? score > posted : score > 0 && reachesPar(score)));
  return new Aim(card, (roll) => card.scoreAt(hole, roll) >= (target ?? scores[scores.length - 1]));
}

/** The level of the lowest hand that beats all earlier ones and expects an equal share; failing that, five aces. */
function targetLevel(turn: PokerTurn): number {
  let target = turn.table.topLevel;
  for (const hand of turn.table.hands) {
    const lower = hand.level > turn.bestLevel && hand.level < target;
    if (lower && potShare(turn, hand, turn.throwsAllowed - turn.rollsLeft) >= 1 / turn.players - ROUNDING)
      target = hand.level;
  }
  return target;
}

function remember(aims: Aim[], index: number, aim: Aim): Aim {
  aims[index] = aim;
  return aim;
}

const holeAims = perGame((card: Scorecard) => card.holes.map((): Aim[] => []));
const handAims = perGame((_: PokerDice): Aim[] => []);

/** Looks one throw ahead, as a person does: takes the hole and keep likeliest to meet a target on the next throw. */
export default defineStrategy({
  name: "hole-targeting",
  scorecard: {
    keep(turn): number[] {
      const { card, counts } = turn;
      const aims = holeAims(card);
      let best = 0;
      for (let open = turn.openMask; open !== 0; open &= open - 1) {
        const hole = lowestHole(open);
        const posted = turn.opponentAt(hole);
        const aim = aims[hole][posted + 1] ?? remember(aims[hole], posted + 1, aimAt(card, hole, posted));
        // One number orders by chance, then by the earlier hole. The maximum is taken without a branch.
        const gain = aim.ways(counts) * 32 + (31 - hole) - best;
        best += gain & ~(gain >> 31);
      }
      const hole = 31 - (best & 31);
      return unpack(aims[hole][turn.opponentAt(hole) + 1].keep(counts));
    },
    hole: (turn): string => bestHole(turn, expectimax.scorecard.value),
  },
  poker: {
    keep(turn): number[] {
      const { table } = turn;
      const aims = handAims(table);
      const target = targetLevel(turn);
      const aim = aims[target] ?? remember(aims, target, new Aim(table, (roll) => table.handAt(roll).level >= target));
      return unpack(aim.keep(turn.counts));
    },
  },
});
