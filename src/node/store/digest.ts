import { createHash } from "node:crypto";
import { piecesOf } from "./files.js";

/** A file that a strategy's play depends on. */
export interface Source {
  path: string;
  sha256: string;
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

export function sourceAt(path: string): Source {
  const hash = createHash("sha256");
  try {
    for (const piece of piecesOf(path)) hash.update(piece);
  } catch {
    // A file that cannot be read counts as empty, so it matches no other.
  }
  return { path, sha256: hash.digest("hex") };
}
