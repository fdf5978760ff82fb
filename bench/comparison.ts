import { formatCount } from "../src/text/numbers.js";
import type { Baseline } from "./baseline.js";

export type Ratio = { name: string; value: number; detail: string };

/** What a whole process took: its seconds, those of processor time over all its threads, and its peak resident memory. */
export interface Cost {
  seconds: number;
  busy: number;
  megabytes: number;
  output: string;
  /** For a command with `--no-trust`, the most processes that were seen below it, and the most memory that they held. */
  children: { processes: number; megabytes: number };
}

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

/** A comparison of which some commands must be run first. */
export function after(first: string[], { name, commands, ratio }: Comparison): Comparison {
  return {
    name,
    commands: [...first, ...commands],
    ratio: (costs, baseline) => ratio(costs.slice(first.length), baseline),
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
