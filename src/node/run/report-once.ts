import { join } from "node:path";
import { PROGRESS_OPTIONS } from "../../base/progress.js";
import type { Game } from "../../games/game.js";
import type { AnyReports, Result, RunInfo } from "../../report/rows.js";
import type { RunOptions, WorkOptions } from "../../runs/request.js";
import { commandLine, type FlagValues, gameFlags, runInfo } from "../../runs/run-info.js";
import { PAGE, type PageMaker } from "../../runs/run-kind.js";
import { eitherOf, readSwitch } from "../../text/names.js";
import { loadGame } from "../store/load-game.js";

/** The options of a command that makes its reports in one go. */
export type ReportOptions = Pick<RunOptions, "game" | "rules" | "rule" | "seed" | "out" | "force"> &
  Omit<WorkOptions, "maxTimeouts">;

export interface ReportJob<Reports> {
  game: Game;
  /** The command's name and arguments. */
  args: readonly string[];
  /** The reports that it will make. */
  names: readonly string[];
  /** The headers of those that may be empty. */
  columns?: Record<string, string[]>;
  seed?: string;
  /** The flags that choose the game, if they are not the usual ones. */
  gameFlags?: FlagValues;
  /** The files that it reads, beside those that its options name. */
  inputs?: readonly string[];
  /** `run` may be added to. */
  compute(run: Partial<RunInfo>): Reports | Promise<Reports>;
  page?(reports: Reports): PageMaker;
}

/** What such a command gives: what `--json` prints, and the game that it was about. */
export type Reported<Reports> = { game: Game; result: Result<Reports> };

/** The options that are left out of the command that repeats a run, or put there in their proper form. */
const NOT_REPEATED = ["game", "rule", "rules", "workers", "out", "force", ...PROGRESS_OPTIONS];

export function gameIn(options: ReportOptions): Promise<Game> {
  return loadGame(options.game, eitherOf(options, "rules", "rule"));
}

/** Computes some reports. With `out`, it first makes sure that they can be written there, and then writes them. */
export async function reportOnce<R extends AnyReports>(
  options: ReportOptions,
  job: ReportJob<R>,
): Promise<Reported<R>> {
  const { game, seed } = job;
  const own = Object.fromEntries(
    Object.entries(options).filter(([name]) => !NOT_REPEATED.includes(name)),
  ) as FlagValues;
  const command = commandLine(job.args, { ...(job.gameFlags ?? gameFlags(game, options.game)), ...own, seed });
  const compute = async (): Promise<{ reports: R; run: RunInfo }> => {
    const [started, facts] = [performance.now(), { seed: seed ?? options.seed?.toString() ?? null }];
    const reports = await job.compute(facts);
    return { reports, run: runInfo(game, command, { ...facts, seconds: (performance.now() - started) / 1000 }) };
  };
  const { out, force } = options;
  if (out === undefined) return compute().then(({ reports, run }) => ({ game, result: { ...reports, run } }));
  // Loaded only when needed, so that a command that writes nothing starts sooner.
  const [store, { withLocks }] = await Promise.all([import("../store/report-folder.js"), import("../store/lock.js")]);
  return withLocks(async (locks) => {
    const folder = store.outFolder(out);
    const files = [...store.reportFiles(job.names), ...(job.page ? [PAGE] : [])];
    await locks.take(folder);
    const { claimFiles, protectInputs } = await import("../store/claim.js");
    const inputs = [options.game, own.position, own.weights, ...(job.inputs ?? [])].filter(
      (path) => typeof path === "string",
    );
    protectInputs(
      files.map((name) => join(folder, name)),
      inputs,
    );
    claimFiles(folder, files, readSwitch("force", force));
    const { reports, run } = await compute();
    store.writeReports(
      folder,
      run,
      await store.formatReports({ reports, run, page: job.page?.(reports) }, job.columns),
      {
        ...options,
        inputs,
      },
    );
    return { game, result: { ...reports, run: { ...run, out: folder } } };
  });
}
