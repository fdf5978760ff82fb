import { InputError, option, quote, textOf, words } from "../base/errors.js";
import { type GameTexts, replayText, textsNumbered } from "../games/game-texts.js";
import { statesOf } from "../games/read-record.js";
import type { GameState } from "../games/state.js";
import { parseCount } from "../text/numbers.js";
import { placeOf } from "./leaks.js";

/**
 * The state at a place in a record, written as a review lists it: `GAME:TURN` before the turn's first throw, and
 * `GAME:TURN:STEP` at one of its decisions. Of one game, the turn alone will do.
 */
export function stateIn(texts: GameTexts, at: unknown, onCut: (line: number) => void): GameState {
  let games = 0;
  for (const _ of texts()) games++;
  const parts = textOf(at)
    .toLowerCase()
    .split(":")
    .map((part) => part.trim());
  const [number, turnNumber, step, ...more] = parts.length === 1 && games === 1 ? ["1", ...parts] : parts;
  if (turnNumber === undefined || more.length > 0)
    throw new InputError(
      words`${option("at")} takes GAME:TURN or GAME:TURN:STEP, such as 3:12 or 3:12:hole, not ${quote(at)}.`,
    );
  const [text] = textsNumbered(texts, [parseCount(words`The game in ${option("at")}`, number, 1, games)]);
  const { game, players, turns } = replayText(text, onCut);
  const states = statesOf(game, players.length, turns);
  const waiting = !states.at(-1)?.results && turns.every(({ outcome }) => outcome);
  const index = parseCount(words`The turn in ${option("at")}`, turnNumber, 1, turns.length + Number(waiting)) - 1;
  const own = states.filter(({ board }) => board.turnsPlayed === index);
  if (step === undefined) return own[0];
  const decisions = own.filter(({ choosing }) => choosing);
  const steps = decisions.map((state) => placeOf(state, turns[index]).step.replace("throw ", ""));
  const found = decisions[steps.indexOf(step.replace(/^throw\s*/, ""))];
  if (found) return found;
  const known = steps.length > 0 ? `Its steps are ${steps.join(", ")}.` : "Leave out the step.";
  throw new InputError(`Turn ${index + 1} of game ${number} has no decision at the step ${quote(step)}. ${known}`);
}
