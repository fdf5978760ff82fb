import { preparationFor } from "../../contract/preparation.js";
import type { Preparation } from "../../contract/strategy.js";
import { MAX_FILE_MEGABYTES, readInput } from "../../files/files.js";
import type { Board } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import { loadLineup, type WantedLineup } from "./lineup-loader.js";
import type { Pool } from "./pool.js";
import { cachedOrSolved, solveTargetsOn, type TaskRunner } from "./solve-card.js";
import { type WorkOptions, workOptionsOf } from "./work.js";

/** Most questions need no thread, so the pool's code is loaded only when one is wanted. */
export async function onPool<T>(options: Partial<WorkOptions>, work: (pool: Pool) => Promise<T>): Promise<T> {
  return (await import("./pool.js")).withPool(workOptionsOf(options), work);
}

/** Does some work on a temporary pool that has these strategies loaded. */
export function withLineup<T>(
  options: Partial<WorkOptions>,
  wanted: WantedLineup,
  work: (pool: Pool, names: string[]) => Promise<T>,
): Promise<T> {
  return onPool(options, async (pool) => work(pool, (await loadLineup(pool, wanted)).names));
}

/** Does some work with threads that start only if it has any for them. */
export async function withThreads<T>(
  options: Partial<WorkOptions>,
  work: (threads: TaskRunner) => Promise<T>,
): Promise<T> {
  let pool: Promise<Pool> | undefined;
  const run: TaskRunner["run"] = (name, input) => {
    pool ??= import("./pool.js").then(({ Pool }) => new Pool(workOptionsOf(options)));
    return pool.then((started) => started.run(name, input));
  };
  return work({ work: options, run }).finally(() => pool?.then((started) => started.close()));
}

/** A preparation for judging on the main thread, `from` a board or from the start. */
export function mainPreparation(game: Game, work: Partial<WorkOptions>, from?: Board): Preparation {
  return preparationFor(game, {
    from,
    signal: work.signal,
    onNote: work.onNote,
    tableOf: (card) => withThreads(work, (threads) => cachedOrSolved(threads, card)),
    targetTableOf: (question) => withThreads(work, (threads) => solveTargetsOn(threads, question)),
    readFile: async (path) => readInput("file", path, MAX_FILE_MEGABYTES),
  });
}
