import { LUCK_REVISION } from "../arena/game-tally.js";
import { range } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import { REVISIONS } from "../contract/built-in-names.js";
import type { StrategyOptions } from "../contract/strategy.js";
import type { Position } from "../games/board.js";
import type { Game, GameSpec, RuleOption } from "../games/game.js";
import type { TargetTable } from "../solver/targets.js";
import type { Tally } from "../stats/tally.js";
import { spellOptions } from "./strategy-options.js";

/** A STRATEGY argument, read. Plain data, so that it can go to a worker or into a saved run. */
export interface Entrant {
  kind: "built-in" | "file" | "exec";
  /** The built-in's name, the file's absolute path, or the command. */
  target: string;
  options: StrategyOptions;
  /** The folder that a command runs in, and that paths in options start from. */
  folder: string;
  /** As it was typed, less any name before it. */
  text: string;
  /** The same, less its options. */
  bare?: string;
  /** The name that it was given, as in `NAME=STRATEGY`. */
  name?: string;
  /** Set if it is named for its file, and not by its strategy. */
  byFile?: true;
  /** The absolute path of the file that the command was made to run: one in Python, or one in a sandbox. */
  script?: string;
  /** What the shell is given, where that is more than the command that is shown. */
  launch?: string;
}

/** Who plays what. It goes with every task, and is the same for all the tasks of a pool. */
export interface Lineup {
  game: GameSpec;
  entrants: Entrant[];
  /** What rows and messages call each entrant. */
  names: string[];
  singleHole: boolean;
  /** Whether it needs a judge, for the luck of its games or the cost of their decisions. */
  judged: boolean;
  /** The solved card, once a strategy has asked for it. */
  solved?: Float64Array;
  /** The same for its target. */
  chances?: TargetTable;
  /** Set if only this position and those that can follow it will be met. */
  from?: Position;
  /** The file of weights that the judge goes by, in place of the shipped ones. */
  weights?: string;
  /** Set where the entrants are other people's work. `prepare` then has a time limit, and little of their output is shown. */
  contest?: boolean;
}

/** How work is done, as a caller gives it. */
export interface WorkOptions extends ProgressOptions {
  /** The default is one for each core. It never changes a result. */
  workers?: number | string;
  /** Seconds that one decision may take. The default is 10. */
  timeout?: number | string;
  /** Seconds for a file to load, or a program to give its first answer. The default is 60. */
  startup?: number | string;
  /** How many games an entrant may lose to `timeout` before the run is ended. The default is 3. */
  maxTimeouts?: number | string;
}

/** The options that every kind of run has. */
export interface RunOptions extends WorkOptions {
  /** Built-ins' names, paths of files or folders, or `exec:` commands, with their options and perhaps `NAME=` before them. */
  strategies?: readonly string[];
  /** The command that runs `.py` files. The default is `python3`. */
  python?: string;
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

export type RunCommand = "simulate" | "tournament" | "match" | "tune" | "analyze" | "train";

/** Everything that decides a run's results. Plain data. */
export interface RunRequest<Settings> {
  command: RunCommand;
  game: GameSpec;
  seed: string;
  entrants: Entrant[];
  settings: Settings;
  /** The absolute path of the file that grows as games are played: a record, or an export. */
  record?: string;
  /** The command that repeats the run, but for its `limits`. */
  commandLine: string;
  /** The limits on time that were given. A game may be lost to them, so a resumed run keeps those that it is not given anew. */
  limits?: Pick<WorkOptions, "timeout" | "startup" | "maxTimeouts">;
}

/** A chunk that has been counted, by its index, and a digest of its tally. */
export type SpotCheck = { index: number; digest: string };

/** How far a run has come. Chunks are counted in order, so one number says which are done. */
export interface RunState {
  /** Names the run's queue, if it is given one. */
  id: string;
  nextChunk: number;
  /** For each cell. */
  tallies: (Tally | null)[];
  /** For each entrant, how many of its faults have been shown. */
  faultsShown: number[];
  /** For each entrant, the games that it has lost on time. */
  timeouts?: number[];
  /** For each entrant, the seconds that its turns have taken. */
  timing?: number[];
  /** Counted chunks by which to tell, on resuming, that the entrants still play as they did. */
  spotChecks?: SpotCheck[];
  /** The revision of each built-in when the counted chunks were played. One that is missing is 1. */
  revisions?: Record<string, number>;
  /** The same for the counting of luck. */
  luckRevision?: number;
  /** Cells that are finished although `nextChunk` has gone back before them. */
  kept?: number[];
  recordBytes: number;
  seconds: number;
  /** In training, where a chunk is a round: the learner as the last whole round left it. */
  learning?: { added: number; rows: { games: number; error: number }[]; memory: ArrayBufferView[] };
}

export function newRunState(entrants: number): RunState {
  const counts = { nextChunk: 0, tallies: [], faultsShown: range(entrants).fill(0), recordBytes: 0, seconds: 0 };
  return { id: crypto.randomUUID(), ...counts, revisions: { ...REVISIONS }, luckRevision: LUCK_REVISION };
}

/** An entrant as it would be typed, with some of its options changed. */
export function spell({ kind, target, bare, options }: Entrant, changed: StrategyOptions = {}): string {
  const suffix = spellOptions({ ...options, ...changed });
  return kind === "exec" ? `exec${suffix}:${target}` : `${bare ?? target}${suffix}`;
}
