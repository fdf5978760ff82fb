import { preparationFor } from "../../contract/preparation.js";
import type { Preparation } from "../../contract/strategy.js";
import { MOST_FILE_MEGABYTES, readInput } from "../../files/files.js";
import type { Board } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import { loadLineup, type WantedLineup } from "./lineup-loader.js";
import type { Pool } from "./pool.js";
import { cachedOrSolved, solveTargetsOn, type Threads } from "./solve-card.js";
import { type Work, workOf } from "./work.js";

/** Most questions need no thread, so the pool's code is loaded only when one is wanted. */
export async function onPool<T>(options: Partial<Work>, work: (pool: Pool) => Promise<T>): Promise<T> {
  return (await import("./pool.js")).withPool(workOf(options), work);
}

/** The same, with some strategies ready on it. */
export function withLineup<T>(
  options: Partial<Work>,
  wanted: WantedLineup,
  work: (pool: Pool, names: string[]) => Promise<T>,
): Promise<T> {
  return onPool(options, async (pool) => work(pool, (await loadLineup(pool, wanted)).names));
}

/** Does some work with threads that start only if it has any for them. */
export async function withThreads<T>(options: Partial<Work>, work: (threads: Threads) => Promise<T>): Promise<T> {
  let pool: Promise<Pool> | undefined;
  const run: Threads["run"] = (name, input) => {
    pool ??= import("./pool.js").then(({ Pool }) => new Pool(workOf(options)));
    return pool.then((started) => started.run(name, input));
  };
  return work({ work: options, run }).finally(() => pool?.then((started) => started.close()));
}

/** A preparation for judging on the main thread, `from` a board or from the start. */
export function mainPreparation(game: Game, work: Partial<Work>, from?: Board): Preparation {
  return preparationFor(game, {
    from,
    signal: work.signal,
    onNote: work.onNote,
    tableOf: (card) => withThreads(work, (threads) => cachedOrSolved(threads, card)),
    targetTableOf: (question) => withThreads(work, (threads) => solveTargetsOn(threads, question)),
    readFile: async (path) => readInput("file", path, MOST_FILE_MEGABYTES),
  });
}
