// What people type about real dice.

import { InputError } from "../base/errors.js";
import { join, type Packed, pack } from "../dice/packed.js";
import { parseRoll } from "../dice/text.js";
import { throwsMatter } from "../games/board.js";
import { parseDice } from "../games/game.js";
import { findScore } from "../games/scores.js";
import type { GameState } from "../games/state.js";
import type { Action, Scored } from "../games/turn.js";
import { parseCount, pluralize } from "../text/numbers.js";

/** A throw of real dice: just the dice that were thrown, or the whole roll. Undefined lets the computer throw. */
export function parseThrow(typed: string, { game, roll: kept, toThrow: thrown }: GameState): Packed | undefined {
  if (/^(?:throw|roll)$/i.test(typed)) return undefined;
  const faces = parseDice(typed, game);
  if (faces.length === thrown) return join(kept, pack(faces));
  if (faces.length === game.dice) return pack(faces);
  throw new InputError(
    `Type the ${pluralize(thrown, "die", "dice")} thrown${kept === 0 ? "" : `, or all ${game.dice}`}, not ${faces.length}.`,
  );
}

/** A score for a hole, as `24`, or with a joker's bonus as `25+100`. */
export function parseScore(typed: string, { board }: GameState, hole: number): Scored {
  const [, score = typed, bonus] = /^(.+?)\+(.+)$/.exec(typed) ?? [];
  return findScore(board, hole, { score, bonus });
}

/** The actions for `final DICE`, `DICE after 2`, `final DICE after 2` or `24 in HOLE`; nothing for other text. */
export function parsePartialEntry(typed: string, state: GameState): Action[] | undefined {
  const { game, board } = state;
  const [, verb, score, hole] = /^(?:(write|score)\s+)?(\S*\d[\s+\d]*?)\s+in\s+(.+)$/i.exec(typed) ?? [];
  if (hole) {
    const scored = parseScore(score, state, state.holeNamed(hole));
    // "write 24 in full-house" is how a hint names a move with the dice on the table.
    const isLying =
      verb && state.choosing && board.outcomeOf(state.roll, scored.scored, state.unused).score === scored.score;
    return [isLying ? { hole: scored.scored } : scored];
  }
  const [, final, dice, throws] =
    /^(final\b:?)?(.*?)(?:\safter\s+(?:throw\s+)?(\S+)(?:\s+throws?)?)?$/i.exec(typed) ?? [];
  if (!final && !throws) return undefined;
  const lying = parseRoll(dice.trim(), game);
  if (!throws && throwsMatter(board) && state.rollsLeft > 1)
    throw new InputError(`The number of throws counts here. Add it, as in: ${typed} after 2`);
  const after = parseCount("The throw", throws ?? board.throwsAllowed, 1, board.throwsAllowed);
  return final && after < board.throwsAllowed ? [{ lying, after }, { keep: lying }] : [{ lying, after }];
}
