import type { EntrantTally } from "../arena/game-tally.js";
import type { ExactTurns, TurnCell } from "../arena/turns.js";
import type { Listed, Listing } from "../coach/habits/listing.js";
import type { Game } from "../games/game.js";
import type { AnyReports, RunInfo } from "../report/rows.js";
import type { Samples, SelfPlayTask } from "../training/self-play.js";
import type { Executor, Plan } from "./plan.js";
import type { Entrant, Lineup, RunCommand, RunOptions, RunRequest, RunState } from "./request.js";
import type { FlagValues } from "./run-info.js";
import type { Playing } from "./schedule.js";

/** What a kind of run makes of its options. `strategies` are all the entrants; `args` and `flags` repeat the command. */
export interface Reading<Settings> {
  settings: Settings;
  strategies: readonly string[];
  args: readonly string[];
  flags: FlagValues;
}

/** What a finished run has to show. */
export interface Findings<Reports> {
  reports: Reports;
  /** The result, or what was measured, in a sentence or two. */
  summary: string;
  /** The fields that this kind of run adds to `run`. */
  rates?: Partial<RunInfo>;
  /** Flags for the command that repeats it, which make a choice that the run made for itself. */
  flags?: FlagValues;
  page?: PageMaker;
  weights?: Uint8Array;
  /** More files for its folder, by name. */
  files?: Record<string, string>;
  /** Finishes some whole lines of its record, where those rest on how the run came out. */
  finishLines?(lines: string): string;
}

/** What a run may ask of this machine's threads, whoever plays its chunks. */
export interface LocalWork extends Executor {
  lineup: Lineup;
  exactTurns(cell: TurnCell): Promise<ExactTurns>;
  /** Puts one question to an entrant, to see that it can be asked. */
  probe(entrant: number): Promise<unknown>;
  /** Training games: against the lineup's entrant if it has one, and otherwise self-play. */
  playToLearn(task: SelfPlayTask): Promise<Samples>;
  /** A ledger's habits in words, each with a case that is judged at full depth. */
  listHabits(listing: Listing): Promise<Listed>;
  checkWeights(check: WeightsCheck): Promise<EntrantTally>;
}

/** Some pairs of games on dice that training never saw. Without `weights`, the shipped ones play. */
export interface WeightsCheck {
  weights?: Uint8Array;
  seed: string;
  firstSet: number;
  sets: number;
}

/** A run under way. It moves its state on, and that state may be saved at any moment. */
export interface Job<Reports> {
  /** Its chunks, if it is made of them. */
  plan?: Plan;
  /** For a job that does more than play its plan. */
  play?(playing: Playing): Promise<void>;
  finish(): Findings<Reports>;
}

/** What sets one kind of run apart. Data flows one way: options → request → plan → tallies → rows. */
export interface RunKind<Options extends RunOptions, Settings, Reports extends AnyReports> {
  command: RunCommand;
  /** The options that it takes beyond those that every kind does. */
  optionNames: readonly string[];
  singleHole?: boolean;
  /** Whether it needs a judge even when it takes no luck out. */
  judged?: boolean;
  /** The option that names its record, if that is not `record`. */
  recordOption?: "export";
  /** Checks the options. This is the only place that sees them raw. */
  read(game: Game, options: Options, parse: (strategy: string) => Entrant): Reading<Settings>;
  reportNames(game: Game, settings: Settings): string[];
  /** What it writes beside the CSVs, if that is not the page. */
  fileName?: string;
  /** The names that its further files may have. */
  moreFiles?(settings: Settings): string[];
  /** The headers of reports that may be empty. */
  columns?: Record<string, string[]>;
  start(request: RunRequest<Settings>, state: RunState, local: LocalWork): Promise<Job<Reports>>;
}

export const PAGE = "report.html";

/** Makes that page. It is handed the code that draws, which is slow to load and often not needed. */
export type PageMaker = (pages: typeof import("../report/html.js"), run: RunInfo) => string;
