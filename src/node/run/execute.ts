import { InputError, Interrupted, option, RunError, type Wording, words } from "../../base/errors.js";
import { gameOf, usualSeats } from "../../games/game.js";
import { VERSION } from "../../generated/version.js";
import type { AnyReports } from "../../report/rows.js";
import type { Plan } from "../../runs/plan.js";
import type { Lineup, RunOptions, RunRequest } from "../../runs/request.js";
import { flagWords, runInfo } from "../../runs/run-info.js";
import { type Job, type LocalWork, PAGE, type RunKind } from "../../runs/run-kind.js";
import { playPlan } from "../../runs/schedule.js";
import { checkResumed } from "../../runs/spot-checks.js";
import { pathsIn } from "../entrants/sources.js";
import { loadLineup } from "../pool/load-lineup.js";
import { type Pool, withPool } from "../pool/pool.js";
import { readWork, type Work } from "../pool/work.js";
import { pathFrom, readIfThere } from "../store/files.js";
import { withLocks } from "../store/lock.js";
import { formatReports, loadPages, outFolder, reportFiles } from "../store/report-folder.js";
import { RunFolder } from "../store/run-folder.js";
import { type ExecutorMaker, localExecutor, withExecutors } from "./executors.js";
import { checkRunOptions, commandOf, newRun, resumedRun } from "./open-run.js";
import type { Reported } from "./report-once.js";

/** What a front end adds to a run. */
export interface FrontEnd {
  /** Without `out`, where to make a new folder. */
  outUnder?: string;
  /** What to add to the message of a run that has stopped but can be resumed. */
  resumeHint(folder: string, request: RunRequest<unknown>): string | Wording;
}

export interface FinishedRun<Reports> extends Reported<Reports> {
  request: RunRequest<unknown>;
  summary: string;
  weights?: Uint8Array;
}

const LIBRARY: FrontEnd = { resumeHint: (folder) => words`\nFinish the run with ${option("resume", folder)}.` };

function localWork(pool: Pool, lineup: Lineup, seed: string): LocalWork {
  const game = gameOf(lineup.game);
  const position = { players: usualSeats(game), dice: "123456".slice(0, game.dice) };
  return {
    lineup,
    ...localExecutor(pool, seed),
    exactTurns: (cell) => pool.run("play.exactTurns", cell),
    probe: (entrant) => pool.run("play.decision", { entrant, position, seed, probe: true }),
    playToLearn: (task) => pool.run("train.games", task),
    listHabits: (listing) => pool.run("play.habits", listing),
    checkWeights: (check) => pool.run("train.check", check),
  };
}

/** Loads the entrants, and plays what is left of a run while its folder keeps it saved. */
async function playRun<S, R extends AnyReports>(
  kind: RunKind<never, S, R>,
  folder: RunFolder<S>,
  work: Work,
  url: string | undefined,
): Promise<{ job: Job<R>; lineup: Lineup }> {
  const { run } = folder;
  const { request, state } = run;
  const { adjustLuck, weights } = request.settings as { adjustLuck?: boolean; weights?: string };
  const judge = {
    judged: kind.judged ?? adjustLuck,
    weights: weights && pathFrom(request.entrants[0].folder, weights),
  };
  if (weights !== undefined && url !== undefined)
    throw new InputError(
      words`Workers on a queue judge by the shipped weights. Leave out ${option("weights")} or ${option("redis")}.`,
    );
  const play = async (pool: Pool, executorFor: ExecutorMaker): Promise<{ job: Job<R>; lineup: Lineup }> => {
    // This thread would only wait while the workers start. A failure shows when the page is written.
    if (folder.path) loadPages().catch(() => {});
    const { singleHole } = kind;
    const loaded = await loadLineup(pool, {
      game: gameOf(request.game),
      entrants: request.entrants,
      singleHole,
      ...judge,
    });
    const { lineup } = loaded;
    folder.protect(loaded.sources.flat().map(({ path }) => path));
    const local = localWork(pool, lineup, request.seed);
    const job = await kind.start(request, state, local);
    if (run.savedBy && job.plan) {
      const mayUse = (name: string): boolean => run.sources.some(({ path }) => readIfThere(path)?.includes(name));
      await checkResumed(job.plan, state, local, { ...work, sameRelease: run.savedBy === VERSION, mayUse });
    }
    run.sources = loaded.sources.flat();
    await folder.savingDuring(pool, async () => {
      const executor = await executorFor(pool, loaded, request.seed, state.id);
      const playing = { ...work, executor, names: lineup.names, record: folder.appendRecord };
      await pool.guard(job.play?.(playing) ?? playPlan(job.plan as Plan, state, playing));
    });
    return { job, lineup };
  };
  return withExecutors(url, work, (executorFor) => withPool(work, (pool) => play(pool, executorFor)));
}

/** Runs, or finishes, a run of any kind. */
export function execute<O extends RunOptions, S, R extends AnyReports>(
  kind: RunKind<O, S, R>,
  options: O,
  front: FrontEnd = LIBRARY,
): Promise<FinishedRun<R>> {
  return withLocks(async (locks) => {
    const started = performance.now();
    checkRunOptions(kind, options);
    const { resume, out } = options;
    const named = resume ?? out;
    if (named !== undefined) await locks.take(outFolder(named));
    const run = resume === undefined ? await newRun(kind, options) : resumedRun<S>(kind.command, resume, options);
    const { request, state } = run;
    const [work, command] = [readWork({ ...options, ...request.limits }), commandOf(request)];
    if (request.record) await locks.take(request.record);
    const game = gameOf(request.game);
    const files = [
      ...reportFiles(kind.reportNames(game, request.settings)),
      kind.fileName ?? PAGE,
      ...(kind.moreFiles?.(request.settings) ?? []),
    ];
    const inputs = [
      ...request.entrants.flatMap(pathsIn),
      ...(typeof run.given.game === "string" ? [run.given.game] : []),
    ];
    const folder = new RunFolder(
      run,
      files,
      { ...options, outUnder: front.outUnder, recordOption: kind.recordOption, inputs },
      started,
    );
    try {
      if (folder.path) await locks.take(folder.path);
      const { job, lineup } = await playRun(kind, folder, work, options.redis);
      folder.readClock();
      const { reports, summary, rates, flags = {}, weights, page, files: more, finishLines } = job.finish();
      const entrants = lineup.names.map((strategy, entrant) => ({ strategy, given: lineup.entrants[entrant].text }));
      const facts = { seconds: state.seconds, seed: request.seed, workers: work.workers, ...rates };
      const info = runInfo(game, [command, ...flagWords(flags)].join(" "), {
        ...facts,
        ...(entrants.length > 0 && { entrants }),
      });
      const written = folder.path ? await formatReports({ reports, run: info, page }, kind.columns) : {};
      folder.publish(
        info,
        { ...written, ...more, ...(weights && { [kind.fileName ?? PAGE]: weights }) },
        work,
        finishLines,
      );
      return {
        game,
        result: { ...reports, run: { ...info, ...(folder.path && { out: folder.path }) } },
        request,
        summary,
        weights,
      };
    } catch (error) {
      const stopped = error instanceof Interrupted || error instanceof RunError;
      if (error instanceof RunError) error.add(`\nRepeat the run with: ${command}`);
      if (folder.abandon(!stopped) && stopped) error.add(front.resumeHint(folder.path ?? "", request));
      throw error;
    }
  });
}
