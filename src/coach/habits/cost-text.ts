// Habits as the terminal, the report and the page put them.

import type { Objective } from "../../games/objective.js";
import { fixed, percent } from "../../text/numbers.js";
import type { HabitColumns } from "./listing.js";

/** A mean cost, which wants more digits than one equity does. */
export function formatLoss({ inPoints }: Objective, loss: number | null): string {
  const digits = inPoints ? 2 : 4;
  return loss && Math.abs(loss) < 10 ** (1 - digits)
    ? Number(loss.toPrecision(2)).toFixed(Math.min(12, 1 - Math.floor(Math.log10(Math.abs(loss)))))
    : fixed(loss, digits);
}

export function oftenText(perGame: number): string {
  return perGame >= 0.95
    ? `${fixed(perGame, 1)} times a game`
    : `once in ${fixed(1 / perGame, perGame > 0.2 ? 1 : 0)} games`;
}

/** A case's two moves, each with what it goes for. */
export function movesOf({ played, playedFor, better, betterFor }: HabitColumns): [played: string, better: string] {
  return [playedFor ? `${played}, for ${playedFor}` : played, betterFor ? `${better}, for ${betterFor}` : better];
}

/** What a habit costs, or what its mending gains. */
export function costText(objective: Objective, { cost, costLow, costHigh, share, perGame }: HabitColumns): string {
  const [value, ...ends] = [Math.abs(cost), ...[costLow, costHigh].map(Math.abs).sort((a, b) => a - b)].map((figure) =>
    formatLoss(objective, figure),
  );
  return `${cost < 0 ? "Gains" : "Costs"} ${value}${objective.inPoints ? " points" : ""} a game (${ends.join(" to ")}), ${percent(share, 0)} of ${cost < 0 ? "its loss here" : "the loss"}; ${oftenText(perGame)}.`;
}
