import { proxy, type Remote, wrap } from "comlink";
import { FailureLatch, type Progress } from "../../base/progress.js";
import type { Services } from "./services.js";

export type EngineRequest<T> = (services: Remote<Services>) => Promise<T>;

export interface EngineListeners {
  /** Follows the solving of a card. */
  onProgress(progress: Progress): void;
  /** Told that the worker has failed or fallen silent; and told nothing, if it then speaks again. */
  onTrouble(trouble: string | undefined): void;
}

/** A worker that the browser ends, as for want of memory, sends no event. So while it has work, it is asked if it is there. */
const PING_MS = 1000;
/** After this many unanswered pings the user is warned. The worker may only be slow, so it is not ended. */
const SILENT_PINGS = 8;

/** The Web Worker that thinks for the page. */
export class Engine extends FailureLatch {
  private readonly listeners: EngineListeners;
  private readonly timer = setInterval(() => this.ping(), PING_MS);
  private worker: Worker | undefined;
  private services!: Remote<Services>;
  private pendingRequests = 0;
  private unanswered = 0;

  constructor(listeners: EngineListeners) {
    super();
    this.listeners = listeners;
    try {
      this.worker = new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });
      this.worker.onerror = this.worker.onmessageerror = () => this.crash();
      this.services = wrap<Services>(this.worker);
      this.services.watch(proxy(listeners.onProgress));
    } catch {
      this.stop(CRASHED);
    }
  }

  private crash(): void {
    this.stop(CRASHED);
    this.listeners.onTrouble(CRASHED);
  }

  private ping(): void {
    if (this.pendingRequests === 0) return;
    if (++this.unanswered === SILENT_PINGS) this.listeners.onTrouble("The computer has stopped answering.");
    this.services.ping().then(() => {
      if (this.unanswered >= SILENT_PINGS) this.listeners.onTrouble(undefined);
      this.unanswered = 0;
    });
  }

  async ask<T>(request: EngineRequest<T>): Promise<T> {
    if (this.failure) throw this.failure;
    this.pendingRequests++;
    return this.guard(request(this.services)).finally(() => this.pendingRequests--);
  }

  /** Ends whatever it is working on, for good. */
  stop(why = "Stopped."): void {
    this.fail(new Error(why));
    clearInterval(this.timer);
    this.worker?.terminate();
  }
}

const CRASHED = "The computer has failed, so it cannot play or advise.";
