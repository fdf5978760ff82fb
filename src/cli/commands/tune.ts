import type { FinishedRun } from "../../node/run/execute.js";
import { chosenRow, type TuneReports } from "../../report/tune-reports.js";
import { shellWord } from "../../runs/run-info.js";
import { tuning } from "../../runs/tune.js";
import { formatCount } from "../../text/numbers.js";
import type { Flags } from "../output.js";
import { paint } from "../paint.js";
import { runCommand } from "../run-command.js";
import { table, textColumn, withInterval, wrap } from "../table.js";

function view({ result: { best, check }, summary }: FinishedRun<TuneReports>): string[] {
  return [
    table(best, [
      textColumn("option"),
      { head: "start", cell: (row) => String(row.start) },
      { head: "best", cell: (row) => String(row.value) },
    ]),
    table(check, [
      textColumn("strategy", "on fresh dice"),
      { head: "games", cell: (row) => formatCount(row.games) },
      ...withInterval("score", "score", 4),
    ]),
    paint.bold(wrap(summary)),
  ];
}

export function run(strategies: string[], flags: Flags): Promise<void> {
  return runCommand(tuning, strategies, flags, view, ({ check }) => shellWord(chosenRow(check).strategy));
}
