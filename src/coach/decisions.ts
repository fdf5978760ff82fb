import { NO_DICE, type Packed } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import { GameState } from "../games/state.js";
import type { Choice, PlayedTurn } from "../games/turn.js";
import { Situation } from "../tips/situation.js";

/** A choice among two or more. */
export type PlayedDecision = { state: GameState; played: Choice };

/** A turn's decisions, and the board that it was played from. */
export type DecidedTurn = { board: Board; decisions: PlayedDecision[] };

/** The decisions of a turn that was played from this board, as far as they are known. */
export function decisionsIn(board: Board, { actions }: PlayedTurn): PlayedDecision[] {
  const decisions: PlayedDecision[] = [];
  let [roll, rollsLeft] = [NO_DICE, board.throwsAllowed];
  for (const action of actions) {
    if ("roll" in action) [roll, rollsLeft] = [action.roll, rollsLeft - 1];
    else if ("lying" in action) [roll, rollsLeft] = [action.lying, board.throwsAllowed - action.after];
    else if ("keep" in action) decisions.push({ state: GameState.rolled(board, roll, rollsLeft), played: action });
    else if ("hole" in action && board.legalHoles(roll) !== 1 << action.hole)
      decisions.push({ state: GameState.rolled(board, roll, 0, rollsLeft), played: action });
  }
  return decisions;
}

export function situationOf({ state, played }: PlayedDecision): Situation {
  const own = "keep" in played ? played.keep : played.hole;
  return new Situation(state.board, state.roll, state.rollsLeft, state.unused, own);
}

/** A move as tips give it, which is a bare number, as a choice in a state. */
export function choiceIn({ phase }: GameState, move: number): Choice {
  return phase === "keep" ? { keep: move as Packed } : { hole: move };
}
