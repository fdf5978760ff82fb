import { InputError } from "../../base/errors.js";
import type { Session } from "../../coach/session.js";
import { NO_DICE, pack, unpack } from "../../dice/packed.js";
import { parseTypedKeep } from "../../dice/text.js";
import type { Choice } from "../../games/turn.js";

/**
 * What a person typed, as a move. While throws are left, digits are dice; after the last throw they are a
 * hole's number, which `#12` always is.
 */
export function parseMove(typed: string, session: Session): Choice {
  const { game, phase, roll, board, unused } = session.state;
  const isDice = (text: string): boolean => /^[\d\s,;:./|_+\-–—[\](){}"'‘’“”]*$/.test(text.normalize("NFKC"));
  // A card's own names come before the words of this prompt, so that a hole may be called "Hole in one".
  const named = isDice(typed) || (phase === "keep" && /^(?:all|none)$/i.test(typed)) ? -1 : game.findHole(typed, 2);
  if (named >= 0) return { hole: named };
  const text = typed.replace(/^(?:keep|hold)\s+/i, "");
  if (text === "")
    throw new InputError(
      phase === "keep" ? "Type the dice to keep, none or all. help lists the rest." : "Type a hole's name or number.",
    );
  if (phase === "keep" && /^(?:all|stand|stop|stay)$/i.test(text)) return { keep: roll };
  if (phase === "keep" && /^(?:none|nothing|-|0|reroll)$/i.test(text)) return { keep: NO_DICE };
  if (board.open === 0 || (phase === "keep" && isDice(text)))
    return { keep: pack(parseTypedKeep(text, game, unpack(roll))) };
  if (/^(?:all|stand|none)$/i.test(text) || (isDice(text) && text.replace(/\D/g, "").length > 2)) {
    throw new InputError("No throws are left. Type a hole's name or number.");
  }
  const [, score, name] = /^(?:(?:write|hole|score)\s+)?(?:(\d+)\s+in\s+)?(.*)$/is.exec(text) ?? [];
  const hole = session.state.holeNamed(name);
  const made = board.outcomeOf(roll, hole, unused).score;
  if (score === undefined || Number(score) === made) return { hole };
  throw new InputError(`These dice score ${made} in ${game.holeIds[hole]}, not ${score}.`);
}
