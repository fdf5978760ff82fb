import { InputError, RunError } from "../../base/errors.js";
import { type Game, getGame, titleOf } from "../../games/game.js";
import { type ClassifierRow, timeClassifiers } from "../../node/commands/bench/classifiers.js";
import { type Change, EarlierRun, machine } from "../../node/commands/bench/compare.js";
import { runSuite } from "../../node/commands/bench/suite.js";
import { readWork } from "../../node/pool/work.js";
import { loadGame } from "../../node/store/load-game.js";
import type { RunInfo } from "../../report/rows.js";
import type { WorkOptions } from "../../runs/request.js";
import { fixed, formatCount, parseNumber, percent } from "../../text/numbers.js";
import { type CommonFlags, note, report } from "../output.js";
import { type Column, table, wrap } from "../table.js";
import { working } from "../working.js";

interface Flags extends CommonFlags {
  classifiers?: boolean;
  compare?: string;
  tolerance?: string;
}

type Row = Pick<ClassifierRow, "name" | "opsPerSecond" | "margin"> & Partial<ClassifierRow & Change>;

function rates(rows: readonly Row[]): string {
  const count = (rate: number | null | undefined): string => (rate ? formatCount(rate) : "–");
  const columns: [keyof Row, Column<Row>][] = [
    ["name", { head: "name", text: true, cell: (row) => row.name }],
    ["input", { head: "input", text: true, cell: (row) => row.input ?? "" }],
    ["opsPerSecond", { head: "per second", cell: (row) => count(row.opsPerSecond) }],
    ["margin", { head: "margin", cell: (row) => (row.margin === null ? "not timed" : `±${percent(row.margin)}`) }],
    ["relative", { head: "of the fastest", cell: (row) => percent(row.relative ?? null) }],
    ["before", { head: "before", cell: (row) => count(row.before) }],
    ["change", { head: "now ÷ before", cell: (row) => fixed(row.change ?? null, 2) }],
  ];
  return table(
    rows,
    columns.flatMap(([field, column]) => (field in rows[0] ? column : [])),
  );
}

function verdict(rows: readonly Row[], { emptyLoop = 0 }: RunInfo): string {
  const nanoseconds = (rate: number): string => `${fixed(1e9 / rate, 1)} ns`;
  return (
    `From faces, ${rows[0].name} is the fastest, at ${nanoseconds(rows[0].opsPerSecond ?? 0)} a roll. ` +
    `The empty loop around a file's classifier costs ${nanoseconds(emptyLoop)} a roll.`
  );
}

function checkFlags(game: Game, files: readonly string[], { classifiers, compare, tolerance }: Flags): void {
  if (!classifiers && files.length > 0) throw new InputError(`To time ${files[0]} as a classifier, add --classifiers.`);
  if (!classifiers && game !== getGame("golf"))
    throw new InputError(
      "bench times a fixed suite, so that its figures can be compared. Leave out --game and --rule, or add --classifiers.",
    );
  if (tolerance !== undefined && compare === undefined) throw new InputError("--tolerance goes with --compare DIR.");
}

export async function run(files: string[], flags: Flags): Promise<void> {
  const game = await loadGame(flags.game, flags.rule);
  checkFlags(game, files, flags);
  const name = flags.classifiers ? "classifiers" : "bench";
  const tolerance = parseNumber("--tolerance", flags.tolerance ?? 0.1, 0, 0.99);
  const earlier = flags.compare === undefined ? undefined : new EarlierRun(flags.compare, name, game);
  for (const warning of earlier?.warnings ?? []) note(warning);
  const facts: Partial<RunInfo> = { machine: machine() };
  const problems: string[] = [];
  const measure = async (options: WorkOptions): Promise<Row[]> => {
    if (!flags.classifiers) return runSuite(readWork(options));
    const times = await timeClassifiers(game, files, readWork(options));
    facts.emptyLoop = times.emptyLoop;
    problems.push(...times.problems);
    return times.rows;
  };
  const page = async ({ classifiers }: Record<string, Row[]>, info: RunInfo): Promise<string> =>
    (await import("../../report/html.js")).classifierPage(
      titleOf(game),
      verdict(classifiers, { ...info, ...facts }),
      info,
      classifiers as ClassifierRow[],
    );
  await report<Record<string, Row[]>>(flags, {
    game,
    args: ["bench", ...files],
    names: [name],
    workers: 1,
    facts,
    page: flags.classifiers ? page : undefined,
    async compute() {
      const rows = await working(flags, measure);
      for (const row of rows)
        if (earlier?.isSlower(row, tolerance))
          problems.push(
            `${row.name}${row.input ? ` from ${row.input}` : ""} is slower: ${percent(earlier.beside(row).change, 0)} of its earlier speed.`,
          );
      return { [name]: earlier ? rows.map((row) => earlier.beside(row)) : rows };
    },
    view: (result) => [rates(result[name]), flags.classifiers ? wrap(verdict(result[name], result.run)) : undefined],
  });
  if (problems.length > 0) throw new RunError(problems.join("\n"));
}
