import type { Entrant } from "../../bots/entrant.js";
import type { Game } from "../../games/game.js";
import type { WantedLineup } from "../../runner/pool/lineup-loader.js";
import type { Runner } from "../../runner/runner.js";
import type { Findings } from "./report-folder.js";
import type { OptionsOf, Schema } from "./schema.js";

/** What a command plans its run from. A resumed run gets the same again. */
export interface RunContext<S extends Schema> {
  game: Game;
  options: OptionsOf<S> & { seed: string };
  /** The entrants that the option `strategies` names. */
  strategies: Entrant[];
  /** Reads any other strategy that the options name. */
  parse(strategy: string): Entrant;
  /** The folder that paths in the options start from. */
  folder: string;
}

export interface RunPlan<Found> {
  lineup: Omit<WantedLineup, "game">;
  /** The reports and other files that it will write. */
  names: readonly string[];
  /** The option that names a file to hold the lines that its chunks return. */
  recordOption?: "record" | "export";
  /** Options that it has chosen for itself, which the command to repeat it states. */
  chosen?: object;
  /** Plays the run. The entrants are loaded and named by then. */
  play(runner: Runner, command: string): Promise<Found>;
}

export interface RunFindings<Reports> extends Findings<Reports> {
  summary: string;
  /** Options that it has chosen as it played. */
  chosen?: object;
}
