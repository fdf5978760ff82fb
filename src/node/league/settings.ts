// A league's options, laid over those that its folder remembers.

import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { InputError, option, quote, within, words } from "../../base/errors.js";
import { unique } from "../../base/lists.js";
import { parseSeed } from "../../dice/random.js";
import { type Game, gameOf, houseRulesOf, ruleValue, specOf, usualSeats, withRules } from "../../games/game.js";
import { readSeats, readSets } from "../../runs/game-plan.js";
import type { LeagueOptions } from "../../runs/league/options.js";
import type { Entrant } from "../../runs/request.js";
import { commandLine, gameFlags } from "../../runs/run-info.js";
import { eitherOf, readSwitch } from "../../text/names.js";
import { parseCount } from "../../text/numbers.js";
import { checkRunners, parseEntrants } from "../entrants/parse.js";
import { readWork, type Work } from "../pool/work.js";
import { limitsIn } from "../run/open-run.js";
import { loadGame, readRules } from "../store/load-game.js";
import { canonical } from "../store/lock.js";
import type { LeagueSettings } from "./store.js";

/** What one call is to bring about. */
export interface League {
  settings: LeagueSettings;
  game: Game;
  entrants: Entrant[];
  seats: number;
  /** For each table. */
  sets: number;
  work: Work;
  /** The command that would make the same league in a new folder. */
  command: string;
}

/** How two cards from files differ, in a word or two each. */
function cardDifferences(ours: object, theirs: object): string[] {
  const partsOf = ({ holes, ...rest }: { holes?: { id: string }[] }): Map<string, string> =>
    new Map([
      ...Object.entries(rest).map(([name, value]) => [name, JSON.stringify(value)] as const),
      ...(holes ?? []).map((hole, at) => [`the hole ${hole.id}`, JSON.stringify([at, hole])] as const),
    ]);
  const [a, b] = [partsOf(ours), partsOf(theirs)];
  return unique([...a.keys(), ...b.keys()]).filter((part) => a.get(part) !== b.get(part));
}

function gameDifferences(kept: Game, asked: Game): string[] {
  const [ours, theirs] = [specOf(kept).source, specOf(asked).source];
  if (JSON.stringify(ours) === JSON.stringify(theirs))
    return houseRulesOf(kept)
      .filter((rule) => ruleValue(kept, rule) !== ruleValue(asked, rule))
      .map((rule) => `its rule ${rule.name} is ${ruleValue(kept, rule)}, not ${ruleValue(asked, rule)}`);
  if (typeof ours !== "string" && typeof theirs !== "string" && kept.id === asked.id)
    return [`its scorecard differs in ${cardDifferences(ours, theirs).slice(0, 5).join(", ")}`];
  const [a, b] = [kept, asked].map(
    (game) => `${game.id}${typeof specOf(game).source === "string" ? "" : " from a file"}`,
  );
  return [`its game is ${a}, not ${b}`];
}

/** The game and the seed, which are fixed when a league begins. */
async function readFixed(
  options: LeagueOptions,
  kept: LeagueSettings | undefined,
): Promise<{ game: Game; seed: string }> {
  const rules = eitherOf(options, "rules", "rule");
  const seed = parseSeed(options.seed ?? kept?.seed);
  if (!kept) return { game: await loadGame(options.game, rules), seed };
  const game = gameOf(kept.game);
  const named = await loadGame(options.game ?? game);
  // A game that is named by its id or its file has the league's rules, unless others are given.
  const isOurs =
    typeof options.game === "string" && JSON.stringify(specOf(named).source) === JSON.stringify(kept.game.source);
  const differences = gameDifferences(game, withRules(isOurs ? game : named, readRules(rules)));
  if (seed !== kept.seed) differences.push(`its seed is ${quote(kept.seed)}, not ${quote(seed)}`);
  if (differences.length === 0) return { game, seed };
  throw new InputError(
    words`The league in ${options.out} is another one: ${differences.join("; ")}. Leave that out to go on with it, or give ${option("out")} a new folder.`,
  );
}

export async function readLeague(
  options: LeagueOptions,
  folder: string,
  kept: LeagueSettings | undefined,
): Promise<League> {
  const { game, seed } = await readFixed(options, kept);
  const { onNote, strategies: typed = [] } = options;
  const { games = kept?.flags.games ?? 1000, players = kept?.flags.players } = options;
  const sandbox = options.sandbox === false ? undefined : (options.sandbox ?? kept?.flags.sandbox);
  const python = options.python ?? (sandbox === undefined ? kept?.flags.python : undefined);
  const home = canonical(resolve(folder));
  const again = typed.length === 0 ? kept : undefined;
  const { strategies, typedIn } = again ?? { strategies: typed, typedIn: relative(home, realpathSync(".")) };
  if (strategies.length === 0)
    throw new InputError(
      `There is no league in ${folder} to repeat. Say who plays, as in: ${commandLine(["league", "entries"], { out: folder })}`,
    );
  const typing = { folder: resolve(home, typedIn), python, sandbox, onNote, lenient: again !== undefined };
  checkRunners(typing);
  const read = (): Entrant[] => parseEntrants(strategies, typing);
  const entrants = again
    ? within(`Something on the last list has gone from ${typing.folder}. Put it back, or give a new list`, read)
    : read();
  const seats = readSeats(
    game,
    players ?? (entrants.length === 1 && game.seats.least === 1 ? 1 : usualSeats(game)),
    undefined,
  );
  if (entrants.length < seats)
    throw new InputError(
      `A table of ${seats} needs at least ${seats} strategies, not ${entrants.length}. Name all who play, and not only the newcomers.`,
    );
  const sets = readSets(games, seats, options);
  const { timeout, startup, maxTimeouts } = { ...kept?.flags, ...limitsIn(options) };
  const flags = {
    games: parseCount(option("games"), games, 1, sets * seats),
    players: players === undefined ? undefined : seats,
    adjustLuck: readSwitch("adjustLuck", options.adjustLuck) ?? kept?.flags.adjustLuck ?? false,
    python,
    sandbox,
    timeout,
    startup,
    maxTimeouts,
  };
  const card = kept?.card ?? (typeof options.game === "string" ? options.game : undefined);
  return {
    settings: {
      game: kept?.game ?? specOf(game),
      card,
      seed,
      strategies,
      typedIn,
      flags,
      ranking: kept?.ranking ?? [],
    },
    game,
    entrants,
    seats,
    sets,
    work: readWork({ ...options, ...flags }),
    command: commandLine(["league", ...strategies], { ...gameFlags(game, card), ...flags, seed, out: folder }),
  };
}
