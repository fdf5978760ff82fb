import { sum, unique } from "../../base/lists.js";
import type { FinishedRun } from "../../node/run/execute.js";
import type { HoleRateRow, RoundRow, TurnReports } from "../../report/turn-reports.js";
import { simulation } from "../../runs/simulate.js";
import { fixed, percent } from "../../text/numbers.js";
import { shortenApart } from "../../text/width.js";
import type { CommonFlags } from "../output.js";
import { runCommand } from "../run-command.js";
import { type Column, inGroups, paint, table, wrap } from "../table.js";

const PER_TABLE = 4;

function winTable<Row extends RoundRow>(rows: readonly Row[], more: Column<Row>[] = []): string {
  return table(rows, [
    { head: "strategy", text: true, cell: (row) => row.strategy },
    { head: "wins", cell: (row) => percent(row.winRate, 3) },
    { head: "95% interval", cell: (row) => `${percent(row.winRateLow, 3)} to ${percent(row.winRateHigh, 3)}` },
    { head: "exactly", cell: (row) => percent(row.exactWinRate, 3) },
    { head: "halves", cell: (row) => percent(row.halveRate) },
    ...more,
  ]);
}

/** A line for each hole and a column for each strategy. A star marks the best, and any too close to call. */
function holeTables(rows: readonly HoleRateRow[]): string[] {
  const holes = unique(rows.map(({ hole }) => hole)).map((hole) => rows.filter((row) => row.hole === hole));
  const names = holes[0].map(({ strategy }) => strategy);
  const strategies = shortenApart(names, 18).map((strategy, index) => ({ strategy, index }));
  const leads = (line: readonly HoleRateRow[], index: number): boolean =>
    line.length > 1 && line[index].winRateHigh > 0 && line.every((row) => line[index].winRateHigh >= row.winRateLow);
  const tables = inGroups(strategies, PER_TABLE).map((group) =>
    table(holes, [
      { head: "hole", text: true, cell: (line) => line[0].hole },
      ...group.map(({ strategy, index }) => ({
        head: strategy,
        cell: (line: HoleRateRow[]) =>
          `${leads(line, index) ? "* " : ""}${percent(line[index].winRate, 2).padStart(7)}`,
        style: (line: HoleRateRow[]) => (leads(line, index) ? paint.green : undefined),
      })),
    ]),
  );
  const mean = (index: number): string => percent(sum(holes.map((line) => line[index].winRate)) / holes.length);
  const means = `Mean win rate: ${shortenApart(names, 40)
    .map((strategy, index) => `${strategy} ${mean(index)}`)
    .join(", ")}`;
  return [...tables, `${strategies.length > 1 ? "* the best, or too close to it to call\n" : ""}${wrap(means)}`];
}

function view({ result, summary }: FinishedRun<unknown, TurnReports>): string[] {
  const { holes = [], hands = [], rounds = [] } = result;
  const heading = wrap(summary);
  if (holes.length === 0) {
    const heads = shortenApart(
      rounds.map(({ strategy }) => strategy),
      18,
    );
    const rates = inGroups(rounds, PER_TABLE).map((group) =>
      table(unique(hands.map(({ hand }) => hand)), [
        { head: "hand", text: true, cell: (hand) => hand },
        ...group.map(({ strategy }) => ({
          head: heads[rounds.findIndex((row) => row.strategy === strategy)],
          cell: (hand: string) =>
            percent(hands.find((row) => row.strategy === strategy && row.hand === hand)?.rate ?? null, 2),
        })),
      ]),
    );
    return [heading, winTable(rounds), ...rates];
  }
  if (holes.some(({ hole }) => hole !== holes[0].hole)) return [heading, ...holeTables(holes)];
  const detail = winTable(holes, [
    { head: "made", cell: (row) => percent(row.madeRate) },
    { head: "mean score", cell: (row) => fixed(row.meanScore, 2) },
  ]);
  return [heading, detail];
}

export function run(strategies: string[], flags: CommonFlags): Promise<void> {
  return runCommand(simulation, strategies, flags, view);
}
