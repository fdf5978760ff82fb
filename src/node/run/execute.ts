import { Interrupted, option, RunError, type Wording, words } from "../../base/errors.js";
import { gameOf } from "../../games/game.js";
import { VERSION } from "../../generated/version.js";
import type { AnyReports } from "../../report/rows.js";
import type { LocalWork } from "../../runs/local-work.js";
import type { Lineup, RunOptions, RunRequest } from "../../runs/request.js";
import { runInfo } from "../../runs/run-info.js";
import type { Job, RunKind } from "../../runs/run-kind.js";
import { checkResumed } from "../../runs/spot-checks.js";
import { loadLineup } from "../pool/load-lineup.js";
import { type Pool, withPool } from "../pool/pool.js";
import { readWork, type Work } from "../pool/work.js";
import { readIfThere } from "../store/files.js";
import { type Locks, withLocks } from "../store/lock.js";
import { formatReports, outFolder, reportFiles } from "../store/report-folder.js";
import { RunFolder } from "../store/run-folder.js";
import type { SavedRun } from "../store/saved-run.js";
import type { FileData } from "../store/write.js";
import { openExecutors } from "./executors.js";
import { checkRunOptions, newRun, resumedRun } from "./open-run.js";
import type { Reported } from "./report-once.js";

/** What a front end adds to a run. */
export interface FrontEnd {
  /** Without `out`, where to make a new folder. */
  outUnder?: string;
  /** What to add to the message of a run that has stopped but can be resumed. */
  resumeHint(folder: string, request: RunRequest<unknown>): string | Wording;
}

export interface FinishedRun<Reports> extends Reported<Reports> {
  summary: string;
  /** What is written in its folder, by name, even if it has none. */
  files(): Promise<Record<string, FileData>>;
}

const LIBRARY: FrontEnd = { resumeHint: (folder) => words`\nFinish the run with ${option("resume", folder)}.` };

function localWork(pool: Pool, lineup: Lineup, seed: string): LocalWork {
  const position = { players: 2, dice: "123456".slice(0, gameOf(lineup.game).dice) };
  return {
    lineup,
    exactTurns: (cell) => pool.run("play.exactTurns", { lineup, cell }),
    probe: (entrant) => pool.run("play.probe", { lineup, entrant, position, seed }),
    play: async (chunk) => (await pool.run("play.chunk", { lineup, seed, chunk }))[0],
    playToLearn: (task) => pool.run("train.games", { lineup, task }),
    checkWeights: (check) => pool.run("train.check", { lineup, check }),
  };
}

/** Loads the entrants, and plays what is left of a run while its folder keeps it saved. */
async function playRun<S, R extends AnyReports>(
  kind: RunKind<never, S, R>,
  run: SavedRun<S>,
  folder: RunFolder,
  work: Work,
  redis: string | undefined,
): Promise<{ job: Job<R>; lineup: Lineup }> {
  const { request, state } = run;
  const executors = await openExecutors(redis, work);
  return withPool(work, async (pool) => {
    const judged = (request.settings as { adjustLuck?: boolean }).adjustLuck;
    const loaded = await loadLineup(pool, gameOf(request.game), request.entrants, {
      singleHole: kind.singleHole,
      judged,
    });
    const { lineup } = loaded;
    const local = localWork(pool, lineup, request.seed);
    const job = await kind.start(request, state, local);
    if (run.savedBy && job.plan) {
      const mayUse = (name: string): boolean => run.sources.some(({ path }) => readIfThere(path)?.includes(name));
      await checkResumed(job.plan, state, local, work, { sameRelease: run.savedBy === VERSION, mayUse });
    }
    run.sources = loaded.sources.flat();
    await folder.savingDuring(pool, () => {
      const executor = executors.create(pool, loaded, request.seed, state.id);
      return pool.guard(job.play({ ...work, executor, names: lineup.names, record: folder.appendRecord }));
    });
    return { job, lineup };
  }).finally(executors.close);
}

/** Runs, or finishes, a run of any kind. */
export function execute<O extends RunOptions, S, R extends AnyReports>(
  kind: RunKind<O, S, R>,
  options: O,
  front: FrontEnd = LIBRARY,
): Promise<FinishedRun<R>> {
  return withLocks((locks) => executeOwning(locks, kind, options, front));
}

async function executeOwning<O extends RunOptions, S, R extends AnyReports>(
  locks: Locks,
  kind: RunKind<O, S, R>,
  options: O,
  front: FrontEnd,
): Promise<FinishedRun<R>> {
  const started = performance.now();
  checkRunOptions(kind, options);
  const work = readWork(options);
  const { resume, out } = options;
  const named = resume ?? out;
  if (named !== undefined) await locks.take(outFolder(named));
  const run = resume === undefined ? await newRun(kind, options) : resumedRun<S>(kind.command, resume, options);
  const { request, state } = run;
  if (request.record) await locks.take(request.record);
  const game = gameOf(request.game);
  const files = [...reportFiles(kind.reportNames(game, request.settings)), ...kind.fileNames];
  const folder = new RunFolder(run, files, { ...options, outUnder: front.outUnder }, started);
  try {
    if (folder.path) await locks.take(folder.path);
    const { job, lineup } = await playRun(kind, run, folder, work, options.redis);
    folder.readClock();
    const findings = job.finish();
    const entrants = lineup.names.map((strategy, entrant) => ({ strategy, given: lineup.entrants[entrant].text }));
    const info = {
      ...runInfo(game, request.commandLine, state.seconds, request.seed, work.workers),
      ...findings.rates,
      ...(entrants.length > 0 && { entrants }),
    };
    const written = async (): Promise<Record<string, FileData>> => ({
      ...(await findings.files(info)),
      ...formatReports(findings.reports, kind.columns),
    });
    await folder.publish(info, written, work);
    const result = { ...findings.reports, run: { ...info, ...(folder.path && { out: folder.path }) } };
    return { game, result, summary: findings.summary, files: written };
  } catch (error) {
    const stopped = error instanceof Interrupted || error instanceof RunError;
    if (error instanceof RunError) error.add(`\nRepeat the run with: ${request.commandLine}`);
    if (folder.abandon(!stopped) && stopped) error.add(front.resumeHint(folder.path ?? "", request));
    throw error;
  }
}
