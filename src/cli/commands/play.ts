import { InputError, Interrupted, RunError } from "../../base/errors.js";
import { checkSignal } from "../../base/progress.js";
import { titleOf } from "../../games/game.js";
import { type HostedGame, hostGame, type PlayOptions } from "../../node/commands/play.js";
import { SaveError } from "../../node/commands/saved-game.js";
import { type Flags, say } from "../output.js";
import { Keyboard } from "../play/keyboard.js";
import { TerminalGame } from "../play/terminal-game.js";
import { working } from "../working.js";

async function play(hosted: HostedGame, tutor: boolean, signal: AbortSignal): Promise<void> {
  const { session, commands } = hosted;
  const resume = `The game is saved. Resume it with: ${commands.resume}`;
  const keyboard = new Keyboard(signal);
  say(`${titleOf(session.game)}, seed ${session.setup.seed}. Type help, hint, undo or quit at any prompt.\n`);
  try {
    hosted.save();
    const finished = await new TerminalGame(hosted, keyboard, tutor).play();
    if (session.correction) say("The correction was not finished, so it is dropped.");
    if (finished && session.canUndo)
      say(`To take back your last move${session.setup.manualDice ? ", or correct a turn" : ""}: ${commands.undo}`);
    say(finished ? `See how much was luck with: ${commands.review}` : resume);
  } catch (error) {
    if (error instanceof Interrupted || (error instanceof RunError && !(error instanceof SaveError))) say(resume);
    throw error;
  } finally {
    keyboard.close();
  }
  checkSignal({ signal });
}

export async function run(_: string[], flags: Flags<PlayOptions>): Promise<void> {
  if (flags.json)
    throw new InputError("play has no --json. Its saved game is JSON lines, and caddie review --json reads it.");
  await working(flags, (options) => hostGame(options, (hosted) => play(hosted, flags.tutor === true, options.signal)));
}
