import { basename } from "node:path";
import { z } from "zod";
import { InputError, quote } from "../../base/errors.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import { type Game, gameOf } from "../../games/game.js";
import { cardData } from "../../games/scorecard/card-export.js";
import { readCard } from "../../games/scorecard/card-file.js";
import { VERSION } from "../../generated/version.js";
import { type Entrant, spell } from "../../runs/request.js";
import { fileOf, MAX_ENTRANTS, parseEntrants } from "../entrants/parse.js";
import { sourcesOf } from "../entrants/sources.js";
import type { LoadedLineup } from "../pool/load-lineup.js";
import type { Work } from "../pool/work.js";
import type { Source } from "../store/digest.js";

/** Files are known across machines by their names and digests, not by their paths. */
const files = z.array(z.object({ name: z.string(), sha256: z.string() }));
const plain = z.union([z.string(), z.number(), z.boolean()]);
const wanted = z.object({
  kind: z.enum(["built-in", "file", "exec"]),
  /** The built-in's name, the file's name, or the command. It is only ever compared, never run. */
  name: z.string(),
  label: z.string(),
  options: z.record(z.string(), plain),
  files,
});
const manifest = z.object({
  version: z.string(),
  game: z.unknown(),
  rules: z.record(z.string(), plain),
  seed: z.string(),
  singleHole: z.boolean(),
  judged: z.boolean(),
  contest: z.boolean().optional(),
  timeout: z.number(),
  startup: z.number(),
  maxTimeouts: z.number(),
  entrants: z.array(wanted).max(MAX_ENTRANTS),
});

/** What a worker needs to know of a run. It is data alone. */
export type Manifest = z.output<typeof manifest>;
type Wanted = z.output<typeof wanted>;

function knownAs(entrant: Entrant): string {
  const file = fileOf(entrant);
  return file ? basename(file) : entrant.target;
}

function filesOf(sources: readonly Source[]): Wanted["files"] {
  return sources.map(({ path, sha256 }) => ({ name: basename(path), sha256 }));
}

export function writeManifest({ lineup, sources }: LoadedLineup, seed: string, work: Work): string {
  const { timeout, startup, maxTimeouts } = work;
  const { game, singleHole, judged, contest, names } = lineup;
  const entrants = lineup.entrants.map((entrant, i) => ({
    kind: entrant.kind,
    name: knownAs(entrant),
    label: names[i],
    options: entrant.options,
    files: filesOf(sources[i]),
  }));
  const source = typeof game.source === "string" ? game.source : cardData(game.source);
  const run = { version: VERSION, game: source, rules: game.rules, seed, singleHole, judged, contest };
  return JSON.stringify({ ...run, timeout, startup, maxTimeouts, entrants } satisfies Manifest);
}

export function readManifest(text: string): Manifest & { game: Game } {
  const data = JSON.parse(text);
  if (data?.version !== VERSION) {
    throw new InputError(
      `the run is of version ${quote(data?.version)} of dice-caddie, and this worker is of version ${VERSION}. Install the same on both.`,
    );
  }
  const read = manifest.parse(data);
  return {
    ...read,
    game: gameOf({ source: typeof read.game === "string" ? read.game : readCard(read.game, true), rules: read.rules }),
  };
}

/** Refuses files of the worker's that are not the run's. The run lists its code first, then what that code read. */
export function checkFiles(theirs: Wanted, own: readonly Source[], all: boolean): void {
  const mine = filesOf(own);
  const changed = (all && theirs.files.length > mine.length ? theirs.files : mine).find(
    (_, i) => mine[i]?.sha256 !== theirs.files[i]?.sha256,
  );
  if (changed)
    throw new InputError(
      `its copy of ${changed.name} is not the same as the run's: the file has changed. Copy the run's to it.`,
    );
}

/**
 * The worker's own strategy that a manifest asks for. The run may set options that are numbers or true or false, as
 * a sweep does. A text option could name a file, so it must be on the worker's command line too.
 */
export function findOwn(theirs: Wanted, offered: readonly Entrant[]): Entrant {
  const { kind, name, options } = theirs;
  const builtIn = parseEntrants(BUILT_IN_NAMES);
  const texts = Object.entries(options).filter(([, value]) => typeof value === "string");
  const named = [...offered, ...builtIn].filter(
    (own) => own.kind === kind && knownAs(own) === name && texts.every(([key, value]) => own.options[key] === value),
  );
  const text = spell({
    kind: theirs.files[0]?.name === name ? "file" : kind,
    target: name,
    options: Object.fromEntries(texts),
    folder: "",
    text: name,
  });
  if (named.length === 0) throw new InputError(`${quote(text)} is not named on its command line. Add it there.`);
  const isSame = (entrant: Entrant): boolean =>
    sourcesOf(entrant).every(({ sha256 }, at) => sha256 === theirs.files[at]?.sha256);
  const own = named.find(isSame) ?? named[0];
  checkFiles(theirs, sourcesOf(own), false);
  return { ...own, options };
}
