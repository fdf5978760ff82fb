import { formatCount } from "../../input/numbers.js";
import { shortenApart } from "../../input/width.js";
import type { FinishedRun } from "../../node/run.js";
import { fixed, signed } from "../../report/rows.js";
import type { MatchReports } from "../../runs/match.js";
import { sequentialMatch } from "../../runs/match.js";
import { LLR_BOUND } from "../../stats/sequential-test.js";
import type { CommonFlags } from "../output.js";
import { runCommand } from "../run-command.js";
import { eloRange, gameTables } from "../standings.js";
import { paint, wrap } from "../table.js";

function view({ result }: FinishedRun<unknown, MatchReports>): (string | undefined)[] {
  const [test] = result.test;
  const [a, b] = shortenApart([result.pairings[0].strategy, result.pairings[0].opponent], 60);
  const meaning = {
    stronger: `${a} is stronger than ${b}.`,
    "not-stronger": `${a} is not stronger than ${b} by the margin tested.`,
    undecided: "the games ran out first. Raise --games, or widen --sprt.",
  }[test.verdict];
  const figures = `llr ${fixed(test.llr, 2)} (bounds ±${fixed(LLR_BOUND, 2)}) after ${formatCount(test.games)} games; Elo difference ${signed(test.elo, 1)} (${eloRange(test)})`;
  return [...gameTables(result), `${paint.bold(wrap(`${test.verdict}: ${meaning}`))}\n${figures}`];
}

export function run(strategies: string[], flags: CommonFlags): Promise<void> {
  return runCommand(sequentialMatch, strategies, flags, view);
}
