import { InputError } from "../base/errors.js";
import { join, type Packed, pack } from "../dice/packed.js";
import { parseDice } from "../games/game.js";
import type { GameState } from "../games/state.js";
import { counted } from "../text/numbers.js";

/** A throw of real dice: just the dice that were thrown, or the whole roll. Undefined lets the computer throw. */
export function parseThrow(typed: string, { game, roll: kept, toThrow: thrown }: GameState): Packed | undefined {
  if (/^(?:throw|roll)$/i.test(typed)) return undefined;
  const faces = parseDice(typed, game);
  if (faces.length === thrown) return join(kept, pack(faces));
  if (faces.length === game.dice) return pack(faces);
  throw new InputError(
    `Type the ${counted(thrown, "die", "dice")} thrown${kept === 0 ? "" : `, or all ${game.dice}`}, not ${faces.length}.`,
  );
}
