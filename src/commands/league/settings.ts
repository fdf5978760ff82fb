// A league's options, laid over those that its folder remembers.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { InputError, option, quote, withContext, words } from "../../base/errors.js";
import type { Entrant } from "../../bots/entrant.js";
import { parseEntrants } from "../../bots/parse.js";
import { isFolder } from "../../files/files.js";
import { gameIn } from "../../files/load-game.js";
import { canonical } from "../../files/lock.js";
import { type Game, type GameSpec, gameOf, seatsFor, specOf } from "../../games/game.js";
import type { Journal, JournalFormat } from "../../runner/journal.js";
import { type WorkOptions, workOptionsOf } from "../../runner/pool/work.js";
import { parseSeed } from "../../text/seed.js";
import { commandLine } from "../../text/shell.js";
import { ANCHOR_OPTION } from "../shared/anchor.js";
import { type Call, gameFlags } from "../shared/command.js";
import {
  FOLDER_OPTIONS,
  gameCount,
  luckSwitch,
  PLAY_OPTIONS,
  REDIS_OPTION,
  SEED_OPTION,
  STRATEGY_LIST,
  STRATEGY_OPTIONS,
  TABLE_OPTIONS,
} from "../shared/common-options.js";
import { setsFor } from "../shared/games.js";
import { gameDifferences } from "../shared/same-game.js";
import { type OptionsOf, optionsWithRole, readText, withDefaults } from "../shared/schema.js";

/** An option that a league remembers has a `no` form, to turn it off again. */
const readTextOrOff = (given: string | false, name: string): string | false => given !== false && readText(given, name);

export const LEAGUE_OPTIONS = {
  ...STRATEGY_LIST,
  games: gameCount("for each pairing or table; it can be raised later", 1000),
  adjustLuck: luckSwitch("off"),
  anchor: {
    ...ANCHOR_OPTION.anchor,
    negation: "let the field average 0 again",
    read: readTextOrOff,
  },
  ...TABLE_OPTIONS,
  ...REDIS_OPTION,
  ...PLAY_OPTIONS,
  sandbox: {
    ...STRATEGY_OPTIONS.sandbox,
    negation: "confine a folder's entries in the usual way again",
    read: readTextOrOff,
  },
  trust: { ...STRATEGY_OPTIONS.trust, negation: "confine them again" },
  seed: { ...SEED_OPTION.seed, help: "fixes every die (default: the folder's, or a fresh one)" },
  out: { ...FOLDER_OPTIONS.out, help: "the league's folder; with no strategy, its last list and flags are repeated" },
  force: { ...FOLDER_OPTIONS.force, help: "begin a league in a folder that has other files, or overwrite one of them" },
};

export const LEAGUE_JOURNAL: JournalFormat = {
  id: "dice-caddie-league",
  version: 2,
  field: "league",
  files: ["league.json", "league-games.jsonl", "league-games.damaged"],
  durable: true,
};

/** The header of a league's journal. */
export interface LeagueSettings {
  game: GameSpec;
  /** The scorecard file as it was typed, if the game is from one. */
  card?: string;
  seed: string;
  /** The last list, and the folder in which it was typed, as a path from the league's own. */
  strategies: string[];
  typedIn: string;
  /** The other options of the last call. Each stays until it is given anew. */
  flags: Record<string, unknown>;
  /** How the last call that finished left the entrants that play, and the size of their tables. */
  ranking: { strategy: string; id: string; rank: number; seats: number }[];
}

/** The league that one command asks for. */
export interface League {
  settings: LeagueSettings;
  options: OptionsOf<typeof LEAGUE_OPTIONS>;
  game: Game;
  entrants: Entrant[];
  seats: number;
  /** How many sets each table plays. */
  sets: number;
  work: WorkOptions;
}

/** The game and the seed, which are fixed when a league begins. */
async function readFixed(given: Partial<League["options"]>, last: LeagueSettings | undefined): Promise<[Game, string]> {
  const seed = parseSeed(given.seed ?? last?.seed);
  if (!last) return [await gameIn(given), seed];
  const differences = await gameDifferences(gameOf(last.game), given);
  if (seed !== last.seed) differences.push(`its seed is ${quote(last.seed)}, not ${quote(seed)}`);
  if (differences.length === 0) return [gameOf(last.game), seed];
  throw new InputError(
    words`The league in ${given.out ?? ""} is another one: ${differences.join("; ")}. Leave that out to go on with it, or give ${option("out")} a new folder.`,
  );
}

export async function readLeague(
  { given }: Call<typeof LEAGUE_OPTIONS>,
  folder: string,
  journal: Journal<LeagueSettings>,
): Promise<League> {
  const last = journal.saved?.header;
  const other =
    !last &&
    !existsSync(join(folder, LEAGUE_JOURNAL.files[1])) &&
    isFolder(folder) &&
    readdirSync(folder).find((name) => !name.startsWith("."));
  if (other && !given.force)
    throw new InputError(
      words`${folder} is not a league, and has other files in it, such as ${other}. Choose a new or empty folder, or add ${option("force")} to use it anyway.`,
    );
  const [game, seed] = await readFixed(given, last);
  const merged = withDefaults(LEAGUE_OPTIONS, { ...last?.flags, ...given });
  // Whichever of the two is given takes the place of the other, if that is only remembered.
  const sandbox = (given.trust ? given.sandbox : merged.sandbox) || undefined;
  const trust = (given.sandbox ? given.trust : merged.trust) || undefined;
  const python = sandbox === undefined ? merged.python : given.python;
  const home = canonical(resolve(folder));
  const list = given.strategies ? { strategies: given.strategies, typedIn: relative(home, realpathSync(".")) } : last;
  if (!list)
    throw new InputError(
      `There is no league in ${folder} to repeat. Say who plays, as in: ${commandLine(["league", "entries"], { out: folder })}`,
    );
  const { strategies, typedIn } = list;
  const context = {
    folder: resolve(home, typedIn),
    python,
    sandbox,
    trust,
    onNote: given.onNote,
    lenient: list === last,
  };
  const read = (): Entrant[] => parseEntrants(strategies, context);
  parseEntrants([], context);
  const entrants =
    list === last
      ? withContext(`Something on the last list has gone from ${context.folder}. Put it back, or give a new list`, read)
      : read();
  if (trust && !given.trust && entrants.some(({ access }) => access))
    given.onNote?.(
      "This league's entries run with your rights, as it was told before. Add --no-trust to confine them.",
    );
  const seats = seatsFor(game, merged, entrants.length);
  if (entrants.length < seats)
    throw new InputError(
      `A table of ${seats} needs at least ${seats} strategies, not ${entrants.length}. Name all who play, and not only the newcomers.`,
    );
  const card = last?.card ?? (typeof given.game === "string" ? given.game : undefined);
  const options = { ...merged, python, sandbox, trust, strategies, seed, ...gameFlags(game, card) };
  const flags = optionsWithRole(
    LEAGUE_OPTIONS,
    { ...options, strategies: undefined, seed: undefined, game: undefined, rule: undefined },
    undefined,
    "limit",
  );
  const settings = {
    game: last?.game ?? specOf(game),
    card,
    seed,
    strategies,
    typedIn,
    flags,
    ranking: last?.ranking ?? [],
  };
  return { settings, options, game, entrants, seats, sets: setsFor(options, seats), work: workOptionsOf(options) };
}
