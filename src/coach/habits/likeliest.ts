import { keepsOf, rollNumber } from "../../dice/keeps.js";
import { join, type Packed, sizeOf } from "../../dice/packed.js";
import type { Board } from "../../games/board.js";
import { endedIn } from "../../games/turn.js";
import type { TurnPlan } from "../../solver/planner.js";
import { aimsOf } from "./move-facts.js";

/** Finds the hole or rank that each of a turn's keeps is likeliest to score in. `aimOf` is its slow twin. */
export class Likeliest {
  private readonly board: Board;
  private readonly plan: TurnPlan;
  /** For each roll that has been met: 1 if it scores nothing, or else 2 more than the index of its aim. */
  private readonly ends: Uint8Array;

  constructor(board: Board, plan: TurnPlan) {
    this.board = board;
    this.plan = plan;
    this.ends = new Uint8Array(keepsOf(board.game.dice).rolls.length);
  }

  /** The index among `aimsOf`, or −1 if nothing can come of the keep. */
  after(keep: Packed, rollsLeft: number): number {
    const { game } = this.board;
    const keeps = keepsOf(game.dice);
    const chances = new Array<number>(aimsOf(game).length + 2).fill(0);
    let kept = new Map([[keep, 1]]);
    for (let left = rollsLeft - 1; left >= 0; left--) {
      const next = new Map<Packed, number>();
      for (const [dice, chance] of kept) {
        const thrown = keepsOf(game.dice - sizeOf(dice));
        for (let at = 0; at < thrown.rolls.length; at++) {
          const roll = join(dice, thrown.rolls[at]);
          const then = left === 0 || roll === dice ? roll : this.plan.bestKeep(roll, left);
          const share = chance * thrown.chances[at];
          if (then === roll) chances[this.ends[rollNumber(keeps, roll)] || this.endOf(roll)] += share;
          else next.set(then, (next.get(then) ?? 0) + share);
        }
      }
      kept = next;
    }
    const most = Math.max(...chances.slice(2));
    return most > 0 ? chances.indexOf(most, 2) - 2 : -1;
  }

  private endOf(roll: Packed): number {
    const { board } = this;
    const hole = this.plan.bestHole(roll, 0);
    const outcome = board.outcomeOf(roll, hole);
    const aim = board.open === 0 ? aimsOf(board.game).indexOf(endedIn(outcome)) : hole;
    const end = outcome.score === 0 ? 1 : aim + 2;
    this.ends[rollNumber(keepsOf(board.game.dice), roll)] = end;
    return end;
  }
}
