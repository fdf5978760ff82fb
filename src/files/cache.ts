import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { messageOf } from "../base/errors.js";
import type { ProgressOptions } from "../base/progress.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { readIfThere } from "./files.js";
import { writeAtomic } from "./write.js";

/** Raise it whenever a table's layout or values change: older files are then passed over and rebuilt. */
const CACHE_VERSION = 4;
const DIGEST_BYTES = 32;

/** The user's own folder for what can be worked out again: solved cards and compiled strategies. */
export function cacheFolder(): string {
  return process.env.CADDIE_CACHE || envPaths("dice-caddie", { suffix: "" }).cache;
}

/** A file of the cache: some bytes, then a digest of those and of the `key` that they are for. */
export class CacheFile {
  readonly path: string;
  private readonly key: string;

  constructor(card: Scorecard, ending: string, ...key: unknown[]) {
    this.key = JSON.stringify([CACHE_VERSION, card.definition, ...key]);
    this.path = join(cacheFolder(), `${card.id}-${this.digest([]).toString("hex", 0, 8)}.${ending}`);
  }

  private digest(pieces: readonly Uint8Array[]): Buffer {
    return pieces.reduce((hash, piece) => hash.update(piece), createHash("sha256").update(this.key)).digest();
  }

  write(tables: readonly ArrayBufferView[], { onNote }: ProgressOptions): void {
    const pieces = tables.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength));
    try {
      // Renaming onto an existing file would make the file system flush all of this one first.
      rmSync(this.path, { force: true });
      writeAtomic(this.path, { pieces: [...pieces, this.digest(pieces)] }, false);
    } catch (error) {
      onNote?.(
        `The solved card cannot be cached (${messageOf(error)}). Set CADDIE_CACHE to a folder that can be written.`,
      );
    }
  }

  /** Its bytes, in memory that threads can share, if it is there and sound. */
  read({ onNote }: ProgressOptions): SharedArrayBuffer | undefined {
    const saved = readIfThere(this.path);
    if (!saved) return undefined;
    const bytes = saved.subarray(0, -DIGEST_BYTES);
    if (!this.digest([bytes]).equals(saved.subarray(-DIGEST_BYTES))) {
      onNote?.(`The cached table ${this.path} is damaged, so the card is solved again.`);
      return undefined;
    }
    const shared = new SharedArrayBuffer(bytes.length);
    new Uint8Array(shared).set(bytes);
    return shared;
  }
}
