// Going back over the turns of a session, to undo an entry or to play them again after a correction.

import { InputError } from "../base/errors.js";
import { findScore, scoresFor } from "../games/scores.js";
import type { GameState } from "../games/state.js";
import { type Action, isChoice, type PlayedTurn } from "../games/turn.js";
import { pluralize } from "../text/numbers.js";
import type { GamePoint } from "./history.js";

/** Which steps of a turn a person entered. */
export type Entering = { chooses: boolean; throws: boolean };

/** The turns as they were just before a person's last entry, if there has been one since some point. */
export function beforeLastEntry(
  turns: readonly PlayedTurn[],
  [from, made]: GamePoint,
  entering: (turn: number) => Entering,
): PlayedTurn[] | undefined {
  for (let turn = turns.length - 1; turn >= from; turn--) {
    const [{ seat, actions }, { chooses, throws }] = [turns[turn], entering(turn)];
    const first = turn === from ? made : 0;
    // Writing a hole with throws in hand is one entry, though it is a stand as well.
    const followsStand = (at: number): boolean => at > first && "hole" in actions[at] && "keep" in actions[at - 1];
    const last = actions.findLastIndex((action, at) => (isChoice(action) ? chooses && !followsStand(at) : throws));
    if (last >= first) return [...turns.slice(0, turn), { seat, actions: actions.slice(0, last) }];
  }
  return undefined;
}

/**
 * The actions that play a turn from `start`, which may not be the state that it was first played from. If it does not
 * fit there, this throws an `InputError` that says why.
 */
export function actionsToReplay(start: GameState, { actions, outcome }: PlayedTurn): Action[] {
  const fitting: Action[] = [];
  let state = start;
  // Under the pub rule, a correction of the first seat's turn may leave this one more throws, or fewer.
  for (const action of actions) {
    const isLast = outcome !== undefined && action === actions.at(-1);
    if (state !== start && state.finishedTurn) {
      if (isLast && "keep" in action) break;
      throw new InputError(`This turn has at most ${pluralize(start.rollsLeft, "throw")}.`);
    }
    if ("scored" in action && action.joker && !findScore(state.board, action.scored, action).joker)
      throw new InputError("It can no longer earn a joker's bonus.");
    fitting.push(isLast && "lying" in action ? { ...action, after: start.rollsLeft } : action);
    state = state.apply(fitting[fitting.length - 1]);
  }
  return outcome && !state.finishedTurn ? [...fitting, { keep: state.roll }] : fitting;
}

/** Whether a turn that was entered as just a score could, from this state, have been a joker with a bonus or no joker. */
export function mayBeJoker({ board }: GameState, { actions }: PlayedTurn): boolean {
  const last = actions.at(-1);
  if (!last || !("scored" in last)) return false;
  return scoresFor(board, last.scored).some(({ score, joker }) => joker && score === last.score);
}
