import { setFlagsFromString } from "node:v8";

/**
 * Suits V8 to playing strategies. Its flags hold for the whole process, and once one has changed, V8 refuses Node's
 * precompiled modules. So this is for a thread that has started, and is about to load its first strategy.
 */
export function tuneV8(): void {
  // V8 would take what lives through start-up as a sign that every game's arrays live long, and make them in the old
  // generation. After a strategy had been compiled, that cost a run up to two thirds of its speed, and 60 MB.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // With this on, V8 does not inline `super()`, which makes the position for every decision twice as dear.
  setFlagsFromString("--no-omit-default-ctors");
  // By default V8 lets a heap grow to four times what is live, which a bot that makes much garbage soon does.
  setFlagsFromString("--heap-growing-percent=100");
}
