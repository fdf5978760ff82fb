import type { FromEngine, Services } from "./engine-worker.js";

/** The page's side of the Web Worker. */
export class Engine {
  private readonly worker = new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });
  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  private asked = 0;

  /** `onSolving` is told the share of a card that is solved. */
  constructor(onSolving: (share: number) => void, onNote: (note: string) => void) {
    this.worker.onerror = () => onNote("The bots could not be loaded. Reload the page; your game is saved.");
    this.worker.onmessage = ({ data }: MessageEvent<FromEngine>) => {
      if ("solving" in data) onSolving(data.solving);
      else if ("note" in data) onNote(data.note);
      else {
        const caller = this.waiting.get(data.id);
        this.waiting.delete(data.id);
        if (data.error === undefined) caller?.resolve(data.value as never);
        else caller?.reject(new Error(data.error));
      }
    };
  }

  ask<Name extends keyof Services>(name: Name, input: Parameters<Services[Name]>[0]): ReturnType<Services[Name]> {
    const id = this.asked++;
    this.worker.postMessage({ id, name, input });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject })) as ReturnType<Services[Name]>;
  }
}
