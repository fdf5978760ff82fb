import { InputError } from "../../base/errors.js";
import { isSettled, optionsFor, SETTLED, warningFor } from "../../coach/advice.js";
import { correctableIn, correctedText, correctionText, stepText } from "../../coach/log.js";
import { parsePartialEntry, parseThrow } from "../../coach/real-dice.js";
import { lastTurnText, resultText } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import { without } from "../../dice/packed.js";
import { formatPacked } from "../../dice/text.js";
import { TERMINAL_FORMAT } from "../../games/board.js";
import type { GameState } from "../../games/state.js";
import { type Action, endedIn, isChoice } from "../../games/turn.js";
import { say } from "../../terminal/output.js";
import { paint } from "../../terminal/paint.js";
import { wrap } from "../../terminal/table.js";
import { parseCount, pluralize } from "../../text/numbers.js";
import type { HostedGame } from "./host.js";
import type { Keyboard } from "./keyboard.js";
import { parseMove } from "./parse-move.js";
import { boardText, helpText, hintText } from "./screen.js";

/** Thrown from however deep a prompt: to leave the game, or because it has gone back to an earlier point. */
class Quit {}
class RewindSignal {}

/** Plays a session through standard input and output. */
export class TerminalGame {
  private readonly session: Session;
  private readonly host: HostedGame;
  private readonly keyboard: Keyboard;
  private readonly tutor: boolean;

  constructor(host: HostedGame, keyboard: Keyboard, tutor: boolean) {
    this.session = host.session;
    this.host = host;
    this.keyboard = keyboard;
    this.tutor = tutor;
  }

  /** True if the game was played to its end; false if the player left before that. `undo` first takes back the last step. */
  async play(undo: boolean): Promise<boolean> {
    const { session } = this;
    // A finished game with real dice is resumed in order to mend it.
    const waitsAtEnd = session.phase === "over" && session.setup.manualDice;
    for (let first = true; ; first = false) {
      try {
        if (first && undo) this.undoOrRedo(true);
        if (session.board.over) say(`\n${boardText(session)}\n\n${paint.bold(wrap(resultText(session)))}`);
        if (session.phase === "round-over") {
          session.nextRound();
          say("");
        } else if (session.phase !== "over") await this.move();
        else if (waitsAtEnd) await this.ask("Type correct, undo, redo or quit: ", refuseMove);
        else return true;
      } catch (error) {
        if (error instanceof Quit) return session.phase === "over";
        if (!(error instanceof RewindSignal)) throw error;
      }
      this.host.save();
    }
  }

  private async move(): Promise<void> {
    const { session } = this;
    const { correction } = session;
    if (session.phase === "throw") await this.throwDice();
    else if (session.byHand) await this.personMoves();
    else await this.botMoves();
    if (correction && session.correction !== correction)
      say(
        session.correction
          ? paint.yellow(wrap(correctionText(session, TERMINAL_FORMAT)))
          : `${wrap(correctedText(session, correction, TERMINAL_FORMAT))}\n${boardText(session)}`,
      );
    else if (session.state.finishedTurn) say(wrap(lastTurnText(session)));
  }

  /** Asks until `read` accepts a line. The words that `help` ends with work at every prompt. */
  private async ask<T>(prompt: string, read: (line: string) => T): Promise<T> {
    for (;;) {
      const line = await this.keyboard.ask(prompt);
      if (line === null || /^(?:quit|exit)$/i.test(line)) throw new Quit();
      const correcting = /^correct(?:\s+(?:turn\s+)?#?([-\d]\S*))?$/i.exec(line);
      try {
        if (/^(?:help|\?)$/i.test(line)) say(helpText(this.session));
        else if (/^hint$/i.test(line)) say(await this.hint());
        else if (/^board$/i.test(line)) say(boardText(this.session));
        else if (/^(?:un|re)do$/i.test(line)) this.undoOrRedo(/^un/i.test(line));
        else if (correcting) this.correct(correcting[1]);
        else return read(line);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        say(paint.red(wrap(error.message)));
      }
    }
  }

  private undoOrRedo(undoes: boolean): never {
    const { session } = this;
    const step = undoes ? session.undo() : session.redo();
    say(wrap(`${stepText(session, step, undoes, TERMINAL_FORMAT)}${undoes ? " Type redo to put it back." : ""}`));
    throw new RewindSignal();
  }

  /** Without the number of a turn, it lists them. */
  private correct(number: string | undefined): void {
    const { session } = this;
    const turns = correctableIn(session, TERMINAL_FORMAT);
    if (turns.length === 0) throw new InputError(session.whyNoCorrection);
    if (number === undefined) {
      for (const { turn, text } of turns) say(`${String(turn + 1).padStart(3)}  ${text}`);
      say(`Type correct and a number, as in: correct ${turns[0].turn + 1}`);
      return;
    }
    session.correct(parseCount("The turn", number, 1, session.rounds.flat().length) - 1);
    say(wrap(`${correctionText(session, TERMINAL_FORMAT)} Type undo to leave it as it was.`));
    throw new RewindSignal();
  }

  private async hint(): Promise<string> {
    const { state, board } = this.session;
    if (!state.choosing) return "There is nothing to choose until the dice are thrown.";
    const judgement = (await this.host.judge()).judge(board);
    return `${isSettled(state, judgement) ? `${SETTLED}\n` : ""}${hintText(state, optionsFor(state, judgement))}`;
  }

  /**
   * Reads a line as a partial entry if one may be made, and otherwise as `read` does. What is not legal is refused here, at
   * the prompt.
   */
  private actionsIn(line: string, read: () => Action): Action[] {
    const { state, allowsPartialEntry } = this.session;
    const actions = (allowsPartialEntry && parsePartialEntry(line, state)) || [read()];
    actions.reduce<GameState>((now, action) => now.applyAsPerson(action), state);
    return actions;
  }

  private async throwDice(): Promise<void> {
    const { session } = this;
    const { game, state, mover, nextRoll } = session;
    const prompt = `Throw ${pluralize(state.toThrow, "die", "dice")} for ${mover.name}: `;
    const actions = session.hasRealDice()
      ? await this.ask(prompt, (line) => this.actionsIn(line, () => ({ roll: parseThrow(line, state) ?? nextRoll })))
      : [{ roll: nextRoll }];
    for (const action of actions) {
      session.apply(action);
      if (!("roll" in action)) continue;
      const made = state.roll === 0 ? "" : ` ${formatPacked(without(action.roll, state.roll), game)}, making`;
      say(`${mover.name} threw${made} ${formatPacked(action.roll, game)}.`);
    }
  }

  private async botMoves(): Promise<void> {
    const { session } = this;
    const { mover, game } = session;
    session.apply(await this.host.askBot());
    if (session.phase === "throw" && !session.state.finishedTurn)
      say(`${mover.name} kept ${formatPacked(session.state.roll, game) || "none"}.`);
  }

  private async personMoves(): Promise<void> {
    const { session } = this;
    const { game, state, mover, phase } = session;
    const { roll, rollsLeft, board } = state;
    const hasCard = board.open !== 0;
    const hand = hasCard ? "" : ` (${endedIn(board.outcomeOf(roll, 0, 0))})`;
    const left = rollsLeft === 0 ? "" : `, ${pluralize(rollsLeft, "throw")} left`;
    // Under the card, the last move is still in view on a terminal of 24 lines.
    const recap = hasCard && state.throwsMade === 1 ? lastTurnText(session) : "";
    say(
      `\n${boardText(session)}\n${wrap(recap)}\n${mover.name}: ${paint.bold([...formatPacked(roll, game)].join(" "))}${hand}${left}`,
    );
    const prompt =
      phase === "hole" ? "Which hole? " : hasCard ? "Keep which dice, or which hole? " : "Keep which dice? ";
    for (;;) {
      const actions = await this.ask(prompt, (line) => this.actionsIn(line, () => parseMove(line, session)));
      const [move] = actions;
      const tutored = this.tutor && !session.correction && isChoice(move);
      const warning = tutored && warningFor(state, (await this.host.judge()).judge(board), move);
      if (warning) {
        say(paint.yellow(wrap(`Tutor: ${warning}`)));
        if (!(await this.ask("Play it anyway? (yes or no) ", yesOrNo))) continue;
      }
      for (const action of actions) session.apply(action);
      return;
    }
  }
}

function yesOrNo(line: string): boolean {
  if (/^(?:y|yes|n|no|)$/i.test(line)) return /^y/i.test(line);
  throw new InputError("Type yes to play the move, or no to choose another.");
}

function refuseMove(): never {
  throw new InputError("The game is over, so there is no move to make.");
}
