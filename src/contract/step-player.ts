import { quote } from "../base/errors.js";
import { beginDecision, endDecision } from "../base/heartbeat.js";
import { contains, isFace, join, MAX_DICE, NO_DICE, type Packed, packAlike } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import type { Board } from "../games/board.js";
import type { PokerBoard } from "../games/poker/board.js";
import { PokerTurn } from "../games/poker/position.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { CardViews } from "../games/scorecard/card-view.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import { ScorecardTurn } from "../games/scorecard/position.js";
import { asFault, checkInTime, IllegalMove, refusePromise } from "./fault.js";
import type { Player } from "./player.js";
import type { PokerSteps, ScorecardSteps } from "./strategy.js";

export function readHole(answer: unknown, board: Board, legal: number): number {
  const hole = board.game.exactIndex(answer);
  if (hole >= 0 && legal & (1 << hole)) return hole;
  refusePromise(answer, "hole");
  throw new IllegalMove(
    `chose the hole ${quote(answer)}, which is not ${hole < 0 ? "on the card" : "open for these dice"}`,
  );
}

function badKeep(answer: unknown, board: Board, roll: Packed): IllegalMove {
  refusePromise(answer, "keep");
  if (!Array.isArray(answer))
    return new IllegalMove(`returned ${quote(answer)} from keep, not a list of faces such as [6, 6]`);
  const hint = answer.length <= MAX_DICE && Array.from(answer).every(isFace) ? "" : " (faces are the numbers 1 to 6)";
  return new IllegalMove(`kept ${quote(answer)}, which is not among the dice ${formatPacked(roll, board.game)}${hint}`);
}

export function readKeep(answer: unknown, board: Board, roll: Packed): Packed {
  if (Array.isArray(answer) && answer.length <= MAX_DICE) {
    let keep = NO_DICE;
    let die = 0;
    for (; die < answer.length && isFace(answer[die]); die++) keep = join(keep, packAlike(answer[die], 1));
    if (die === answer.length && contains(roll, keep)) return keep;
  }
  throw badKeep(answer, board, roll);
}

/** The hole with the highest score, the earliest among equals. Without a branch, since dice defeat prediction. */
function highestScore(scores: readonly number[], legal: number): number {
  let best = 0;
  for (let left = legal; left !== 0; left &= left - 1) {
    const hole = lowestHole(left);
    const gain = (((scores[hole] << 5) | (31 - hole)) - best) | 0;
    best = (best + (gain & ~(gain >> 31))) | 0;
  }
  return 31 - (best & 31);
}

/**
 * Calls a strategy's method in a way that V8 does not inline. It inlines only so much into one function, and that is better
 * spent on what the strategy itself calls.
 */
function ask(method: (turn: never) => unknown, steps: object, turn: PokerTurn | ScorecardTurn): unknown {
  return Reflect.apply(method, steps, [turn]);
}

/** Plays a strategy that decides each step itself. */
export class StepPlayer implements Player {
  readonly lanes = 1;
  readonly stepwise = true;
  private readonly steps: ScorecardSteps & PokerSteps;
  private readonly entrant: number;
  readonly views: CardViews;

  constructor(steps: ScorecardSteps & PokerSteps, entrant: number, views: CardViews) {
    this.views = views;
    this.steps = steps;
    this.entrant = entrant;
  }

  loadTurn(): void {}

  solve(): void {}

  keep(_lane: number, board: CardBoard | PokerBoard, roll: Packed, rollsLeft: number, views = this.views): Packed {
    try {
      beginDecision(this.entrant, board.turnsPlayed, roll, rollsLeft);
      const turn =
        board.kind === "poker"
          ? new PokerTurn(board, roll, rollsLeft)
          : new ScorecardTurn(board, board.mover.open, roll, rollsLeft, rollsLeft, views);
      const answer = ask(this.steps.keep, this.steps, turn);
      checkInTime(this.entrant);
      return readKeep(answer, board, roll);
    } catch (thrown) {
      throw asFault(thrown, this.entrant, board, roll, rollsLeft);
    } finally {
      endDecision(this.entrant);
    }
  }

  hole(_lane: number, board: CardBoard, roll: Packed, unused: number, views = this.views): number {
    const { mover } = board;
    const legal = mover.legalFor(roll);
    if (!this.steps.hole) return highestScore(mover.scoresOf(roll, unused), legal);
    try {
      beginDecision(this.entrant, board.turnsPlayed, roll, 0);
      const answer = ask(this.steps.hole, this.steps, new ScorecardTurn(board, legal, roll, 0, unused, views));
      checkInTime(this.entrant);
      return readHole(answer, board, legal);
    } catch (thrown) {
      throw asFault(thrown, this.entrant, board, roll, 0, unused);
    } finally {
      endDecision(this.entrant);
    }
  }
}
