import { without } from "../dice/packed.js";
import { type MoveFormatter, PAGE_FORMAT } from "../games/board.js";
import { type Action, endedIn } from "../games/turn.js";
import { lastTurnText, resultText } from "./scoreboard.js";
import { Session } from "./session.js";

/** Makes a move in a session, and says what happened. A keep is told with the throw that follows it. */
function narrate(session: Session, action: Action): string[] {
  const { game, state, mover } = session;
  session.apply(action);
  const lines: string[] = [];
  if ("roll" in action) {
    const keeping = state.turn.actions.length === 0 ? "" : ` kept ${PAGE_FORMAT.dice(state.roll, game) || "none"} and`;
    lines.push(`${mover.name}${keeping} threw ${PAGE_FORMAT.dice(without(action.roll, state.roll), game)}.`);
  }
  if ("lying" in action) lines.push(`${mover.name} came to ${PAGE_FORMAT.dice(action.lying, game)}.`);
  if (session.state.finishedTurn) lines.push(lastTurnText(session, PAGE_FORMAT));
  if (session.board.over) lines.push(resultText(session));
  return lines;
}

/** Plays a session over again, and gathers what is told of each action. */
function replayActions<T>(
  { game, setup, allTurns }: Session,
  tell: (again: Session, action: Action, turn: number) => T[],
): T[] {
  const again = new Session(game, setup);
  return allTurns.flatMap(({ actions }, turn) => {
    if (again.phase === "round-over") again.nextRound();
    return actions.flatMap((action) => tell(again, action, turn));
  });
}

/** All that has happened in a session. */
export function logOf(session: Session): string[] {
  return replayActions(session, narrate);
}

/** How each turn ended that can be corrected. */
export function correctableIn(session: Session, words: MoveFormatter): { turn: number; text: string }[] {
  return replayActions(session, (again, action, turn) => {
    again.apply(action);
    if (!again.state.finishedTurn || !session.canCorrect(turn)) return [];
    const round = session.setup.rounds > 1 ? `Round ${again.rounds.length}: ` : "";
    return [{ turn, text: round + lastTurnText(again, words) }];
  });
}

/** What is asked of a person during a correction. */
export function correctionText({ correction, game }: Session, words: MoveFormatter): string {
  if (!correction) return "";
  const { turn, before, misfit } = correction;
  const { outcome } = before[turn];
  const score = outcome?.score === undefined ? "" : `${outcome.score} in `;
  const was = outcome ? `${score}${words.hole(endedIn(outcome), game)}` : "under way";
  return misfit
    ? `Turn ${turn + 1}, which was ${was}, no longer fits: ${misfit.replace(/^.* is not open: it is filled.*/, "that hole is filled already.").replace(/ Choose from: .*/, "")} Enter it again.`
    : `Correcting turn ${turn + 1}, which was ${was}. The later turns are kept.`;
}
