import { printable } from "../../base/errors.js";
import { roundRobin } from "../../runs/tournament.js";
import type { Flags } from "../output.js";
import { runCommand } from "../run-command.js";
import { gameTables } from "../standings.js";
import { wrap } from "../table.js";

export function run(strategies: string[], flags: Flags): Promise<void> {
  return runCommand(roundRobin, strategies, flags, ({ result, summary }) => [
    ...gameTables(result),
    wrap(printable(summary)),
  ]);
}
