import type { GameChunk, PlayedGames } from "../arena/games.js";
import type { TurnChunk } from "../arena/turns.js";
import { firstWhere, sum } from "../base/lists.js";
import type { Progress } from "../base/progress.js";
import type { GradedChunk } from "../coach/grading.js";
import type { Tally } from "../stats/tally.js";

export type Chunk = TurnChunk | GameChunk | GradedChunk;

/** A chunk of turns has only a tally and its times. */
export type PlayedChunk = { tally: Tally } & Partial<Omit<PlayedGames, "tally">>;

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

/** A run's work, cut into chunks in a way that depends on the request alone. */
export interface Plan {
  chunks: number;
  /** The chunk with this index, and the cell whose tally it adds to. Cells come in order. */
  at(index: number): { cell: number; chunk: Chunk };
  /** Where a chunk depends on earlier results: how many chunks must have been counted before it can be made. */
  needs?(index: number): number;
  /** If its chunks are small, several are played as one, to take about this long. That changes no result. */
  joinSeconds?: number;
  /** If its reports rest on how luck is counted, the revision of that. */
  luckRevision?: number;
  /** Adds a chunk's tally to its cell's, where that takes more than addition. */
  add?(total: Tally | null | undefined, more: Tally): Tally;
  /** How far the run is, with this many chunks counted. */
  progress(chunks: number): Progress;
  /** Whether the tallies so far make the rest of the chunks needless. */
  settled?(): boolean;
}

/** Whoever plays the chunks: the local pool, or workers behind a queue. */
export interface Executor {
  /** How many chunks it can play at once. */
  size(): number;
  /** Resolves to a result for each of the chunk's parts. */
  play(index: number, chunk: Chunk): Promise<PlayedChunk[]>;
}

/** The index after the last chunk of the cell that `index` is in. */
export function endOfCell(plan: Plan, index: number): number {
  const { cell } = plan.at(index);
  return firstWhere(index + 1, plan.chunks, (next) => (plan.needs?.(next) ?? 0) > index || plan.at(next).cell !== cell);
}
