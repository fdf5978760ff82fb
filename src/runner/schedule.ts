import { RunError } from "../base/errors.js";
import { sum } from "../base/lists.js";
import { mapInOrder } from "../base/progress.js";
import { type Chunk, type Executor, entrantsIn, type Job, type PlayedChunk, sliceOf, unitsIn } from "./job.js";

/** A job, and the unit that it goes on from. */
export type PendingJob = { job: Job<unknown>; from: number };

/** Enough to keep every worker busy while one slow chunk holds up the count. */
const CHUNKS_AHEAD = 8;
const MAX_JOINED = 256;

/**
 * Plays the rest of some jobs, many chunks at a time, and gives each chunk's result strictly in order. So the tallies,
 * the record and the point at which a test stops are the same for any executor.
 */
export async function* playInOrder<Pending extends PendingJob>(
  pending: readonly Pending[],
  executor: Executor,
  onDispatch: (pending: Pending, chunk: Chunk) => void = () => {},
): AsyncGenerator<[Pending, PlayedChunk]> {
  /** For each group of entrants, how many chunks to join, once it is known how long theirs take. */
  const spans = new Map<string, number>();
  let chunksLeft = sum(pending.map(({ job, from }) => Math.ceil((unitsIn(job.whole) - from) / job.step)));
  function* deal(): Generator<[Pending, Chunk]> {
    for (const one of pending) {
      for (let { job, from } = one; from < unitsIn(job.whole); ) {
        const span = spans.get(entrantsIn(job.whole).join()) ?? 1;
        const chunk = sliceOf(job, from, Math.min(span, Math.ceil(chunksLeft / executor.size())));
        from += unitsIn(chunk);
        onDispatch(one, chunk);
        yield [one, chunk];
      }
    }
  }
  // Until it is known how long a chunk takes, few are dealt, since they may be far too small.
  const ahead = (): number => executor.size() * (pending[0].job.joinSeconds && spans.size === 0 ? 1 : CHUNKS_AHEAD);
  for await (const [parts, [one, chunk]] of mapInOrder(deal(), ([, next]) => executor.play(next), ahead)) {
    const { step, joinSeconds } = one.job;
    if (parts.length !== Math.ceil(unitsIn(chunk) / step))
      throw new RunError("A worker cut up its work differently. Install the same dice-caddie on every machine.");
    const seconds = sum((parts[0].seconds ?? []).filter(Boolean)) / parts.length;
    if (joinSeconds)
      spans.set(entrantsIn(chunk).join(), Math.max(1, Math.min(MAX_JOINED, Math.floor(joinSeconds / seconds))));
    chunksLeft -= parts.length;
    for (const played of parts) yield [one, played];
  }
}
