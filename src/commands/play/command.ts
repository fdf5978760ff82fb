import { Interrupted, RunError } from "../../base/errors.js";
import { checkSignal } from "../../base/progress.js";
import { titleOf } from "../../games/game.js";
import { say } from "../../terminal/output.js";
import { defineCommand } from "../shared/command.js";
import { GAME_SETUP_OPTIONS, type HostedGame, hostGame } from "./host.js";
import { Keyboard } from "./keyboard.js";
import { SaveError } from "./saved-game.js";
import { TerminalGame } from "./terminal-game.js";

async function play(hosted: HostedGame, tutor: boolean, undo: boolean, signal: AbortSignal): Promise<void> {
  const { session, commands } = hosted;
  const resume = `The game is saved. Resume it with: ${commands.resume}`;
  const keyboard = new Keyboard(signal);
  say(`${titleOf(session.game)}, seed ${session.setup.seed}. Type help, hint, undo or quit at any prompt.\n`);
  try {
    hosted.save();
    const finished = await new TerminalGame(hosted, keyboard, tutor).play(undo);
    if (session.correction) say("The correction was not finished, so it is dropped.");
    if (finished && session.setup.manualDice) say(`To correct a turn, or take back the last: ${commands.resume}`);
    else if (finished && session.canUndo) say(`To take back your last move: ${commands.undo}`);
    say(finished ? `See how much was luck with: ${commands.review}` : resume);
  } catch (error) {
    if (error instanceof Interrupted || (error instanceof RunError && !(error instanceof SaveError))) say(resume);
    throw error;
  } finally {
    keyboard.close();
  }
  checkSignal({ signal });
}

export default defineCommand({
  name: "play",
  summary: "play against the computer in the terminal",
  examples: ["play --level 3 --tutor", "play --game poker-dice --against greedy --against champion"],
  options: GAME_SETUP_OPTIONS,
  refuses: { flags: ["json"], why: "its saved game is JSON lines, which caddie review --json reads" },
  run: ({ options }) =>
    hostGame(options, (hosted) =>
      play(hosted, options.tutor === true, options.undo === true, options.signal as AbortSignal),
    ),
});
