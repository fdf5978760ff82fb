import { FAULTS_SHOWN } from "../arena/games.js";
import { blamed } from "../base/blame.js";
import { RunError, words } from "../base/errors.js";
import { sum } from "../base/lists.js";
import { inOrder, type ProgressOptions } from "../base/progress.js";
import { describeFault, slowness, tooManyTimeouts } from "../contract/fault.js";
import { addTally } from "../stats/tally.js";
import { type Chunk, type Executor, endOfCell, entrantsIn, joined, type Plan, type PlayedChunk } from "./plan.js";
import type { RunState } from "./request.js";
import { spotCheckKeeper } from "./spot-checks.js";

export interface Playing extends ProgressOptions {
  executor: Executor;
  names: readonly string[];
  maxTimeouts: number;
  /** Adds lines to the record, and returns their size in bytes. */
  record?(lines: string): number;
  /** Told of each chunk, once it is in its cell's tally. */
  onCounted?(cell: number, played: PlayedChunk): void;
}

/** Enough to keep every worker busy while one slow chunk holds up the count. */
const CHUNKS_AHEAD = 8;
const MOST_JOINED = 16;

/** How many chunks of so many seconds each to join. */
function spanFor(seconds: number, joinSeconds: number): number {
  return Math.max(1, Math.min(MOST_JOINED, Math.floor(joinSeconds / seconds)));
}

function tellFaults({ faults = [], timeouts = [] }: PlayedChunk, state: RunState, playing: Playing): void {
  const { names, maxTimeouts } = playing;
  for (const fault of faults) {
    if (state.faultsShown[fault.entrant] >= FAULTS_SHOWN) continue;
    state.faultsShown[fault.entrant]++;
    playing.onNote?.(`${fault.aside ? "No answer" : "Forfeit"}: ${describeFault(fault, names[fault.entrant])}`);
  }
  if (timeouts.length === 0) return;
  const counts = names.map(
    (_, entrant) => (state.timeouts?.[entrant] ?? 0) + timeouts.filter((e) => e === entrant).length,
  );
  state.timeouts = counts;
  const late = timeouts.find((entrant) => counts[entrant] > maxTimeouts);
  if (late === undefined) return;
  const fault = faults.find(({ entrant, timedOut }) => entrant === late && timedOut);
  throw blamed(new RunError(words`${names[late]} is too slow. ${tooManyTimeouts(maxTimeouts)}`), slowness(late, fault));
}

/**
 * Plays the rest of a plan into `state`. Chunks are played many at a time but counted strictly in order, so the
 * tallies, the record and the stopping point are the same for any executor.
 */
export async function playPlan(plan: Plan, state: RunState, playing: Playing): Promise<void> {
  const { executor } = playing;
  /** For each group of entrants, how many chunks to join, once it is known how long theirs take. */
  const spans = new Map<string, number>();
  const groupAt = (index: number): string => entrantsIn(plan.at(index).chunk).join();
  const keepSpotCheck = spotCheckKeeper(plan, state);
  const isKept = (index: number): boolean => state.kept?.includes(plan.at(index).cell) ?? false;
  const canDeal = (index: number): boolean =>
    index < plan.chunks && (plan.needs?.(index) ?? 0) <= state.nextChunk && !isKept(index);
  /** Runs of chunks to play as one, for as long as they can be made from what has been counted. */
  function* deal(): Generator<{ index: number; chunks: Chunk[] }> {
    for (let index = state.nextChunk; canDeal(index); ) {
      const { cell, chunk } = plan.at(index);
      const chunks = [chunk];
      const most = Math.min(spans.get(groupAt(index)) ?? 1, (plan.chunks - state.nextChunk) / executor.size());
      for (let next = index + 1; chunks.length < most && canDeal(next) && plan.at(next).cell === cell; next++)
        chunks.push(plan.at(next).chunk);
      yield { index, chunks };
      index += chunks.length;
    }
  }
  // Until it is known how long a chunk takes, few are dealt, since they may be far too small.
  const wanted = (): number => executor.size() * (plan.joinSeconds && spans.size === 0 ? 1 : CHUNKS_AHEAD);
  const count = (played: PlayedChunk): void => {
    const { cell } = plan.at(state.nextChunk);
    if (played.record) state.recordBytes += playing.record?.(played.record) ?? 0;
    keepSpotCheck(state.nextChunk, played);
    state.tallies[cell] = (plan.add ?? addTally)(state.tallies[cell], played.tally);
    state.timing = playing.names.map((_, entrant) => (state.timing?.[entrant] ?? 0) + (played.seconds?.[entrant] ?? 0));
    state.nextChunk++;
    playing.onCounted?.(cell, played);
    tellFaults(played, state, playing);
  };
  const isDone = (): boolean => state.nextChunk >= plan.chunks || plan.settled?.() === true;
  playing.onProgress?.(plan.progress(state.nextChunk));
  while (!isDone()) {
    if (isKept(state.nextChunk)) state.nextChunk = endOfCell(plan, state.nextChunk);
    for await (const [parts, { chunks }] of inOrder(
      deal(),
      ({ index, chunks }) => executor.play(index, joined(chunks)),
      wanted,
    )) {
      if (parts.length !== chunks.length)
        throw new RunError("A worker cut up its work differently. Install the same dice-caddie on every machine.");
      const seconds = sum((parts[0].seconds ?? []).map((own) => own ?? 0)) / parts.length;
      if (plan.joinSeconds) spans.set(groupAt(state.nextChunk), spanFor(seconds, plan.joinSeconds));
      for (const played of parts) if (!isDone()) count(played);
      playing.onProgress?.(plan.progress(state.nextChunk));
      if (isDone()) return;
    }
  }
}
