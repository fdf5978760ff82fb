import { InputError, option, words } from "../../base/errors.js";
import { lazily, range } from "../../base/lists.js";
import { MAX_ROUNDS, Session } from "../../coach/session.js";
import { Judge } from "../../equity/judge.js";
import { checkSeats, type Game, objectiveOf, usualSeats } from "../../games/game.js";
import { MAX_PLAYERS } from "../../games/objective.js";
import type { Choice } from "../../games/turn.js";
import { commandLine } from "../../runs/run-info.js";
import { parseCount } from "../../text/numbers.js";
import { parseEntrant } from "../entrants/parse.js";
import { pathsIn } from "../entrants/sources.js";
import { mainPreparation, withLineup } from "../pool/preparation.js";
import { gameIn, type ReportOptions } from "../run/report-once.js";
import { withLocks } from "../store/lock.js";
import { claimGameFile, loadSavedGame, saveSession } from "./saved-game.js";

export interface PlayOptions extends ReportOptions {
  against?: string[];
  players?: string;
  name?: string;
  second?: boolean;
  rounds?: string;
  tutor?: boolean;
  manualDice?: boolean;
  weights?: string;
  record?: string;
  resume?: string;
}

/** A game that is ready for a front end to play out. */
export interface HostedGame {
  session: Session;
  /** The commands that go on with it, and that review it. */
  commands: { resume: string; review: string };
  judge(): Promise<Judge>;
  /** The choice of the bot that is to move. */
  askBot(): Promise<Choice>;
  save(): void;
}

/** Seats that `against` leaves empty go to `champion`, with the weights that hints use. */
function newOpponents(game: Game, { against = [], players, weights }: PlayOptions): string[] {
  const seats =
    players === undefined
      ? Math.max(usualSeats(game), against.length + 1)
      : parseCount(option("players"), players, 1, MAX_PLAYERS);
  checkSeats(game, seats);
  if (against.length >= seats)
    throw new InputError(
      words`You and ${against.length} opponents do not fit ${seats} seats. Leave out ${option("players")}.`,
    );
  return range(seats - 1).map(
    (seat) => against[seat] ?? (weights === undefined ? "champion" : `champion@weights=${weights}`),
  );
}

/** The name in `human`, `human:Ann` or `human@name=Ann`, which may be empty; nothing for a bot. */
function personIn(opponent: string): string | undefined {
  const match = /^\s*human\s*(?:(?::|@\s*name\s*=)(.*))?$/is.exec(opponent);
  return match ? (match[1] ?? "").trim() : undefined;
}

const isBot = (opponent: string): boolean => personIn(opponent) === undefined;

/** A built-in with no options. Anything else names a file or a command. */
function isPlain(strategy: string): boolean {
  return /^[\w -]+$/.test(strategy);
}

/** A saved game may have come from someone else, so it never runs code that the command line does not name. */
function savedOpponents(session: Session, options: PlayOptions): string[] {
  const fixed = (["game", "rule", "seed", "players", "name", "second", "rounds", "record", "out"] as const).find(
    (flag) => options[flag] !== undefined,
  );
  if (fixed) throw new InputError(words`A saved game keeps its ${option(fixed)}. Leave it out.`);
  const saved = session.setup.participants.flatMap(({ strategy }) => strategy ?? []);
  const again = commandLine(["play"], { resume: options.resume, against: saved });
  if (!options.against?.every(isBot) && options.against)
    throw new InputError(words`A saved game keeps its people. With ${option("against")}, name only its bots.`);
  if (options.against && saved.length === 0)
    throw new InputError(words`This game has no bots. Leave out ${option("against")}.`);
  const moved = options.against?.find((given, seat) => given !== saved[seat] && saved.includes(given));
  if (moved && options.against?.length === saved.length)
    throw new InputError(`${moved} has another seat in this game. Name its bots in order: ${again}`);
  if (options.against ? options.against.length === saved.length : saved.every(isPlain)) return options.against ?? saved;
  throw new InputError(`Name this game's opponents again: ${again}`);
}

function seatedSession(
  game: Game,
  opponents: readonly string[],
  botNames: readonly string[],
  options: PlayOptions,
): Session {
  const { name, second, seed, manualDice } = options;
  if (!objectiveOf(game).forChips && options.rounds !== undefined)
    throw new InputError(words`${option("rounds")} is for poker dice. Add ${option("game", "poker-dice")}.`);
  if (second && opponents.length === 0)
    throw new InputError(words`A card played alone has no opponent to start. Leave out ${option("second")}.`);
  const unnamed = [...botNames];
  const others = opponents.map((given) =>
    isBot(given) ? { name: unnamed.shift(), strategy: given } : { name: personIn(given) || undefined },
  );
  const rounds = options.rounds === undefined ? undefined : parseCount(option("rounds"), options.rounds, 1, MAX_ROUNDS);
  return Session.start(game, [{ name }, ...others], { second, seed, rounds, manualDice });
}

/** Opens or starts a game, and keeps its bots ready and its file locked while `play` goes on. */
export function hostGame(options: PlayOptions, play: (hosted: HostedGame) => Promise<void>): Promise<void> {
  return withLocks(async (locks) => {
    const saved = options.resume === undefined ? undefined : await loadSavedGame(locks, options.resume, options);
    const game = saved?.session.game ?? (await gameIn(options));
    const seated = saved ? savedOpponents(saved.session, options) : newOpponents(game, options);
    const strategies = seated.filter(isBot);
    await withLineup(
      options,
      { game, entrants: strategies.map((strategy) => parseEntrant(strategy)) },
      async (pool, lineup, sources) => {
        const weights =
          options.weights ?? lineup.entrants.find(({ target }) => target === "champion")?.options.weights?.toString();
        const judge = lazily(() => Judge.prepare(mainPreparation(game, options), weights));
        if (options.tutor || options.weights !== undefined) await judge();
        const session = saved?.session ?? seatedSession(game, seated, lineup.names, options);
        session.setup.manualDice ||= options.manualDice ?? false;
        const named = [options.game, weights].filter((path) => typeof path === "string");
        const inputs = [...named, ...lineup.entrants.flatMap(pathsIn), ...sources.flat().map(({ path }) => path)];
        const file = saved?.file ?? (await claimGameFile(locks, options, inputs));
        const bots = session.setup.participants.filter(({ strategy }) => strategy !== null);
        const against = strategies.every(isPlain) && !(saved && options.against) ? [] : strategies;
        const commands = {
          resume: commandLine(["play"], { resume: file, against, tutor: options.tutor, weights }),
          review: commandLine(["review", file], { weights }),
        };
        const askBot = (): Promise<Choice> => {
          const question = { entrant: bots.indexOf(session.mover), position: session.state.toPosition() };
          return pool.run("play.decision", { ...question, seed: session.decisionSeed });
        };
        await play({ session, commands, judge, askBot, save: () => saveSession(file, session) });
      },
    );
  });
}
