import type { Session } from "../../coach/session.js";
import { countOf, NO_DICE, type Packed, pack, sizeOf, unpack, without } from "../../dice/packed.js";
import { isPartialEntry } from "../../games/turn.js";
import type { UiSettings } from "./storage.js";

/** The dice on the table: those kept, then those just thrown. Between turns, the last turn's, if they are known. */
export function diceOnTable({ state, turns }: Session): { faces: number[]; kept: number } {
  let [roll, kept, keep] = [NO_DICE, NO_DICE, NO_DICE];
  for (const action of (state.throwsMade > 0 ? state.turn : turns.at(-1))?.actions ?? []) {
    if ("keep" in action) keep = action.keep;
    else if ("roll" in action) [roll, kept] = [action.roll, keep];
    else if (isPartialEntry(action)) [roll, kept] = ["lying" in action ? action.lying : NO_DICE, NO_DICE];
  }
  return { faces: [...unpack(kept), ...unpack(without(roll, kept))], kept: sizeOf(kept) };
}

/** For each die on the table, whether it belongs to `keep`. */
export function keepToHeldFlags(session: Session, keep: Packed): boolean[] {
  const { faces } = diceOnTable(session);
  return faces.map((face, die) => faces.slice(0, die).filter((other) => other === face).length < countOf(keep, face));
}

/** For each die on the table, whether the player is holding it. */
export function heldDice(session: Session, { held }: UiSettings): boolean[] {
  const { faces, kept } = diceOnTable(session);
  const marked = held.at === session.decisionSeed ? held.dice : undefined;
  if (session.phase === "throw") {
    const { roll } = session.state;
    return marked && pack(faces.filter((_, die) => marked[die])) === roll ? marked : keepToHeldFlags(session, roll);
  }
  if (session.phase !== "keep") return faces.map(() => false);
  return marked ?? faces.map((_, die) => die < kept);
}
