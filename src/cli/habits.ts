import type { HabitColumns } from "../coach/habits/listing.js";
import { smallBoard } from "../coach/habits/small-board.js";
import { costText, formatLoss } from "../coach/habits/telling.js";
import type { Game } from "../games/game.js";
import type { Objective } from "../games/objective.js";
import { paint } from "./paint.js";
import { table, wrap } from "./table.js";

/** As many as fill a screen. */
export const HABITS_SHOWN = 3;
const HOLES_SHOWN = 5;
const INDENT = "   ";

const indented = (text: string): string => text.replace(/^/gm, INDENT);

/** A habit and what it costs. */
export function habitText(objective: Objective, row: HabitColumns): string {
  const sentence = wrap(`${row.rank}. ${row.habit}`, INDENT);
  return `${sentence.split("\n").map(paint.bold).join("\n")}\n${INDENT}${costText(objective, row)}`;
}

/** A habit's typical case, as a small board and the two moves. */
export function caseText(game: Game, row: HabitColumns): string {
  const { state, standing, dice, columns, more } = smallBoard(game, row, HOLES_SHOWN);
  const all = more > 0 ? [...columns, [`+${more} more`]] : columns;
  const [heads, ...lines] = (columns[0] ?? []).map((_, at) => all.map((cells) => cells[at] ?? ""));
  const board =
    heads &&
    table(
      lines,
      heads.map((head, at) => ({ head, text: true, cell: (line: string[]) => line[at] })),
      INDENT.length + 2,
    );
  const gain = formatLoss(state.board.objective, Math.abs(row.caseCost));
  const moves = `Played: ${paint.red(row.played)}. Better by ${gain}: ${paint.green(row.better)}.`;
  return indented(
    [`${standing} Dice ${dice}.`, board, moves]
      .filter(Boolean)
      .join("\n")
      .replace(/^/gm, `${paint.dim("│")} `),
  );
}
