import { proxy, type Remote, wrap } from "comlink";
import { Fallible, type Progress } from "../../base/progress.js";
import type { Services } from "./services.js";

export type EngineRequest<T> = (services: Remote<Services>) => Promise<T>;

/** The Web Worker that thinks for the page. */
export class Engine extends Fallible {
  private readonly worker = new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });
  private readonly services = wrap<Services>(this.worker);
  /** `onProgress` follows the solving of a card. */
  constructor(onProgress: (progress: Progress) => void, onNote: (note: string) => void) {
    super();
    this.worker.onerror = () => this.stop("The bots could not be loaded. Reload the page; your game is saved.");
    this.services.watch(proxy(onProgress), proxy(onNote));
  }

  ask<T>(request: EngineRequest<T>): Promise<T> {
    return this.guard(request(this.services));
  }

  /** Ends whatever it is working on, for good. */
  stop(why = "Stopped."): void {
    this.fail(new Error(why));
    this.worker.terminate();
  }
}
