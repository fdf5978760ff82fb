import type { Session } from "../../coach/session.js";
import type { Move } from "../../coach/tutor.js";
import { join, NO_DICE, type Packed, pack, sizeOf } from "../../dice/packed.js";
import { parseDice, parseKeep } from "../../dice/text.js";
import { InputError } from "../../input/errors.js";
import { counted } from "../../input/numbers.js";

/**
 * What a person typed, as a legal move. While throws are left, digits are dice; after the last throw they are a
 * hole's number, which `#12` always is.
 */
export function parseMove(typed: string, session: Session): Move {
  const { game, phase } = session;
  const { roll } = session.decision;
  const text = typed.replace(/^(?:keep|hold)\s+/i, "");
  if (text === "")
    throw new InputError(
      phase === "keep" ? "Type the dice to keep, none or all. help lists the rest." : "Type a hole's name or number.",
    );
  if (phase === "keep" && /^(?:all|stand|stop|stay)$/i.test(text)) return { keep: roll };
  if (phase === "keep" && /^(?:none|nothing|-|0|reroll)$/i.test(text)) return { keep: NO_DICE };
  if (game.kind === "poker" || (phase === "keep" && !/[\p{L}#]/u.test(text)))
    return { keep: parseKeep(text, game, roll) };
  if (/^(?:all|stand|none)$/i.test(text) || (!/[\p{L}#]/u.test(text) && text.replace(/\D/g, "").length > 2)) {
    throw new InputError("No throws are left. Type a hole's name or number.");
  }
  const hole = game.holeIndex(text.replace(/^(?:write|hole|score)\s+(?:\d+\s+in\s+)?/i, ""));
  session.checkHole(hole);
  return { hole };
}

/** A throw of real dice: just the dice that were thrown, or the whole roll. Undefined lets the computer throw. */
export function parseThrow(typed: string, { game, kept }: Session): Packed | undefined {
  if (/^(?:throw|roll)$/i.test(typed)) return undefined;
  const faces = parseDice(typed, game);
  const thrown = game.dice - sizeOf(kept);
  if (faces.length === thrown) return join(kept, pack(faces));
  if (faces.length === game.dice) return pack(faces);
  throw new InputError(
    `Type the ${counted(thrown, "die", "dice")} thrown${kept === 0 ? "" : `, or all ${game.dice}`}, not ${faces.length}.`,
  );
}
