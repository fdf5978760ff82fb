import { costText, formatLoss } from "../coach/habits/cost-text.js";
import type { HabitColumns } from "../coach/habits/listing.js";
import { smallBoard } from "../coach/habits/small-board.js";
import type { Game } from "../games/game.js";
import type { Objective } from "../games/objective.js";
import type { RunInfo } from "../report/rows.js";
import { paint } from "./paint.js";
import { gridTable, wrap } from "./table.js";

const HOLES_SHOWN = 5;
const INDENT = "   ";

const indented = (text: string): string => text.replace(/^/gm, INDENT);

/** As many as fill a screen, unless a number was asked for. */
export function shownHabits({ habits }: { habits?: unknown }): number {
  return habits === undefined ? 3 : Number.POSITIVE_INFINITY;
}

export function caveatText({ caveats = [] }: RunInfo): string {
  return caveats
    .flatMap((caveat) => wrap(caveat).split("\n"))
    .map(paint.yellow)
    .join("\n");
}

/** A habit and what it costs. */
export function habitText(objective: Objective, row: HabitColumns): string {
  const sentence = wrap(`${row.rank}. ${row.habit}`, INDENT);
  return `${sentence.split("\n").map(paint.bold).join("\n")}\n${INDENT}${costText(objective, row)}`;
}

/** A habit's typical case, as a small board and the two moves. */
export function caseText(game: Game, row: HabitColumns): string {
  const { state, standing, dice, left, moves, grid } = smallBoard(game, row, HOLES_SHOWN);
  const board = grid.length > 0 && gridTable(grid, grid[0].length, INDENT.length + 2);
  const gain = formatLoss(state.board.objective, Math.abs(row.caseCost));
  const verdict = `Played: ${paint.red(moves[0])}. Better by ${gain}: ${paint.green(moves[1])}.`;
  return indented(
    [`${standing} Dice ${dice}${left && `, ${left}`}.`, board, verdict]
      .filter(Boolean)
      .join("\n")
      .replace(/^/gm, `${paint.dim("│")} `),
  );
}
