import { InputError } from "../../base/errors.js";
import { optionsFor, warningFor } from "../../coach/advice.js";
import { parseThrow } from "../../coach/real-dice.js";
import { lastTurnText, resultText } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import { type Packed, without } from "../../dice/packed.js";
import { formatPacked } from "../../dice/text.js";
import { endedIn, throwsOf } from "../../games/turn.js";
import type { HostedGame } from "../../node/commands/play.js";
import { counted } from "../../text/numbers.js";
import { say } from "../output.js";
import { paint } from "../paint.js";
import { wrap } from "../table.js";
import type { Keyboard } from "./keyboard.js";
import { parseMove } from "./moves.js";
import { boardText, helpText, hintText } from "./screen.js";

/** Thrown to leave the game from however deep a prompt. */
class Quit {}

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

  /** True if the game was played to its end; false if the player left. */
  async play(): Promise<boolean> {
    const { session } = this;
    try {
      for (;;) {
        const turns = session.turns.length;
        if (session.board.over) {
          say(`\n${boardText(session)}\n\n${paint.bold(wrap(resultText(session)))}`);
          if (session.phase === "over") return true;
          session.nextRound();
          say("");
        } else if (session.phase === "throw") await this.throwDice();
        else if (session.mover.strategy === null) await this.personMoves();
        else await this.botMoves();
        if (session.turns.length > turns) say(wrap(lastTurnText(session)));
        this.host.save();
      }
    } catch (error) {
      if (error instanceof Quit) return false;
      throw error;
    }
  }

  /** Asks until `read` accepts a line. `help`, `hint`, `board` and `quit` work at every prompt. */
  private async ask<T>(prompt: string, read: (line: string) => T): Promise<T> {
    for (;;) {
      const line = await this.keyboard.ask(prompt);
      if (line === null || /^(?:quit|exit)$/i.test(line)) throw new Quit();
      try {
        if (/^(?:help|\?)$/i.test(line)) say(helpText(this.session));
        else if (/^hint$/i.test(line)) say(await this.hint());
        else if (/^board$/i.test(line)) say(boardText(this.session));
        else return read(line);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        say(paint.red(wrap(error.message)));
      }
    }
  }

  private async hint(): Promise<string> {
    const { phase, state, board } = this.session;
    if (phase === "throw") return "There is nothing to choose until the dice are thrown.";
    return hintText(state, optionsFor(state, (await this.host.judge()).judge(board)));
  }

  private async throwDice(): Promise<void> {
    const { session } = this;
    const { game, state, mover } = session;
    const kept = state.roll;
    const land = (roll = session.nextRoll): Packed => {
      session.apply({ roll });
      return roll;
    };
    const prompt = `Throw ${counted(state.toThrow, "die", "dice")} for ${mover.name}: `;
    const roll = session.setup.manualDice ? await this.ask(prompt, (line) => land(parseThrow(line, state))) : land();
    const made = kept === 0 ? "" : ` ${formatPacked(without(roll, kept), game)}, making`;
    say(`${mover.name} threw${made} ${formatPacked(roll, game)}.`);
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
    const left = rollsLeft === 0 ? "" : `, ${counted(rollsLeft, "throw")} left`;
    // Under the card, the last move is still in view on a terminal of 24 lines.
    const recap = hasCard && throwsOf(state.turn).length === 1 ? lastTurnText(session) : "";
    say(
      `\n${boardText(session)}\n${wrap(recap)}\n${mover.name}: ${paint.bold([...formatPacked(roll, game)].join(" "))}${hand}${left}`,
    );
    const prompt =
      phase === "hole" ? "Which hole? " : hasCard ? "Keep which dice, or which hole? " : "Keep which dice? ";
    for (;;) {
      const move = await this.ask(prompt, (line) => parseMove(line, session));
      const warning = this.tutor && warningFor(state, (await this.host.judge()).judge(board), move);
      if (warning) {
        say(paint.yellow(wrap(`Tutor: ${warning}`)));
        if (!(await this.ask("Play it anyway? (yes or no) ", yesOrNo))) continue;
      }
      return session.apply(move);
    }
  }
}

function yesOrNo(line: string): boolean {
  if (/^(?:y|yes|n|no|)$/i.test(line)) return /^y/i.test(line);
  throw new InputError("Type yes to play the move, or no to choose another.");
}
