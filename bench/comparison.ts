import { formatCount } from "../src/text/numbers.js";
import type { Baseline } from "./baseline.js";

export type Ratio = { name: string; value: number; detail: string };

/** What a whole process took: its seconds, those of processor time over all its threads, and its peak resident memory. */
export type Cost = { seconds: number; busy: number; megabytes: number; output: string };

/**
 * A ratio that comes from the costs of some commands. A command is Node's arguments, or `caddie` and its own. A path that
 * begins with `./` is in the package, and double quotes hold a word together. Commands joined by ` & ` run side by side.
 * `ROUND` stands for the round's number.
 */
export interface Comparison {
  name: string;
  commands: string[];
  ratio(costs: Cost[], baseline: Baseline): Omit<Ratio, "name">;
}

/** The time of one command over that of another. */
export function times(name: string, first: string, second: string): Comparison {
  return {
    name,
    commands: [first, second],
    ratio: ([a, b]) => ({
      value: a.seconds / b.seconds,
      detail: `${a.seconds.toFixed(2)} s, ${a.megabytes.toFixed(0)} MB; ${b.seconds.toFixed(2)} s, ${b.megabytes.toFixed(0)} MB`,
    }),
  };
}

/** `count` turns or games on one worker, against a native rate. */
export function rate(command: string, count: number, yardstick: keyof Baseline): Comparison {
  return {
    name: `${command.replace(/ --(hole|beat) \S+/g, "")} ÷ ${yardstick}`,
    commands: [`caddie ${command} --${command.startsWith("simulate") ? "turns" : "games"} ${count} --workers 1`],
    ratio: ([{ seconds, megabytes }], baseline) => ({
      value: count / seconds / (baseline[yardstick] ?? Number.NaN),
      detail: `${formatCount(count / seconds)}/s, ${megabytes.toFixed(0)} MB`,
    }),
  };
}
