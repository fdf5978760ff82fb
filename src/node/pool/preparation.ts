import { preparationFor } from "../../contract/preparation.js";
import type { Preparation } from "../../contract/strategy.js";
import type { Board } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import type { Lineup, WorkOptions } from "../../runs/request.js";
import { MOST_FILE_MEGABYTES, readInput } from "../store/files.js";
import { type LoadedLineup, loadLineup, type WantedLineup } from "./load-lineup.js";
import type { Pool } from "./pool.js";
import { cachedOrSolved, solveTargetsOn, type Threads } from "./solve-card.js";
import { readWork } from "./work.js";

/** Most questions need no thread, so the pool's code is loaded only when one is wanted. */
export async function onPool<T>(options: WorkOptions, work: (pool: Pool) => Promise<T>): Promise<T> {
  return (await import("./pool.js")).withPool(readWork(options), work);
}

/** The same, with some strategies ready on it. */
export function withLineup<T>(
  options: WorkOptions,
  wanted: WantedLineup,
  work: (pool: Pool, lineup: Lineup, sources: LoadedLineup["sources"]) => Promise<T>,
): Promise<T> {
  return onPool(options, async (pool) => {
    const { lineup, sources } = await loadLineup(pool, wanted);
    return work(pool, lineup, sources);
  });
}

/** Does some work with threads that start only if it has any for them. */
export async function withThreads<T>(options: WorkOptions, work: (threads: Threads) => Promise<T>): Promise<T> {
  let pool: Promise<Pool> | undefined;
  const run: Threads["run"] = (name, input) => {
    pool ??= import("./pool.js").then(({ Pool }) => new Pool(readWork(options)));
    return pool.then((started) => started.run(name, input));
  };
  return work({ work: options, run }).finally(() => pool?.then((started) => started.close()));
}

/** A preparation for judging on the main thread, `from` a board or from the start. */
export function mainPreparation(game: Game, work: WorkOptions, from?: Board): Preparation {
  return preparationFor(game, {
    from,
    signal: work.signal,
    onNote: work.onNote,
    tableOf: (card) => withThreads(work, (threads) => cachedOrSolved(threads, card)),
    targetTableOf: (question) => withThreads(work, (threads) => solveTargetsOn(threads, question)),
    readFile: async (path) => readInput("file", path, MOST_FILE_MEGABYTES),
  });
}
