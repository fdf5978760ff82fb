import type { Baseline } from "./baseline.js";

export type Ratio = { name: string; value: number; detail: string };

/** What a whole process took: its seconds, those of processor time over all its threads, and its peak resident memory. */
export type Cost = { seconds: number; busy: number; megabytes: number; output: string };

/**
 * A ratio that comes from the costs of some commands. A command is Node's arguments, or `caddie` and its own. A path that
 * begins with `./` is in the package. Those joined by ` & ` run side by side. `ROUND` stands for the round's number.
 */
export interface Comparison {
  name: string;
  commands: string[];
  ratio(costs: Cost[], baseline: Baseline): Omit<Ratio, "name">;
}
