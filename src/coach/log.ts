import { type Packed, sizeOf, without } from "../dice/packed.js";
import { type MoveFormatter, PAGE_FORMAT } from "../games/board.js";
import { type Action, endedIn, type PlayedTurn } from "../games/turn.js";
import { type Correction, sameTurn, type TakenStep } from "./history.js";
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

/** "Ann's", or "your" for the player who is called "You". */
export function possessive(name: string): string {
  return name === "You" ? "your" : `${name}'s`;
}

function endingText({ outcome }: PlayedTurn, { game }: Session, words: MoveFormatter): string {
  if (!outcome) return "under way";
  const score = outcome.score === undefined ? "" : `${outcome.score} in `;
  return `${score}${words.hole(endedIn(outcome), game)}`;
}

/** Whose turn `at` was, and how it ended, as in "Ann's 24 in Sixes". */
function turnText(session: Session, turns: readonly PlayedTurn[], at: number, words: MoveFormatter): string {
  return `${possessive(session.playerOf(at).name)} ${endingText(turns[at], session, words)}`;
}

/** What is asked of a person during a correction. */
export function correctionText(session: Session, words: MoveFormatter): string {
  if (!session.correction) return "";
  const { turn, before, reason } = session.correction;
  const was = `${turn + 1}, which was ${endingText(before[turn], session, words)}`;
  return reason ? `Turn ${was}, ${reason} Enter it again.` : `Correcting turn ${was}. The later turns are kept.`;
}

/** What a finished correction has changed, in its own turn and in the later ones. */
export function correctedText(session: Session, { before }: Correction, words: MoveFormatter): string {
  const changes = session.allTurns.flatMap((turn, at, turns) => {
    if (!turn.outcome || sameTurn(turn, before[at])) return [];
    const bonus = turn.outcome.bonus ? `, with a bonus of ${turn.outcome.bonus}` : "";
    return `Turn ${at + 1} is now ${turnText(session, turns, at, words)}${bonus}.`;
  });
  return changes.length > 0 ? `Corrected. ${changes.join(" ")}` : "That turn is as it was.";
}

/** A person's entry, which is the first thing that the later turns have and the earlier ones lack. */
function entryText(session: Session, { earlier, later }: TakenStep, words: MoveFormatter): string {
  const at = earlier.length - 1;
  const [action, next] = later[at].actions.slice(earlier[at].actions.length);
  const { name, strategy } = session.playerOf(at);
  const dice = (packed: Packed): string => words.dice(packed, session.game) || "no dice";
  const stands = "keep" in action && sizeOf(action.keep) === session.game.dice;
  let what = endingText(later[at], session, words);
  if ("roll" in action || "lying" in action) what = `throw of ${dice("roll" in action ? action.roll : action.lying)}`;
  else if ("keep" in action && !(stands && next)) what = `${stands ? "stand on" : "keep of"} ${dice(action.keep)}`;
  // Bots may have played on, and so may a person who had one throw of the computer's dice and no choice.
  const more = later.some(({ outcome }, turn) => outcome && turn >= (strategy ? at : at + 1));
  return `${possessive(name)} ${what}${more ? ", and the play that followed" : ""}`;
}

/** What Undo or Redo has done. */
export function stepText(session: Session, step: TakenStep, undone: boolean, words: MoveFormatter): string {
  const { kind, earlier, later } = step;
  const verb = undone ? "Took back" : "Put back";
  if (kind === "draft") return undone ? "The correction is dropped." : "Went back to the correction.";
  if (kind === "entry") return `${verb} ${entryText(session, step, words)}.`;
  const at = later.findIndex((turn, index) => !sameTurn(turn, earlier[index]));
  const now = turnText(session, undone ? earlier : later, at, words);
  return `${verb} the correction of turn ${at + 1}. It is ${now} again.`;
}
