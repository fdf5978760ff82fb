import { proxy, type Remote, wrap } from "comlink";
import type { Services } from "./engine-worker.js";

export type Engine = Remote<Services>;

/** Starts the Web Worker. `onSolving` is told the share of a card that is solved. */
export function startEngine(onSolving: (share: number) => void, onNote: (note: string) => void): Engine {
  const worker = new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => onNote("The bots could not be loaded. Reload the page; your game is saved.");
  const engine = wrap<Services>(worker);
  engine.watch(
    proxy(({ done, total }) => onSolving(done / total)),
    proxy((note) => onNote(note)),
  );
  return engine;
}
