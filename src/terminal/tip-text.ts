import type { HabitColumns, TipCase } from "../coach/tips/listing.js";
import { caseView, costText } from "../coach/tips/text.js";
import type { Game } from "../games/game.js";
import type { Objective } from "../games/objective.js";
import type { RunInfo } from "../report/rows.js";
import { paint } from "./paint.js";
import { wrap } from "./table.js";

const INDENT = "   ";

/** As many as fill a screen, unless a number was asked for. */
export function shownTips({ habits }: { habits?: unknown }): number {
  return habits === undefined ? 3 : Number.POSITIVE_INFINITY;
}

export function caveatText({ caveats = [] }: RunInfo): string {
  return caveats
    .flatMap((caveat) => wrap(caveat).split("\n"))
    .map(paint.yellow)
    .join("\n");
}

const indented = (text: string): string => wrap(`${INDENT}${text}`, INDENT);

/** A tip, what is done without it, and what it saves. */
export function tipText(objective: Objective, row: HabitColumns, isChange = false): string {
  const sentence = wrap(`${row.rank}. ${row.habit}`, INDENT);
  return `${sentence.split("\n").map(paint.bold).join("\n")}\n${indented(`${row.now} ${costText(objective, row, isChange)}`)}`;
}

/** A tip's first case in a line, and the commands that open it. */
export function caseText(game: Game, row: HabitColumns, commands: readonly string[] = []): string[] {
  if (row.position === null) return [];
  const { dice, left, moves } = caseView(game, row as TipCase);
  const line = indented(`For example, on ${dice}${left && ` ${left}`}: ${moves[1]}, rather than ${moves[0]}.`);
  return [line, ...commands.map((command) => `${INDENT}${paint.dim(command)}`)];
}
