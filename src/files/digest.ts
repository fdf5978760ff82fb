import { createHash } from "node:crypto";
import { type Contents, piecesIn } from "./write.js";

/** A file that a strategy's play depends on. */
export interface FileDigest {
  path: string;
  sha256: string;
}

export function sha256(contents: Contents): string {
  const hash = createHash("sha256");
  for (const piece of piecesIn(contents)) hash.update(piece);
  return hash.digest("hex");
}

/** A short digest of some plain data. */
export function digestOf(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 16);
}

export function digestFile(path: string): FileDigest {
  try {
    return { path, sha256: sha256({ copyOf: path }) };
  } catch {
    // A file that cannot be read counts as empty, so it matches no other.
    return { path, sha256: sha256("") };
  }
}
