// A command that plays strategies: from its options to a request, then through the runner to its reports.

import { randomUUID } from "node:crypto";
import { Interrupted, RunError, withAdvice } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { Entrant } from "../../bots/entrant.js";
import { checkEntrantCount, parseEntrant, parseEntrants } from "../../bots/parse.js";
import { outFolder } from "../../files/files.js";
import { gameIn } from "../../files/load-game.js";
import { withLocks } from "../../files/lock.js";
import { type Game, gameOf, specOf } from "../../games/game.js";
import { type AnyReports, PAGE, type Result } from "../../report/rows.js";
import type { Journal } from "../../runner/journal.js";
import { loadAndName, newLineup, startProgram } from "../../runner/pool/lineup-loader.js";
import { workOptionsOf } from "../../runner/pool/work.js";
import { Runner } from "../../runner/runner.js";
import { parseSeed } from "../../text/seed.js";
import { commandLine } from "../../text/shell.js";
import { type Call, gameFlags, repeatCommand, runInfo } from "./command.js";
import type { RUN_OPTIONS, RunSchema } from "./common-options.js";
import { runFacts } from "./run-facts.js";
import { RunFolder } from "./run-folder.js";
import type { RunContext, RunFindings, RunPlan } from "./run-plan.js";
import { optionsWithRole } from "./schema.js";
import { checkSameFiles, checkSameRequest, type RunRequest, readStoppedRun, restoreVersion } from "./stopped-run.js";

export type FinishedRun<Found extends RunFindings<AnyReports>> = Found & {
  game: Game;
  result: Result<Found["reports"]>;
};

async function newRequest({ name, schema, options }: Call<RunSchema>): Promise<RunRequest> {
  const game = await gameIn(options);
  const fixed = { ...options, ...gameFlags(game, options.game), seed: options.seed ?? parseSeed(undefined) };
  const stored = optionsWithRole(schema, fixed, undefined, "limit", "output");
  return { id: randomUUID(), command: name, game: specOf(game), folder: process.cwd(), options: stored };
}

/** Loads and names the entrants, and makes sure that they are those whose results the journal has. */
async function readyEntrants(runner: Runner, folder: RunFolder, seed: string): Promise<void> {
  const { entrants, lineup, journal } = runner;
  const all = range(entrants.length);
  checkSameFiles(runner);
  const { pool } = runner;
  // The results rest on the judge too, so its file is followed with those of an entrant.
  if (lineup.weights) pool.fileUseOf(0).note(lineup.weights, false);
  // This thread would only wait while the workers start. A failure shows when the page is written.
  if (folder.reports?.names.includes(PAGE)) import("../../report/charts.js").catch(() => {});
  await loadAndName(lineup, runner.load);
  await Promise.all(all.map((entrant) => startProgram(pool, entrant, seed)));
  folder.protect(all.flatMap((entrant) => [...pool.fileUseOf(entrant).refresh().read]));
  await Promise.all(all.map((entrant) => restoreVersion(runner, entrant)));
  folder.begin();
  for (const entrant of all) entrants[entrant].save(journal, pool.fileUseOf(entrant));
}

/** The request of a new run or a stopped one, and what its command plans from it. */
async function readRun(
  call: Call<RunSchema>,
): Promise<RunContext<RunSchema> & { request: RunRequest; stopped?: Journal<RunRequest> }> {
  const { resume } = call.options;
  const [request, stopped] = resume === undefined ? [await newRequest(call)] : readStoppedRun(outFolder(resume), call);
  if (stopped) await checkSameRequest(request, call);
  Object.assign(request.options, optionsWithRole(call.schema, call.given, "limit"));
  const [game, { folder }] = [gameOf(request.game), request];
  const stored = request.options as { seed: string; game?: string; strategies?: string[] };
  const options = { ...call.options, ...stored, ...gameFlags(game, stored.game) };
  request.strategies ??= parseEntrants(stored.strategies ?? [], { ...options, folder });
  const parse = (strategy: string): Entrant => parseEntrant(strategy, { ...options, folder });
  return { game, options, strategies: request.strategies, parse, folder, request, stopped };
}

/** Plays a run, or finishes a stopped one, and writes its reports if it has a folder. */
export function resumableRun<S extends RunSchema, Found extends RunFindings<AnyReports>>(
  ownCall: Call<S>,
  planOf: (context: RunContext<S>) => RunPlan<Found>,
): Promise<FinishedRun<Found>> {
  const call = ownCall as unknown as Call<typeof RUN_OPTIONS>;
  const { resume, out, redis, force } = call.options;
  return withLocks(async (locks) => {
    const started = performance.now();
    const typedPath = resume ?? out;
    if (typedPath !== undefined) await locks.take(outFolder(typedPath));
    const { request, stopped, ...context } = await readRun(call);
    const { game, options } = context;
    const plan = planOf(context as unknown as RunContext<S>);
    const [lineup, work] = [newLineup({ ...plan.lineup, game }), workOptionsOf(options)];
    checkEntrantCount(lineup.entrants);
    const folder = new RunFolder(call, request, plan, stopped);
    const command = (more?: object): string => repeatCommand(call, options, { ...plan.chosen, ...more });
    try {
      for (const path of [folder.path, folder.record]) if (path) await locks.take(path);
      const queue = redis === undefined ? undefined : { url: redis, id: request.id };
      const setup = { lineup, seed: options.seed, work, journal: folder.journal, record: folder.partialRecord, queue };
      const [found, facts] = await Runner.using(setup, async (runner) => {
        await readyEntrants(runner, folder, options.seed);
        return [await plan.play(runner, command()), runFacts(runner, started)] as const;
      });
      const run = runInfo(game, command(found.chosen), { ...facts, ...found.facts });
      await folder.finish(found, run);
      return {
        ...found,
        game,
        result: { ...(found.reports as Found["reports"]), run: { ...run, ...(folder.path && { out: folder.path }) } },
      };
    } catch (error) {
      const wasStopped = error instanceof Interrupted || error instanceof RunError;
      const resumable = folder.abandon(wasStopped);
      const again = { resume: folder.path, force, redis: redis && "URL" };
      const advice = [
        error instanceof RunError && `Repeat the run with: ${command(optionsWithRole(call.schema, options, "output"))}`,
        resumable && `Finish the run with: ${commandLine([call.name], again)}`,
      ].filter(Boolean);
      throw wasStopped && advice.length > 0 ? withAdvice(error, advice.join("\n")) : error;
    }
  });
}
