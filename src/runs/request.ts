import type { StrategyOptions } from "../contract/strategy.js";
import type { Game, GameSpec, RuleOption } from "../games/game.js";
import type { Watching } from "../input/watching.js";
import type { Tally } from "../stats/tally.js";

/** A STRATEGY argument, read. Plain data, so that it can go to a worker or into a saved run. */
export interface Entrant {
  kind: "built-in" | "file" | "exec";
  /** The built-in's name, the file's absolute path, or the command. */
  target: string;
  options: StrategyOptions;
  /** The folder that a command runs in, and that paths in options start from. */
  folder: string;
  /** As it was typed. */
  text: string;
}

/** Who plays what. It goes with every task, and is the same for all the tasks of a pool. */
export interface Lineup {
  game: GameSpec;
  entrants: Entrant[];
  /** What rows and messages call each entrant. */
  names: string[];
  singleHole: boolean;
  /** The solved card, once a strategy has asked for it. */
  solved?: SharedArrayBuffer;
}

/** How work is done, as a caller gives it. */
export interface WorkOptions extends Watching {
  /** The default is one for each core. It never changes a result. */
  workers?: number | string;
  /** Seconds that one decision may take. The default is 10. */
  timeout?: number | string;
}

/** The options that every kind of run has. */
export interface RunOptions extends WorkOptions {
  /** Built-ins' names, paths of files, or `exec:` commands, with their options. */
  strategies?: readonly string[];
  /** A game, a built-in game's id, or the path of a scorecard file. */
  game?: string | Game;
  rules?: RuleOption;
  /** The same as `rules`, named as the flag is. */
  rule?: RuleOption;
  seed?: string | number;
  /** The URL of a Redis server, to have `caddie worker` processes play the chunks. */
  redis?: string;
  /** The folder for the reports. Without it nothing is written, and the run cannot be resumed. */
  out?: string;
  force?: boolean;
  /** The folder of a stopped run, to finish. */
  resume?: string;
}

export type RunCommand = "simulate" | "tournament" | "match" | "train";

/** Everything that decides a run's results. Plain data. */
export interface RunRequest<Settings> {
  command: RunCommand;
  game: GameSpec;
  seed: string;
  entrants: Entrant[];
  settings: Settings;
  /** The absolute path of the record to write. */
  record?: string;
  /** The command that repeats the run. */
  commandLine: string;
}

/** How far a run has come. Chunks are counted in order, so one number says which are done. */
export interface RunState {
  /** Names the run's queue, if it is given one. */
  id: string;
  nextChunk: number;
  /** For each cell. */
  tallies: (Tally | null)[];
  /** For each entrant, how many of its faults have been shown. */
  faultsShown: number[];
  recordBytes: number;
  seconds: number;
  /** In training, where a chunk is a round: the learner as the last whole round left it. */
  learning?: { added: number; rows: { games: number; error: number }[]; memory: ArrayBufferView[] };
}

export function newRunState(entrants: number): RunState {
  const faultsShown = new Array<number>(entrants).fill(0);
  return { id: crypto.randomUUID(), nextChunk: 0, tallies: [], faultsShown, recordBytes: 0, seconds: 0 };
}
