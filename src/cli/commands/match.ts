import { printable } from "../../base/errors.js";
import type { FinishedRun } from "../../node/run/execute.js";
import { type MatchReports, sequentialMatch } from "../../runs/match.js";
import type { Flags } from "../output.js";
import { runCommand } from "../run-command.js";
import { gameTables } from "../standings.js";
import { paint, wrap } from "../table.js";

function view({ result, summary }: FinishedRun<MatchReports>): (string | undefined)[] {
  const advice = result.test[0].verdict === "undecided" ? " Raise --games, or widen --sprt." : "";
  return [...gameTables(result), paint.bold(wrap(printable(summary + advice)))];
}

export function run(strategies: string[], flags: Flags): Promise<void> {
  return runCommand(sequentialMatch, strategies, flags, view);
}
