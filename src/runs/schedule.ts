import { FAULTS_SHOWN } from "../arena/games.js";
import { describeFault } from "../contract/fault.js";
import type { Progress, Watching } from "../input/watching.js";
import { addTally } from "../stats/tally.js";
import type { Chunk, PlayedChunk } from "./chunks.js";
import type { RunState } from "./request.js";

/** A run's work, cut into chunks in a way that depends on the request alone. */
export interface Plan {
  chunks: number;
  /** The chunk with this index, and the cell whose tally it adds to. */
  at(index: number): { cell: number; chunk: Chunk };
  /** How far the run is, with this many chunks counted. */
  progress(chunks: number): Progress;
  /** Whether the tallies so far make the rest of the chunks needless. */
  settled?(): boolean;
}

/** Whoever plays the chunks: the local pool, or workers behind a queue. */
export interface Executor {
  /** How many chunks it can play at once. */
  size(): number;
  play(index: number, chunk: Chunk): Promise<PlayedChunk>;
}

export interface Playing extends Watching {
  executor: Executor;
  names: readonly string[];
  /** Adds lines to the record, and returns their size in bytes. */
  record?(lines: string): number;
}

/** Enough to keep every worker busy while one slow chunk holds up the count. */
const CHUNKS_AHEAD = 8;

/**
 * Plays the rest of a plan into `state`. Chunks are played many at a time but counted strictly in order, so the
 * tallies, the record and the stopping point are the same for any executor.
 */
export async function playPlan(plan: Plan, state: RunState, playing: Playing): Promise<void> {
  const { executor } = playing;
  const ahead: Promise<PlayedChunk>[] = [];
  playing.onProgress?.(plan.progress(state.nextChunk));
  while (state.nextChunk < plan.chunks && !plan.settled?.()) {
    for (
      let index = state.nextChunk + ahead.length;
      index < plan.chunks && ahead.length < executor.size() * CHUNKS_AHEAD;
      index++
    ) {
      const played = executor.play(index, plan.at(index).chunk);
      // It may fail before its turn comes to be awaited, or after the run has stopped.
      played.catch(() => {});
      ahead.push(played);
    }
    const { tally, faults = [], record } = (await ahead.shift()) as PlayedChunk;
    const { cell } = plan.at(state.nextChunk);
    if (record) state.recordBytes += playing.record?.(record) ?? 0;
    state.tallies[cell] = addTally(state.tallies[cell], tally);
    state.nextChunk++;
    for (const fault of faults) {
      if (state.faultsShown[fault.entrant] >= FAULTS_SHOWN) continue;
      state.faultsShown[fault.entrant]++;
      playing.onNote?.(`Forfeit: ${describeFault(fault, playing.names[fault.entrant])}`);
    }
    playing.onProgress?.(plan.progress(state.nextChunk));
  }
}
