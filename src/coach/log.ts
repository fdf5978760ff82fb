import { without } from "../dice/packed.js";
import { SHOWN } from "../games/board.js";
import type { Action } from "../games/turn.js";
import { lastTurnText, resultText } from "./scoreboard.js";
import { Session } from "./session.js";

/** Makes a move in a session, and says what happened. A keep is told with the throw that follows it. */
export function narrate(session: Session, action: Action): string[] {
  const { game, state, mover } = session;
  session.apply(action);
  const lines: string[] = [];
  if ("roll" in action) {
    const keeping = state.turn.actions.length === 0 ? "" : ` kept ${SHOWN.dice(state.roll, game) || "none"} and`;
    lines.push(`${mover.name}${keeping} threw ${SHOWN.dice(without(action.roll, state.roll), game)}.`);
  }
  if (session.state.finishedTurn) lines.push(lastTurnText(session, SHOWN));
  if (session.board.over) lines.push(resultText(session));
  return lines;
}

/** All that has happened in a session. */
export function logOf({ game, setup, rounds, state }: Session): string[] {
  const again = new Session(game, setup);
  return rounds.flatMap((turns, round) => {
    if (round > 0) again.nextRound();
    const all = round === rounds.length - 1 ? [...turns, state.turn] : turns;
    return all.flatMap(({ actions }) => actions.flatMap((action) => narrate(again, action)));
  });
}
