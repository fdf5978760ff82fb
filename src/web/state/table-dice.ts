import type { Session } from "../../coach/session.js";
import { countOf, NO_DICE, type Packed, sizeOf, unpack, without } from "../../dice/packed.js";
import { isPartialEntry } from "../../games/turn.js";
import type { UiSettings } from "./settings.js";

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

/** Names the choice that is awaited, by all that has led to it in this turn. */
export function choiceKey({ decisionSeed, state }: Session): string {
  return `${decisionSeed} ${JSON.stringify(state.turn.actions)}`;
}

/** For each die on the table, whether the player is holding it. Until one is tapped, those that were kept are. */
export function heldDice(session: Session, { held }: UiSettings): boolean[] {
  const { faces, kept } = diceOnTable(session);
  if (session.phase === "throw") return keepToHeldFlags(session, session.state.roll);
  if (session.phase !== "keep") return faces.map(() => false);
  if (held.at === choiceKey(session)) return held.dice;
  const { undoneKeep } = session;
  return undoneKeep === undefined ? faces.map((_, die) => die < kept) : keepToHeldFlags(session, undoneKeep);
}
