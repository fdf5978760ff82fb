// How the options in a position are shown, in hints and in Analysis alike.

import type { JSX } from "preact";
import { describeEquity, type Hint, isVisible, SETTLED } from "../../coach/advice.js";
import { possessive } from "../../coach/log.js";
import type { Board } from "../../games/board.js";
import type { PositionAdvice } from "../engine/services.js";

/** What the figures beside some options are. `name` is the mover's. */
export function equityText(board: Board, { equity, exact, decided }: PositionAdvice, name = "You"): string {
  if (!decided) return `At best play ${possessive(name)} ${describeEquity(board, equity, exact ? "" : "about ")}.`;
  const prize = board.open === 0 ? "" : ` Play on for ${board.objective.byHole ? "holes" : "points"}.`;
  return `${SETTLED} It is ${equity > 0.5 ? "won" : "lost"}${name === "You" ? "" : ` for ${name}`}.${prize}`;
}

export function costText({ objective }: Board, { hints, decided }: PositionAdvice, rank: number, lead = ""): string {
  if (rank === 0 || decided) return rank === 0 ? "best" : "";
  const { cost } = hints[rank];
  return isVisible(objective, cost) ? lead + objective.format(cost) : "as good";
}

export function HintText({ text, aim }: Hint): JSX.Element {
  return (
    <span>
      <b>{text}</b> {aim}
    </span>
  );
}
