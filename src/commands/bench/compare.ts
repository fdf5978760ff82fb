import { arch, cpus, platform } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { InputError, option, withContext, words } from "../../base/errors.js";
import { isFile, readInput } from "../../files/files.js";
import { type Game, gameOf, sameGame, specOf } from "../../games/game.js";
import type { RunInfo } from "../../report/rows.js";
import { decodeText, parseJson } from "../../text/json.js";
import { percent } from "../../text/numbers.js";
import { BUILT_IN_METHODS } from "./classifiers.js";
import type { Rate } from "./rounds.js";

type Timed = { name: string; input?: string; opsPerSecond: number | null; margin: number | null };
/** `change` is now ÷ before. Both are null for a row that only one of the runs timed. */
export type Change = { before: number | null; change: number | null };

/** What a rate depends on, apart from the code. */
export function machine(): NonNullable<RunInfo["machine"]> {
  return { processor: `${cpus()[0]?.model.trim()} (${platform()} ${arch()})`, node: process.version };
}

/** The rates in the folder of an earlier benchmark, to hold new ones against. */
export class EarlierRun {
  /** Why the two runs may not be comparable. */
  readonly warnings: string[] = [];
  private readonly rows: Record<string, string>[];

  constructor(folder: string, report: string, game: Game) {
    const read = (name: string): string => decodeText(readInput("earlier benchmark", join(folder, name), 1));
    const other = report === "bench" ? "classifiers" : "bench";
    if (!isFile(join(folder, `${report}.csv`)) && isFile(join(folder, `${other}.csv`)))
      throw new InputError(
        words`${folder} holds the other kind of benchmark. ${report === "bench" ? "Add" : "Leave out"} ${option("classifiers")}.`,
      );
    const [table, facts] = [read(`${report}.csv`), read("run.json")];
    const run = withContext(join(folder, "run.json"), () => parseJson(facts)) as Partial<RunInfo> | null;
    const damaged = new InputError(
      `${join(folder, `${report}.csv`)} is not a benchmark's report. Run the benchmark again.`,
    );
    try {
      this.rows = parse(table, { columns: true, skip_empty_lines: true, trim: true });
    } catch {
      throw damaged;
    }
    if (
      !this.rows.length ||
      this.rows.some((row) => !row.name || !(Number(row.opsPerSecond) + Number(row.margin) >= 0))
    )
      throw damaged;
    // Version 1.1 called a file one roll at a time, as now, but listed it under faces.
    if (report === "classifiers" && !this.rows.some(({ input }) => input === "roll"))
      for (const row of this.rows)
        if (row.input === "faces" && !BUILT_IN_METHODS.includes(row.name)) row.input = "roll";
    if (run?.game !== game.id || !sameGame(game, gameOf({ ...specOf(game), rules: run.rules ?? {} })))
      throw new InputError(
        `${folder} was timed on another game or other rules (${run?.game}). Compare like with like.`,
      );
    const [then, now] = [run.machine, machine()];
    if (!then) this.warnings.push(`Warning: ${folder} does not say which machine or Node it ran on.`);
    else if (then.processor !== now.processor)
      this.warnings.push(`Warning: ${folder} is from another machine: ${then.processor}, not ${now.processor}.`);
    if (then && then.node !== now.node)
      this.warnings.push(`Warning: ${folder} is from Node ${then.node}, not ${now.node}.`);
  }

  private find({ name, input }: Timed): Rate | undefined {
    const row = this.rows.find((old) => [name, `'${name}`].includes(old.name) && old.input === input);
    return Number(row?.opsPerSecond) > 0
      ? { opsPerSecond: Number(row?.opsPerSecond), margin: Number(row?.margin) }
      : undefined;
  }

  withComparison<Row extends Timed>(row: Row): Row & Change {
    const before = this.find(row)?.opsPerSecond ?? null;
    return { ...row, before, change: before && row.opsPerSecond && row.opsPerSecond / before };
  }

  /** A sentence, if a row has lost more than `tolerance` of its speed with both margins taken in its favour. */
  regressionMessage(row: Timed, tolerance: number): string | undefined {
    const before = this.find(row);
    if (!before || row.opsPerSecond === null) return undefined;
    if (row.opsPerSecond * (1 + (row.margin ?? 0)) >= before.opsPerSecond * (1 - before.margin) * (1 - tolerance))
      return undefined;
    return `${row.name}${row.input ? ` from ${row.input === "roll" ? "a roll" : row.input}` : ""} is slower: ${percent(this.withComparison(row).change, 0)} of its earlier speed.`;
  }
}
