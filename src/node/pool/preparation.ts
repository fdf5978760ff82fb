import { preparationFor } from "../../contract/preparation.js";
import type { Preparation } from "../../contract/strategy.js";
import type { Game } from "../../games/game.js";
import type { Lineup, WorkOptions } from "../../runs/request.js";
import { MOST_FILE_MEGABYTES, readInput } from "../store/files.js";
import { type LoadedLineup, loadLineup, type WantedLineup } from "./load-lineup.js";
import type { Pool } from "./pool.js";
import { cachedTable, solveCard } from "./solve-card.js";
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

/** A preparation for judging on the main thread. It starts a pool only if a card has to be solved. */
export function mainPreparation(game: Game, work: WorkOptions): Preparation {
  return preparationFor(game, {
    onNote: work.onNote,
    tableOf: async (card) => cachedTable(card, work) ?? onPool(work, (pool) => solveCard(pool, card)),
    readFile: async (path) => readInput("file", path, MOST_FILE_MEGABYTES),
  });
}
