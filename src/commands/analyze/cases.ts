// The typical cases of an analysis, as files and as commands that open them.

import { range } from "../../base/lists.js";
import type { Game } from "../../games/game.js";
import type { AnalysisReports, HabitRow } from "./reports.js";

/** What the terminal and the page need to show cases. */
export interface AnalysisView {
  game: Game;
  seats: number;
  /** The folder that the paths in the commands start from. */
  folder: string;
  /** The commands that open a habit's case, which is given as JSON or as the path of its file. */
  commandsFor(row: HabitRow, position: string): string[];
}

type CaseKind = "habit" | "change";

/** Among several strategies, each has the number of its place in the grades. */
function nameOf(what: CaseKind, rank: number, place: number, strategies: number): string {
  return `${what}-${strategies > 1 ? `${place + 1}-` : ""}${rank}.json`;
}

export function caseFile({ grades }: AnalysisReports, what: CaseKind, { strategy, rank }: HabitRow): string {
  return nameOf(
    what,
    rank,
    grades.findIndex((grade) => grade.strategy === strategy),
    grades.length,
  );
}

/** Every name that a run's cases may come to have. */
export function caseNames(strategies: number, most: number): string[] {
  return (["habit", "change"] as const).flatMap((what) =>
    range(strategies * most).map((at) => nameOf(what, (at % most) + 1, Math.floor(at / most), strategies)),
  );
}

export function caseFiles(reports: AnalysisReports): Record<string, string> {
  const filesOf = (what: CaseKind, rows: readonly HabitRow[] = []): string[][] =>
    rows.map((row) => [caseFile(reports, what, row), `${row.position}\n`]);
  return Object.fromEntries([...filesOf("habit", reports.habits), ...filesOf("change", reports.changes)]);
}
