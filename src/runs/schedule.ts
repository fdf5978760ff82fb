import { FAULTS_SHOWN } from "../arena/games.js";
import { describeFault, tooManyTimeouts } from "../contract/fault.js";
import { RunError, words } from "../input/errors.js";
import type { Watching } from "../input/watching.js";
import { addTally } from "../stats/tally.js";
import type { Chunk, PlayedChunk } from "./chunks.js";
import type { Plan } from "./plan.js";
import { endOfCell } from "./plan.js";
import type { RunState } from "./request.js";
import { witnessKeeper } from "./witnesses.js";

/** Whoever plays the chunks: the local pool, or workers behind a queue. */
export interface Executor {
  /** How many chunks it can play at once. */
  size(): number;
  play(index: number, chunk: Chunk): Promise<PlayedChunk>;
}

export interface Playing extends Watching {
  executor: Executor;
  names: readonly string[];
  maxTimeouts: number;
  /** Adds lines to the record, and returns their size in bytes. */
  record?(lines: string): number;
}

/** Enough to keep every worker busy while one slow chunk holds up the count. */
const CHUNKS_AHEAD = 8;

function tellFaults({ faults = [], timeouts = [] }: PlayedChunk, state: RunState, playing: Playing): void {
  const { names, maxTimeouts } = playing;
  for (const fault of faults) {
    if (state.faultsShown[fault.entrant] >= FAULTS_SHOWN) continue;
    state.faultsShown[fault.entrant]++;
    playing.onNote?.(`Forfeit: ${describeFault(fault, names[fault.entrant])}`);
  }
  if (timeouts.length === 0) return;
  const counts = names.map(
    (_, entrant) => (state.timeouts?.[entrant] ?? 0) + timeouts.filter((e) => e === entrant).length,
  );
  state.timeouts = counts;
  const late = timeouts.find((entrant) => counts[entrant] > maxTimeouts);
  if (late !== undefined) throw new RunError(words`${names[late]} is too slow. ${tooManyTimeouts(maxTimeouts)}`);
}

/**
 * Plays the rest of a plan into `state`. Chunks are played many at a time but counted strictly in order, so the
 * tallies, the record and the stopping point are the same for any executor.
 */
export async function playPlan(plan: Plan, state: RunState, playing: Playing): Promise<void> {
  const { executor } = playing;
  const ahead: Promise<PlayedChunk>[] = [];
  const keepWitness = witnessKeeper(plan, state);
  const isKept = (index: number): boolean => state.kept?.includes(plan.at(index).cell) ?? false;
  const canDeal = (index: number): boolean =>
    index < plan.chunks && (plan.needs?.(index) ?? 0) <= state.nextChunk && !isKept(index);
  playing.onProgress?.(plan.progress(state.nextChunk));
  while (state.nextChunk < plan.chunks && !plan.settled?.()) {
    if (isKept(state.nextChunk)) {
      state.nextChunk = endOfCell(plan, state.nextChunk);
      continue;
    }
    for (
      let index = state.nextChunk + ahead.length;
      ahead.length < executor.size() * CHUNKS_AHEAD && canDeal(index);
      index++
    ) {
      const played = executor.play(index, plan.at(index).chunk);
      // It may fail before its turn comes to be awaited, or after the run has stopped.
      played.catch(() => {});
      ahead.push(played);
    }
    const played = (await ahead.shift()) as PlayedChunk;
    const { cell } = plan.at(state.nextChunk);
    if (played.record) state.recordBytes += playing.record?.(played.record) ?? 0;
    keepWitness(state.nextChunk, played);
    state.tallies[cell] = addTally(state.tallies[cell], played.tally);
    state.nextChunk++;
    tellFaults(played, state, playing);
    playing.onProgress?.(plan.progress(state.nextChunk));
  }
}
