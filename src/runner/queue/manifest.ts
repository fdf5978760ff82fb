import { basename } from "node:path";
import { z } from "zod";
import { InputError, quote } from "../../base/errors.js";
import { type Entrant, fileOf, formatEntrant, tipsSuffixOf } from "../../bots/entrant.js";
import { Fingerprint } from "../../bots/fingerprint.js";
import { MAX_ENTRANTS, parseEntrant, parseEntrants } from "../../bots/parse.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import { type Game, gameOf } from "../../games/game.js";
import { MAX_PLAYERS } from "../../games/objective.js";
import { cardData } from "../../games/scorecard/card-export.js";
import { readCard } from "../../games/scorecard/card-file.js";
import { VERSION } from "../../generated/version.js";
import type { WorkOptions } from "../pool/work.js";
import type { Lineup } from "../thread/thread.js";
import { checkFiles, differingFile, filesOf } from "./shared-files.js";

const files = z.array(z.object({ name: z.string(), sha256: z.string() }));
const plain = z.union([z.string(), z.number(), z.boolean()]);
const wanted = z.object({
  kind: z.enum(["built-in", "file", "exec"]),
  /** The built-in's name, the file's name, or the command. It is only ever compared, never run. */
  name: z.string(),
  /** The names of its tips files, each after a plus sign. */
  tips: z.string(),
  label: z.string(),
  options: z.record(z.string(), plain),
  files,
});
const manifest = z.object({
  version: z.string(),
  game: z.unknown(),
  rules: z.record(z.string(), plain),
  seed: z.string(),
  singleHole: z.boolean().optional(),
  judged: z.boolean().optional(),
  contest: z.boolean().optional(),
  timeout: z.number(),
  startup: z.number(),
  maxTimeouts: z.number(),
  entrants: z.array(wanted).max(MAX_ENTRANTS + MAX_PLAYERS),
});

/** What a worker needs to know of a run. It is data alone. */
export type Manifest = z.output<typeof manifest>;
type ManifestEntrant = z.output<typeof wanted>;

function knownAs(entrant: Entrant): string {
  const file = fileOf(entrant);
  return file ? basename(file) : entrant.target;
}

/** An entrant with no fingerprint has nothing to play, so a built-in stands in for it, and workers need not have it. */
export function writeManifest(
  lineup: Lineup,
  fingerprints: readonly (Fingerprint | undefined)[],
  seed: string,
  work: WorkOptions,
): string {
  const { timeout, startup, maxTimeouts } = work;
  const { game, singleHole, judged, contest, names } = lineup;
  const entrants = fingerprints.map((fingerprint, at) => {
    const entrant = fingerprint?.entrant ?? parseEntrant("greedy");
    const { kind, options } = entrant;
    return {
      kind,
      name: knownAs(entrant),
      tips: tipsSuffixOf(entrant),
      label: names[at],
      options,
      files: fingerprint ? filesOf(fingerprint) : [],
    };
  });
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

/**
 * The worker's own strategy that a manifest asks for. The run may set options that are numbers or true or false, as
 * a sweep does. A text option could name a file, so it must be on the worker's command line too.
 */
export function findLocalEntrant(theirs: ManifestEntrant, offered: readonly Entrant[]): Entrant {
  const { kind, name, tips, options } = theirs;
  const builtIn = parseEntrants(BUILT_IN_NAMES);
  const texts = Object.entries(options).filter(([, value]) => typeof value === "string");
  const named = [...offered, ...builtIn]
    .filter((own) => tipsSuffixOf(own) === tips)
    .filter(
      (own) => own.kind === kind && knownAs(own) === name && texts.every(([key, value]) => own.options[key] === value),
    );
  const text = formatEntrant({
    kind: theirs.files.some((file) => file.name === name) ? "file" : kind,
    target: name,
    options: Object.fromEntries(texts),
    folder: "",
    text: name,
  });
  if (named.length === 0) throw new InputError(`${quote(text + tips)} is not named on its command line. Add it there.`);
  const own = named.find((entrant) => !differingFile(theirs.files, new Fingerprint(entrant))) ?? named[0];
  checkFiles(theirs.files, new Fingerprint(own));
  return { ...own, options };
}
