import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import type { ProgressOptions } from "../../base/progress.js";
import { cacheFolder } from "../../files/cache.js";
import { readIfThere } from "../../files/files.js";
import { writeAtomic } from "../../files/write.js";
import { specOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { latestTableCache, solveOrFit, solveTargets } from "../../solver/solving.js";
import type { TargetQuestion, TargetTable } from "../../solver/targets.js";
import type { Pool } from "./pool.js";

/** Raise it whenever a table's layout or values change: older files are then passed over and rebuilt. */
const CACHE_VERSION = 4;
const DIGEST_BYTES = 32;

/** A pool, or the way to one that starts only if it is used. */
export type TaskRunner = { work: ProgressOptions } & Pick<Pool, "run">;

function digest(card: Scorecard, table?: Uint8Array): Buffer {
  const hash = createHash("sha256").update(JSON.stringify([CACHE_VERSION, card.definition]));
  return (table ? hash.update(table) : hash).digest();
}

/** A cache file is the table, then a digest of the table and of the card that it is for. */
function cacheFile(card: Scorecard): string {
  return join(cacheFolder(), `${card.id}-${digest(card).toString("hex", 0, 8)}.table`);
}

/** Solves a card across the threads, or fits its estimate, and leaves the table in the cache for later commands. */
export async function solveCard(threads: TaskRunner, card: Scorecard): Promise<Float64Array> {
  const table = await solveOrFit(card, {
    ...threads.work,
    onThreads: (table, masks) => threads.run("solve.states", { game: specOf(card), table, masks }),
  });
  const bytes = new Uint8Array(table.buffer);
  try {
    // Renaming onto an existing file would make the file system flush all of this one first.
    rmSync(cacheFile(card), { force: true });
    writeAtomic(cacheFile(card), { pieces: [bytes, digest(card, bytes)] }, false);
  } catch (error) {
    threads.work.onNote?.(
      `The solved card cannot be cached (${messageOf(error)}). Set CADDIE_CACHE to a folder that can be written.`,
    );
  }
  return table;
}

/** The cached table of a card, if there is one and it is sound. */
function cachedTable(card: Scorecard, { onNote }: ProgressOptions): Float64Array | undefined {
  const saved = readIfThere(cacheFile(card));
  if (!saved) return undefined;
  const bytes = saved.subarray(0, -DIGEST_BYTES);
  if (!digest(card, bytes).equals(saved.subarray(-DIGEST_BYTES))) {
    onNote?.(`The cached table ${cacheFile(card)} is damaged, so the card is solved again.`);
    return undefined;
  }
  const table = new Uint8Array(new SharedArrayBuffer(bytes.length));
  table.set(bytes);
  return new Float64Array(table.buffer);
}

export async function cachedOrSolved(threads: TaskRunner, card: Scorecard): Promise<Float64Array> {
  return cachedTable(card, threads.work) ?? solveCard(threads, card);
}

const latest = latestTableCache();

/** Solves targets across the threads. The table is far too large to cache for each total that may be asked for. */
export function solveTargetsOn(threads: TaskRunner, question: TargetQuestion): Promise<TargetTable> {
  const game = specOf(question.from.card);
  return latest(question, () =>
    solveTargets(question, {
      ...threads.work,
      onThreads: (table, masks) => threads.run("solve.chances", { game, table, masks }),
    }),
  );
}
