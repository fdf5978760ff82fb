import { join } from "node:path";
import type { Tally } from "../arena/tally.js";
import type { GameSpec } from "../games/game.js";
import { VERSION } from "../generated/version.js";
import { InputError, quote } from "../input/errors.js";
import { type Entrant, type Source, sha256 } from "./entrants.js";
import { readIfThere, writeWhole } from "./files.js";
import { nothingToResume } from "./report-folder.js";

export const SAVED_RUN = "resume.json";
const FORMAT = "dice-caddie-run";
const FORMAT_VERSION = 1;
/**
 * The earlier releases whose chunks, dice and built-ins are the same as this one's, so that their runs can be
 * finished here. The signature test fails when that stops being true.
 */
const PLAYS_ALIKE: readonly string[] = ["1.0.0"];

/** Everything that decides a run's results. Plain data. */
export interface Request<Settings> {
  command: "simulate" | "tournament" | "match";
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
}

export interface SavedRun<Settings> {
  request: Request<Settings>;
  /** The options as they were given, to compare with any that come with `--resume`. */
  given: Record<string, unknown>;
  sources: Source[];
  state: RunState;
}

export function saveRun(folder: string, run: SavedRun<unknown>): void {
  const file = {
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    version: VERSION,
    sha256: sha256(JSON.stringify(run)),
    run,
  };
  writeWhole(join(folder, SAVED_RUN), `${JSON.stringify(file)}\n`, false);
}

export function checkSources(sources: readonly Source[]): void {
  for (const source of sources) {
    const now = readIfThere(source.path);
    if (now && sha256(now) === source.sha256) continue;
    throw new InputError(
      `${source.path} has ${now ? "changed" : "gone"} since the run began. Put it back as it was, or start a new run.`,
    );
  }
}

export function loadRun<Settings>(folder: string): SavedRun<Settings> {
  const path = join(folder, SAVED_RUN);
  const text = readIfThere(path);
  if (!text) throw nothingToResume(folder, SAVED_RUN);
  const damaged = new InputError(`${path} is damaged, so the run cannot be resumed. Start it again.`);
  let file: Record<string, unknown>;
  try {
    file = JSON.parse(text.toString());
  } catch {
    throw damaged;
  }
  if (file?.format !== FORMAT) throw damaged;
  if (file.formatVersion !== FORMAT_VERSION || ![VERSION, ...PLAYS_ALIKE].includes(file.version as string)) {
    throw new InputError(
      `${folder} was started by version ${quote(file.version)} of dice-caddie, and this is ${VERSION}. Finish it with that version, or start a new run.`,
    );
  }
  if (file.sha256 !== sha256(JSON.stringify(file.run) ?? "")) throw damaged;
  return file.run as SavedRun<Settings>;
}
