import type { GameChunk, PlayedGames } from "../arena/games.js";
import type { TurnChunk } from "../arena/turns.js";
import type { AnalysisChunk } from "../coach/analysis-games.js";
import type { Tally } from "../stats/tally.js";

export type Chunk = TurnChunk | GameChunk | AnalysisChunk;

/** A chunk of turns has only a tally and its times. */
export type PlayedChunk = { tally: Tally } & Partial<Omit<PlayedGames, "tally">>;

/** A fault as it is stored and published. */
export type StoredFault = { cause: string; position: unknown };

/** The work that adds up to one tally: one pairing, say, or one strategy on one hole. Its units are sets of games, or turns. */
export interface Job<Counts = Tally> {
  /** All of its work, described as one large chunk. The chunks that are played are slices of this. */
  whole: Chunk;
  /** The units in each chunk. It never depends on the number of workers. */
  step: number;
  /** If its chunks are small, several are sent as one, to take about this long. That changes no result. */
  joinSeconds?: number;
  /** What the journal keeps it under. By default that is made from `whole` and the versions of its entrants. */
  name?: string;
  /** Adds a chunk's tally to the total, where that takes more than addition. */
  add?(total: Counts | undefined, more: never): Counts;
  /** Whether the tally so far makes the rest needless. */
  isSettled?(tally: Counts): boolean;
  /** A stored result in the form that this job can go on from, or nothing if it is of no use. */
  reuse?(stored: JobResult<Counts>): JobResult<Counts> | undefined;
}

/** What a job's first `done` units come to. Each list has an item for each of its entrants. */
export interface JobResult<Counts = Tally> {
  done: number;
  tally: Counts;
  /** The first few faults. */
  faults: StoredFault[][];
  seconds: number[];
  /** The games that were lost on time. */
  timeouts: number[];
  /** The limit on a decision that those were lost under. */
  timeout?: number;
  /** The revision of the counting of luck, if that was measured. */
  luck?: number;
  /** The length of its part of the run's record. */
  recordBytes: number;
}

/** Whoever plays the chunks: the local pool, or workers behind a queue. */
export interface Executor {
  /** How many chunks it can play at once. */
  size(): number;
  /** Resolves to a result for each of the chunk's parts. */
  play(chunk: Chunk): Promise<PlayedChunk[]>;
}

/** The entrants that play in a chunk. */
export function entrantsIn({ cell }: Pick<Chunk, "cell">): number[] {
  if ("entrants" in cell) return cell.entrants;
  return "against" in cell ? [cell.entrant, cell.against] : [cell.entrant];
}

export function unitsIn(chunk: Chunk): number {
  return chunk.kind === "turns" ? chunk.turns : chunk.sets;
}

/** The turns, or the games, in one unit. */
export function playsPerUnit(chunk: Chunk): number {
  return chunk.kind === "turns" ? 1 : chunk.cell.seats;
}

/** Merges `chunks` consecutive chunks of a job into one, starting at the unit `from`. */
export function sliceOf({ whole, step }: Job<unknown>, from: number, chunks = 1): Chunk {
  const units = Math.min(chunks * step, unitsIn(whole) - from);
  if (whole.kind === "turns") return { ...whole, index: from / step, turns: units, partTurns: step };
  return { ...whole, firstSet: whole.firstSet + from, sets: units, partSets: step };
}
