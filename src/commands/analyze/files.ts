// The tips and cases of an analysis, as files and as commands that use them.

import { range } from "../../base/lists.js";
import type { TipCase } from "../../coach/tips/listing.js";
import type { Game } from "../../games/game.js";
import type { TipsFile } from "../../tips/file.js";
import type { AnalysisReports, HabitRow } from "./reports.js";

/** What the terminal and the page need beside the reports. */
export interface AnalysisView {
  game: Game;
  seats: number;
  /** The folder that the paths in the commands start from. */
  folder: string;
  /** All the cases of each row of `habits` and `changes`. */
  cases: Map<HabitRow, TipCase[]>;
  /** The commands that open a case, which is given as JSON or as the path of its file. `byBaseline` is whose mistake it is. */
  caseCommands(strategy: string, position: string, byBaseline: boolean): string[];
  /** The command that plays a strategy with the tips in a file and without. A confined entry has none. */
  proofCommand(strategy: string, file: string): string | undefined;
}

export type CaseKind = "habit" | "change";

/** Among several strategies, each has the number of its place in the grades. */
const suffixOf = (place: number, strategies: number): string => (strategies > 1 ? `-${place + 1}` : "");

function suffixFor({ grades }: AnalysisReports, strategy: string): string {
  return suffixOf(
    grades.findIndex((grade) => grade.strategy === strategy),
    grades.length,
  );
}

export const tipsFileName = (reports: AnalysisReports, strategy: string): string =>
  `tips${suffixFor(reports, strategy)}.json`;

export function caseFileName(reports: AnalysisReports, what: CaseKind, { strategy, rank }: HabitRow): string {
  return `${what}${suffixFor(reports, strategy)}-${rank}.json`;
}

/** Every name that a run's tips and cases may come to have. */
export function fileNames(strategies: number, most: number): string[] {
  return range(strategies).flatMap((place) => {
    const own = suffixOf(place, strategies);
    return [
      `tips${own}.json`,
      ...range(most).flatMap((at) => [`habit${own}-${at + 1}.json`, `change${own}-${at + 1}.json`]),
    ];
  });
}

export function analysisFiles(
  reports: AnalysisReports,
  found: readonly { strategy: string; tips: TipsFile }[],
): Record<string, string> {
  const casesOf = (what: CaseKind, rows: readonly HabitRow[] = []): string[][] =>
    rows.flatMap((row) => (row.position === null ? [] : [[caseFileName(reports, what, row), `${row.position}\n`]]));
  return Object.fromEntries([
    ...found.map(({ strategy, tips }) => [tipsFileName(reports, strategy), `${JSON.stringify(tips, null, 2)}\n`]),
    ...casesOf("habit", reports.habits),
    ...casesOf("change", reports.changes),
  ]);
}
