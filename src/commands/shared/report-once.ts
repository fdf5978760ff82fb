import type { Game } from "../../games/game.js";
import type { AnyReports, Result, RunInfo } from "../../report/rows.js";
import { type Call, gameFlags, repeatCommand, runInfo } from "./command.js";
import type { FOLDER_OPTIONS, REPORT_OPTIONS } from "./common-options.js";
import type { Findings } from "./report-folder.js";
import type { OptionsOf } from "./schema.js";

/** The work of a command that makes its reports in one go, and cannot be resumed. */
export interface ReportPlan<Reports> {
  game: Game;
  /** The reports that it will make, and any page. */
  names: readonly string[];
  seed?: string;
  /** The flags that choose the game in the command that repeats it, if they are not the usual ones. A record needs none. */
  chosen?: { game?: string[]; rule?: string[] };
  /** Set if the command line is to write its files even without `out`, in a new folder. */
  alwaysWrites?: boolean;
  /** The files that it reads, beside a scorecard. */
  inputs?: readonly unknown[];
  compute(): Findings<Reports> | Promise<Findings<Reports>>;
}

/** Computes some reports. With `out`, it first makes sure that they can be written there, and then writes them. */
export async function reportOnce<S extends typeof FOLDER_OPTIONS, Reports extends AnyReports>(
  call: Call<S>,
  { game, names, seed, chosen, alwaysWrites, inputs = [], compute }: ReportPlan<Reports>,
): Promise<{ game: Game; result: Result<Reports> }> {
  const options = call.options as OptionsOf<typeof REPORT_OPTIONS>;
  const flags = chosen ?? gameFlags(game, options.game);
  const command = repeatCommand(call, { ...options, game: flags.game, rule: flags.rule, seed });
  const parent = alwaysWrites && call.reportsFolder;
  const find = async (): Promise<[Findings<Reports>, RunInfo]> => {
    const [started, findings] = [performance.now(), await compute()];
    const seconds = (performance.now() - started) / 1000;
    return [findings, runInfo(game, command, { seed: seed ?? null, seconds, ...findings.facts })];
  };
  if (options.out === undefined && !parent)
    return find().then(([{ reports }, run]) => ({ game, result: { ...reports, run } }));
  // Loaded only when needed, so that a command that writes nothing starts sooner.
  const { newReportFolder, ReportFolder } = await import("./report-folder.js");
  const { withLocks } = await import("../../files/lock.js");
  const { outFolder } = await import("../../files/files.js");
  const out = options.out === undefined ? newReportFolder(parent as string, call.name) : outFolder(options.out);
  return withLocks(async (locks) => {
    await locks.take(out);
    const folder = new ReportFolder(out, names).protect([options.game, ...inputs]);
    folder.claim(options.force);
    const [findings, run] = await find();
    await folder.write(game, findings, run, options);
    return { game, result: { ...findings.reports, run: { ...run, out } } };
  }).catch(async (error) => {
    const { readdirSync, rmdirSync } = await import("node:fs");
    if (options.out === undefined && readdirSync(out).length === 0) rmdirSync(out);
    throw error;
  });
}
