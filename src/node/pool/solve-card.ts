import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { inLayers } from "../../base/progress.js";
import { specOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { WorkOptions } from "../../runs/request.js";
import { layersOf, stateCount } from "../../solver/whole-card.js";
import { cacheFolder } from "../store/cache.js";
import { readIfThere } from "../store/files.js";
import { writeWhole } from "../store/write.js";
import type { Pool } from "./pool.js";

/** Raise it whenever the table's layout or values change: older files are then passed over and rebuilt. */
const CACHE_VERSION = 1;
const DIGEST_BYTES = 32;
const PIECES_PER_WORKER = 12;
const LEAST_STATES_PER_PIECE = 4096;

function digest(card: Scorecard, table?: Uint8Array): Buffer {
  const hash = createHash("sha256").update(JSON.stringify([CACHE_VERSION, card.definition]));
  return (table ? hash.update(table) : hash).digest();
}

/** A cache file is the table, then a digest of the table and of the card that it is for. */
function cacheFile(card: Scorecard): string {
  return join(cacheFolder(), `${card.id}-${digest(card).toString("hex", 0, 8)}.table`);
}

function newTable(card: Scorecard): Float64Array {
  return new Float64Array(new SharedArrayBuffer(stateCount(card) * 8 + DIGEST_BYTES));
}

/** Solves a card across the pool, a layer at a time, and leaves the table in the cache for later commands. */
export async function solveCard(pool: Pool, card: Scorecard): Promise<Float64Array> {
  const { workers, onNote } = pool.work;
  const table = newTable(card);
  const statesPerMask = stateCount(card) / 2 ** card.holes.length;
  const sizeOf = (masks: Int32Array): number => masks.length * statesPerMask;
  const layers = layersOf(card).map((layer) => {
    const pieces = Math.min(
      workers * PIECES_PER_WORKER,
      layer.length,
      Math.ceil(sizeOf(layer) / LEAST_STATES_PER_PIECE),
    );
    return range(pieces).map((piece) =>
      layer.slice((layer.length * piece) / pieces, (layer.length * (piece + 1)) / pieces),
    );
  });
  const solve = (masks: Int32Array): Promise<void> => pool.run("solve.states", { game: specOf(card), table, masks });
  await inLayers(layers, solve, { ...pool.work, onThreads: true, unit: "states", sizeOf });
  const bytes = new Uint8Array(table.buffer);
  bytes.set(digest(card, bytes.subarray(0, -DIGEST_BYTES)), bytes.length - DIGEST_BYTES);
  try {
    // Renaming onto an existing file would make the file system flush all of this one first.
    rmSync(cacheFile(card), { force: true });
    writeWhole(cacheFile(card), bytes, false);
  } catch (error) {
    onNote?.(
      `The solved card cannot be cached (${messageOf(error)}). Set CADDIE_CACHE to a folder that can be written.`,
    );
  }
  return table;
}

/** The cached table of a card, if there is one and it is sound. */
export function cachedTable(card: Scorecard, { onNote }: WorkOptions): Float64Array | undefined {
  const saved = readIfThere(cacheFile(card));
  if (!saved) return undefined;
  const table = newTable(card);
  if (
    saved.length !== table.byteLength ||
    !digest(card, saved.subarray(0, -DIGEST_BYTES)).equals(saved.subarray(-DIGEST_BYTES))
  ) {
    onNote?.(`The cached table ${cacheFile(card)} is damaged, so the card is solved again.`);
    return undefined;
  }
  new Uint8Array(table.buffer).set(saved);
  return table;
}
