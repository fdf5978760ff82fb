import { proxy, type Remote, wrap } from "comlink";
import type { Services } from "./services.js";

export interface EngineEvents {
  /** The share of a card that is solved. */
  onSolving(share: number): void;
  onNote(note: string): void;
}

export type EngineRequest<T> = (services: Remote<Services>) => Promise<T>;

/** The Web Worker that thinks for the page. */
export class Engine {
  private readonly worker = new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });
  private readonly services = wrap<Services>(this.worker);
  private readonly waiting = new Set<(error: Error) => void>();
  private failure: Error | undefined;

  constructor({ onSolving, onNote }: EngineEvents) {
    this.worker.onerror = () => this.stop("The bots could not be loaded. Reload the page; your game is saved.");
    this.services.watch(
      proxy(({ done, total }) => onSolving(done / total)),
      proxy((note) => onNote(note)),
    );
  }

  /** A request that fails, and does not wait for ever, if the worker does. */
  ask<T>(request: EngineRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting.add(reject);
      request(this.services)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Ends whatever it is working on, for good. */
  stop(why = "Stopped."): void {
    this.failure ??= new Error(why);
    this.worker.terminate();
    for (const reject of this.waiting) reject(this.failure);
  }
}
