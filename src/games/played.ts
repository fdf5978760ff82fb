// Turns that have been played, written on a board again. That is much quicker than going through their states.

import { NO_DICE } from "../dice/packed.js";
import type { Board } from "./board.js";
import { findScore } from "./scores.js";
import type { PlayedTurn } from "./turn.js";

/** Writes a finished turn on the board that it was played from. */
export function endAsPlayed(board: Board, turn: PlayedTurn): void {
  let roll = NO_DICE;
  let hole = 0;
  let unused = board.throwsAllowed;
  for (const action of turn.actions) {
    if ("hole" in action) hole = action.hole;
    else if ("roll" in action) {
      roll = action.roll;
      unused--;
    } else if ("lying" in action) [roll, unused] = [action.lying, board.throwsAllowed - action.after];
    else if ("scored" in action)
      [hole, { roll, unused }] = [action.scored, findScore(board, action.scored, action).standIn];
  }
  board.endTurn(roll, hole, unused);
}

/** Plays some turns on a board. Returns each, or each of one `seat`, with a copy of the board as it was before it. */
export function replayTurns(
  board: Board,
  turns: readonly PlayedTurn[],
  seat?: number,
): { board: Board; turn: PlayedTurn }[] {
  const found = [];
  for (const turn of turns) {
    if (turn.seat === (seat ?? turn.seat)) found.push({ board: board.clone(), turn });
    if (turn.outcome) endAsPlayed(board, turn);
  }
  return found;
}
