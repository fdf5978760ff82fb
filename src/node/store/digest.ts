import { createHash } from "node:crypto";
import { readIfThere } from "./files.js";

/** A file that a strategy's play depends on. */
export interface Source {
  path: string;
  sha256: string;
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

export function sourceAt(path: string): Source {
  return { path, sha256: sha256(readIfThere(path) ?? "") };
}
