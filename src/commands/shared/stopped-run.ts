// What an unfinished run keeps in its folder, and how it is taken up again.

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, option, words } from "../../base/errors.js";
import { unique } from "../../base/lists.js";
import type { Entrant } from "../../bots/entrant.js";
import { wordsIn } from "../../bots/fingerprint.js";
import { decodeChecksummed } from "../../equity/holes/weights.js";
import { digestOf } from "../../files/digest.js";
import { absolute, isFile, MAX_FILE_MEGABYTES, readInput } from "../../files/files.js";
import { type GameSpec, gameOf } from "../../games/game.js";
import { VERSION } from "../../generated/version.js";
import { entrantsIn } from "../../runner/job.js";
import { Journal, type JournalFormat } from "../../runner/journal.js";
import type { Runner } from "../../runner/runner.js";
import { type EntrantVersion, identifyVersion } from "../../runner/versions.js";
import { commandLine, flagOf } from "../../text/shell.js";
import type { Call } from "./command.js";
import type { RunSchema } from "./common-options.js";
import { gameDifferences } from "./same-game.js";
import { optionsWithRole, readOptions, type Schema } from "./schema.js";

/** The header of a run's journal: all that decides its results. */
export interface RunRequest {
  /** Tells this run from any other, in checksums and on a queue. */
  id: string;
  command: string;
  game: GameSpec;
  /** Where it was typed, which its paths start from. */
  folder: string;
  /** As its schema has read them, with the seed. `game` is there only as a scorecard file's path. */
  options: Record<string, unknown>;
  /** Its strategies, with each folder's entries as they were then. */
  strategies?: Entrant[];
}

export const RUN_JOURNAL: JournalFormat = {
  id: "dice-caddie-run",
  version: 2,
  field: "run",
  files: ["resume.json", "resume.journal", "resume.damaged"],
  durable: false,
};

/** The state of a learner, which is too large for a journal. */
export const CHECKPOINT = { file: "training.checkpoint", format: "dice-caddie-training" };

export function readCheckpoint<Training>(path: string): { training: Training; payload: ArrayBuffer } {
  const { header, payload } = decodeChecksummed(
    CHECKPOINT.format,
    readInput("checkpoint", path, MAX_FILE_MEGABYTES),
    path,
  );
  return { training: header.training as Training, payload };
}

/** Version 1 of the format. Its tallies are not read, since a run from another release is played again. */
type RunVersion1 = {
  request: Pick<RunRequest, "command" | "game"> & {
    seed: string;
    entrants: Entrant[];
    settings: { adjustLuck?: boolean; trial?: boolean };
    record?: string;
    limits?: object;
  };
  given: Record<string, unknown>;
};

function fromVersion1({ request, given }: RunVersion1, schema: Schema): RunRequest {
  const { command, game, seed, entrants, settings, limits } = request;
  const luck = "adjustLuck" in schema && !settings.trial && { adjustLuck: settings.adjustLuck ?? false };
  const read = readOptions(schema, { ...given, ...limits, ...luck, seed } as never);
  const options = optionsWithRole(schema, read, undefined, "limit", "output");
  return { id: randomUUID(), command, game, folder: entrants[0].folder, options };
}

/** Before version 2.0, a stopped training had its request in its checkpoint, and no journal. */
function fromCheckpoint(path: string): RunRequest {
  type Training = {
    game: GameSpec;
    seed: string;
    games: number;
    warm?: boolean;
    command: string;
    entrants?: Entrant[];
    limits?: object;
  };
  const {
    game,
    seed,
    games,
    warm,
    command,
    entrants: [against] = [],
    limits,
  } = readCheckpoint<Training>(path).training;
  const typed = wordsIn(command);
  const valueFor = (name: string): string | undefined => typed.find((_, at) => typed[at - 1] === flagOf(name));
  const options = {
    game: valueFor("game"),
    against: valueFor("against"),
    python: valueFor("python"),
    fromScratch: !warm,
  };
  return {
    id: randomUUID(),
    command: "train",
    game,
    folder: against?.folder ?? process.cwd(),
    options: { ...options, games, seed, ...limits },
  };
}

/** The request of the stopped run in a folder, and the journal to go on with. */
export function readStoppedRun(
  folder: string,
  { name, schema, options }: Call<Schema>,
): [RunRequest, Journal<RunRequest>] {
  const journal = new Journal<RunRequest>(RUN_JOURNAL, folder).read();
  const { header, release } = journal.saved ?? {};
  const checkpoint = join(folder, CHECKPOINT.file);
  if (!header && journal.found)
    throw new InputError(
      words`${join(folder, RUN_JOURNAL.files[0])} is damaged, so the run cannot be resumed. Start it again, with ${option("force")}.`,
    );
  if (isFile(folder)) throw new InputError(words`${option("resume")} takes the run's folder, not a file in it.`);
  if (!header && existsSync(join(folder, "league.json")))
    throw new InputError(`That is a league. Go on with: ${commandLine(["league"], { out: folder })}`);
  if (!header && !existsSync(checkpoint)) {
    const finished = existsSync(join(folder, "run.json"));
    const why = finished ? "that run is finished, and its reports are there" : `it has no ${RUN_JOURNAL.files[0]}`;
    throw new InputError(`There is nothing to resume in ${folder}: ${why}.`);
  }
  const old = header && "request" in header ? (header as unknown as RunVersion1) : undefined;
  const command = old?.request.command ?? header?.command ?? "train";
  if (command !== name)
    throw new InputError(`That is a ${command} run. Finish it with: ${commandLine([command], { resume: folder })}`);
  if (header && !old && release === VERSION) return [structuredClone(header), journal];
  if (name !== "train")
    options.onNote?.(`This run was begun by version ${release} of dice-caddie, so it is played again from its start.`);
  return [old ? fromVersion1(old, schema) : (header ?? fromCheckpoint(checkpoint)), new Journal(RUN_JOURNAL, folder)];
}

/** Refuses options that would make a resumed run another run. */
export async function checkSameRequest(request: RunRequest, { schema, given }: Call<RunSchema>): Promise<void> {
  const { game: _, rule: __, ...fixed } = optionsWithRole(schema, given, undefined, "output");
  const differs = (name: string): boolean => JSON.stringify(fixed[name]) !== JSON.stringify(request.options[name]);
  const moved = given.out !== undefined && absolute(given.out) !== absolute(given.resume as string);
  const [otherGame] = await gameDifferences(gameOf(request.game), given);
  const changed = Object.keys(fixed).find(differs) ?? (otherGame ? "game" : moved && "out");
  if (changed)
    throw new InputError(
      words`A resumed run keeps its ${changed === "strategies" ? changed : option(changed)}. Give only ${option("resume")} and, if you like, options such as ${option("workers")} that change no result.`,
    );
}

const PUT_IT_BACK = "Put it back as it was, or start a new run.";

/** Refuses to go on if one of the run's files has changed. It comes before anything is loaded. */
export function checkSameFiles({ journal, entrants }: Runner): void {
  for (const [at, { fingerprint }] of entrants.entries()) {
    const path = fingerprint.changedAmong(journal.find<EntrantVersion>("version", String(at)).at(-1)?.files ?? []);
    if (path)
      throw new InputError(`${path} has ${isFile(path) ? "changed" : "gone"} since the run began. ${PUT_IT_BACK}`);
  }
}

/** Gives an entrant the version that it had when the run stopped, if its trial bears that out, or else a new one. */
export async function restoreVersion(runner: Runner, at: number): Promise<void> {
  const { journal, entrants, lineup, pool } = runner;
  const [tracked, key] = [entrants[at], String(at)];
  const trial = lineup.entrants[at].kind === "built-in" ? undefined : [];
  const stored = journal.find<EntrantVersion>("version", key).at(-1);
  tracked.version = { type: "version", key, id: randomUUID(), files: [], moves: "", trial };
  if (!stored) return;
  const { version, varies } = await identifyVersion([stored], async () => {
    const played = (await Promise.all((stored.trial ?? []).map(runner.playHere))).flat();
    const moves = played.reduce((digest, { tally }) => digestOf(digest, tally), "");
    return { moves, late: played.some(({ timeouts }) => timeouts?.length) };
  });
  const suspects = unique(stored.trial?.flatMap(entrantsIn) ?? []).filter(
    (one) => lineup.entrants[one].kind !== "built-in",
  );
  const who = suspects.map((one) => lineup.names[one]).join(" or ");
  if (!version)
    throw new InputError(`${who} has changed since the run began: it plays the same dice differently. ${PUT_IT_BACK}`);
  const unverifiable = varies && !pool.fileUseOf(at).refresh().complete;
  const consequence = unverifiable
    ? `The files that ${lineup.names[at]} reads are not known, so its games are played again.`
    : "Its files are unchanged, so the run goes on.";
  if (varies) pool.noteOnce(`${who} does not play the same way twice. ${consequence}`);
  if (!unverifiable) tracked.adopt(version);
}
