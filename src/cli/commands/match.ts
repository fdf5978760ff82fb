import { printable } from "../../base/errors.js";
import type { FinishedRun } from "../../node/run/execute.js";
import { type MatchReports, sequentialMatch } from "../../runs/match.js";
import type { CommonFlags } from "../output.js";
import { runCommand } from "../run-command.js";
import { gameTables } from "../standings.js";
import { paint, wrap } from "../table.js";

function view({ result, summary }: FinishedRun<unknown, MatchReports>): (string | undefined)[] {
  const advice = result.test[0].verdict === "undecided" ? " Raise --games, or widen --sprt." : "";
  return [...gameTables(result), paint.bold(wrap(printable(summary + advice)))];
}

export function run(strategies: string[], flags: CommonFlags): Promise<void> {
  return runCommand(sequentialMatch, strategies, flags, view);
}
