import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../base/lists.js";
import type { ProgressOptions } from "../../base/progress.js";
import { CacheFile, cacheFolder } from "../../files/cache.js";
import { isFile, statOf } from "../../files/files.js";
import { specOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { latestTableCache, solveOrFit, solveTargets } from "../../solver/solving.js";
import type { TargetQuestion, TargetTable } from "../../solver/targets.js";
import type { Pool } from "./pool.js";

/** A pool, or the way to one that starts only if it is used. */
export type TaskRunner = { work: ProgressOptions } & Pick<Pool, "run">;

/** A table for a target can take hundreds of megabytes, so only the latest few are kept, and none that is quick to solve. */
const TARGETS = { kept: 3, minBytes: 2e7 };

/** Solves a card across the threads, or fits its estimate, and leaves the table in the cache for later commands. */
export async function solveCard(threads: TaskRunner, card: Scorecard): Promise<Float64Array> {
  const table = await solveOrFit(card, {
    ...threads.work,
    onThreads: (table, masks) => threads.run("solve.states", { game: specOf(card), table, masks }),
  });
  new CacheFile(card, "table").write([table], threads.work);
  return table;
}

export async function cachedOrSolved(threads: TaskRunner, card: Scorecard): Promise<Float64Array> {
  const cached = new CacheFile(card, "table").read(threads.work);
  return cached ? new Float64Array(cached) : solveCard(threads, card);
}

/** The file has the number of arrays and the length of each, and then the bands and the layers. All take four bytes to a number. */
function writeTargets(file: CacheFile, { bands, layers }: TargetTable, work: ProgressOptions): void {
  const arrays = [bands, ...layers];
  if (sum(arrays.map(({ byteLength }) => byteLength)) < TARGETS.minBytes) return;
  file.write([Int32Array.of(arrays.length, ...arrays.map(({ length }) => length)), ...arrays], work);
  const ageOf = (path: string): number => -(statOf(path)?.mtimeMs ?? 0);
  const names = isFile(file.path)
    ? readdirSync(cacheFolder()).filter((name) => /-[\da-f]{16}\.target$/.test(name))
    : [];
  const paths = names.map((name) => join(cacheFolder(), name)).sort((a, b) => ageOf(a) - ageOf(b));
  for (const path of paths.slice(TARGETS.kept)) rmSync(path, { force: true });
}

function readTargets(buffer: SharedArrayBuffer, within: number): TargetTable {
  const [count] = new Int32Array(buffer, 0, 1);
  const lengths = [...new Int32Array(buffer, 4, count)];
  const startOf = (at: number): number => 4 * (1 + count + sum(lengths.slice(0, at)));
  const layers = lengths.slice(1).map((length, at) => new Float32Array(buffer, startOf(at + 1), length));
  return { within, bands: new Int32Array(buffer, startOf(0), lengths[0]), layers };
}

const latest = latestTableCache();

/** Solves targets across the threads. A table to play by is cached. */
export function solveTargetsOn(threads: TaskRunner, question: TargetQuestion): Promise<TargetTable> {
  const { from, totals, forPlay } = question;
  const file = new CacheFile(from.card, "target", totals, from.unfilled, from.gap, from.jokerBox, from.total);
  return latest(question, async () => {
    const cached = forPlay && file.read(threads.work);
    if (cached) return readTargets(cached, from.unfilled);
    const table = await solveTargets(question, {
      ...threads.work,
      onThreads: (table, masks) => threads.run("solve.chances", { game: specOf(from.card), table, masks }),
    });
    if (forPlay) writeTargets(file, table, threads.work);
    return table;
  });
}
