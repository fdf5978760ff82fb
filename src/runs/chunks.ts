import type { GameChunk } from "../arena/games.js";
import type { TurnChunk } from "../arena/turns.js";
import { sum } from "../base/lists.js";
import type { FaultReport } from "../contract/fault.js";
import type { Tally } from "../stats/tally.js";

export type Chunk = TurnChunk | GameChunk;

export interface PlayedChunk {
  tally: Tally;
  faults?: FaultReport[];
  record?: string;
  /** For each game that was lost on time, the entrant that lost it. */
  timeouts?: number[];
  /** The time that each entrant's turns took. */
  seconds?: number[];
}

/** The entrants that play in a chunk. */
export function entrantsIn({ cell }: Pick<Chunk, "cell">): number[] {
  if ("entrants" in cell) return cell.entrants;
  return "against" in cell ? [cell.entrant, cell.against] : [cell.entrant];
}

/** Chunks that follow one another in a cell, as one piece of work with a result for each. */
export function joined(chunks: readonly Chunk[]): Chunk {
  const [first] = chunks;
  if (chunks.length === 1) return first;
  if (first.kind === "turns")
    return { ...first, turns: sum((chunks as TurnChunk[]).map(({ turns }) => turns)), partTurns: first.turns };
  return { ...first, sets: sum((chunks as GameChunk[]).map(({ sets }) => sets)), partSets: first.sets };
}
