import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, quote } from "../../base/errors.js";
import { seal, unseal } from "../../equity/holes/weights.js";
import type { GameSpec } from "../../games/game.js";
import { VERSION } from "../../generated/version.js";
import {
  type Entrant,
  newRunState,
  type RunCommand,
  type RunRequest,
  type RunState,
  type SpotCheck,
} from "../../runs/request.js";
import type { TrainingRow, TrainSettings } from "../../runs/train.js";
import { decodeText } from "../../text/json.js";
import { type Source, sha256 } from "./digest.js";
import { MOST_FILE_MEGABYTES, readIfThere, readInput } from "./files.js";

const FORMAT = "dice-caddie-run";
const FORMAT_VERSION = 1;

export interface SavedRun<Settings> {
  request: RunRequest<Settings>;
  /** The options as they were given, to compare with any that come with `--resume`. */
  given: Record<string, unknown>;
  sources: Source[];
  state: RunState;
  /** The release that last saved it. It is not part of the checksum. */
  savedBy?: string;
}

/** How a kind of run is kept on disk until it is finished. */
export interface RunFormat {
  file: string;
  saveEveryMs: number;
  encode(run: SavedRun<never>): string | Uint8Array;
  decode(bytes: Uint8Array, path: string): SavedRun<unknown>;
}

const tallyFormat: RunFormat = {
  file: "resume.json",
  saveEveryMs: 250,
  encode({ savedBy: _, state: { spotChecks, ...state }, ...rest }) {
    // Version 1 calls the spot checks witnesses.
    const run = { ...rest, state: { ...state, witnesses: spotChecks } };
    const head = { format: FORMAT, formatVersion: FORMAT_VERSION, version: VERSION };
    return `${JSON.stringify({ ...head, sha256: sha256(JSON.stringify(run)), run })}\n`;
  },
  decode(bytes, path) {
    const damaged = new InputError(`${path} is damaged, so the run cannot be resumed. Start it again.`);
    let file: Record<string, unknown>;
    try {
      file = JSON.parse(decodeText(bytes));
    } catch {
      throw damaged;
    }
    if (file?.format !== FORMAT) throw damaged;
    if (file.formatVersion !== FORMAT_VERSION) {
      throw new InputError(
        `${dirname(path)} was started by version ${quote(file.version)} of dice-caddie, whose format this one, ${VERSION}, does not know. Upgrade dice-caddie.`,
      );
    }
    if (file.sha256 !== sha256(JSON.stringify(file.run) ?? "")) throw damaged;
    const run = file.run as SavedRun<unknown> & { state: { witnesses?: SpotCheck[] } };
    return { ...run, state: { ...run.state, spotChecks: run.state.witnesses }, savedBy: String(file.version) };
  },
};

const CHECKPOINT_FORMAT = "dice-caddie-training";

/** A checkpoint's header. Its payload is the learner's memory. */
type Checkpoint = TrainSettings & {
  game: GameSpec;
  seed: string;
  command: string;
  round: number;
  added: number;
  rows: TrainingRow[];
  seconds: number;
  /** The opponent, if there is one, and its files. */
  entrants?: Entrant[];
  sources?: Source[];
  limits?: RunRequest<unknown>["limits"];
};

const checkpointFormat: RunFormat = {
  file: "training.checkpoint",
  saveEveryMs: 20_000,
  encode({ request, state, sources }: SavedRun<TrainSettings>) {
    const { game, seed, entrants, settings, limits, commandLine: command } = request;
    const { added = 0, rows = [], memory = [] } = state.learning ?? {};
    const { nextChunk: round, seconds } = state;
    const training: Checkpoint = {
      game,
      seed,
      ...settings,
      command,
      round,
      added,
      rows,
      seconds,
      entrants,
      sources,
      limits,
    };
    return seal(CHECKPOINT_FORMAT, { training }, memory);
  },
  decode(bytes, path) {
    const { header, payload } = unseal(CHECKPOINT_FORMAT, bytes, path);
    const { game, seed, command, entrants = [], sources = [], limits, ...rest } = header.training as Checkpoint;
    const { round, added, rows, seconds, ...settings } = rest;
    const learning = { added, rows, memory: [new Uint8Array(payload)] };
    const request = { command: "train" as const, game, seed, entrants, settings, limits, commandLine: command };
    return { request, given: {}, sources, state: { ...newRunState(0), nextChunk: round, seconds, learning } };
  },
};

export const RUN_FORMATS: readonly RunFormat[] = [tallyFormat, checkpointFormat];

export function formatFor(command: RunCommand): RunFormat {
  return command === "train" ? checkpointFormat : tallyFormat;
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

/** The unfinished run in a folder. It may be of another command than the one that is looked for first. */
export function loadRun<Settings>(folder: string, command: RunCommand): SavedRun<Settings> {
  for (const { file, decode } of [formatFor(command), ...RUN_FORMATS]) {
    const path = join(folder, file);
    if (existsSync(path)) return decode(readInput("saved run", path, MOST_FILE_MEGABYTES), path) as SavedRun<Settings>;
  }
  const why = existsSync(join(folder, "run.json"))
    ? "that run is finished, and its reports are there"
    : `it has no ${formatFor(command).file}`;
  throw new InputError(`There is nothing to resume in ${folder}: ${why}.`);
}
