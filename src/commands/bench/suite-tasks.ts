import type { ThreadContext } from "../../runner/thread/thread.js";
import { timeBatches } from "./timing/batches.js";
import { HOT_PATHS } from "./timing/hot-paths.js";

/** Rounds that are run, and not counted, while V8 optimises. */
const WARM_UP_ROUNDS = 10;

function stopwatchFor(name: string, milliseconds: number): () => number {
  const { size, batch } = HOT_PATHS[name]();
  let results = 0;
  const call = (): void => {
    results += batch();
  };
  timeBatches(size, WARM_UP_ROUNDS * milliseconds, call);
  if (results > 0) return () => timeBatches(size, milliseconds, call);
  throw new Error(`The benchmark ${name} did no work.`);
}

/** Times a hot path for one round. It must have the thread to itself. */
export function round({ name, milliseconds }: { name: string; milliseconds: number }, thread: ThreadContext): number {
  return thread.cached(["hot path", name, milliseconds], () => stopwatchFor(name, milliseconds))();
}
