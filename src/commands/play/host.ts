import { InputError, option, words } from "../../base/errors.js";
import { lazily, range } from "../../base/lists.js";
import { pathsIn } from "../../bots/fingerprint.js";
import { parseEntrant } from "../../bots/parse.js";
import { Session } from "../../coach/session.js";
import { MAX_ROUNDS } from "../../coach/session-setup.js";
import { levelOf, strategyAt, TOP_LEVEL } from "../../contract/levels.js";
import { Judge } from "../../equity/judge.js";
import { gameIn } from "../../files/load-game.js";
import { withLocks } from "../../files/lock.js";
import { checkSeats, type Game, objectiveOf, usualSeats } from "../../games/game.js";
import type { Choice } from "../../games/turn.js";
import { mainPreparation, withLineup } from "../../runner/pool/preparation.js";
import { pluralize } from "../../text/numbers.js";
import { commandLine } from "../../text/shell.js";
import { PLAY_OPTIONS, TABLE_OPTIONS, WEIGHTS_OPTION } from "../shared/common-options.js";
import { type OptionsOf, text, textList, toggle, wholeNumber } from "../shared/schema.js";
import { claimGameFile, loadSavedGame, saveRecord } from "./saved-game.js";

export const GAME_SETUP_OPTIONS = {
  level: wholeNumber("seat an opponent of this strength, from 1 to 8, which is the champion", 1, TOP_LEVEL),
  against: textList("<strategy>", "a bot, or human or human:NAME (default: champion)"),
  players: TABLE_OPTIONS.players,
  name: text("<name>", "your name (default: You)"),
  second: toggle("let the opponent start"),
  rounds: wholeNumber("rounds of poker dice (default: 10)", 1, MAX_ROUNDS),
  tutor: toggle("warn before a costly move"),
  manualDice: toggle("play with real dice: type each throw, the final dice or just a score"),
  botsThrow: toggle("with --manual-dice, let the computer throw for the bots"),
  record: text("<file>", "where to save the game (default: game.jsonl in a new folder under reports/)"),
  resume: text("<file>", "go on with a saved game"),
  undo: toggle("with --resume, first take back your last move or correction"),
  ...WEIGHTS_OPTION,
  ...PLAY_OPTIONS,
};

type PlayOptions = OptionsOf<typeof GAME_SETUP_OPTIONS>;

/** A game that is ready for a front end to play out. */
export interface HostedGame {
  session: Session;
  /** The commands that go on with it, that do so from before the last move, and that review it. */
  commands: { resume: string; undo: string; review: string };
  judge(): Promise<Judge>;
  /** The choice of the bot that is to move. */
  askBot(): Promise<Choice>;
  save(): void;
}

/** Seats that `against` leaves empty go to `champion`, at the level that is given and with the weights that hints use. */
function newOpponents(game: Game, { against = [], level, players, weights }: PlayOptions): string[] {
  const opponents = against.length + Number(level !== undefined);
  const seats = players ?? Math.max(usualSeats(game), opponents + 1);
  checkSeats(game, seats);
  if (opponents >= seats)
    throw new InputError(
      words`You and ${pluralize(opponents, "opponent")} do not fit ${seats} seats. Leave out ${option("players")}.`,
    );
  const usual = strategyAt(level ?? TOP_LEVEL);
  const weighted = weights === undefined ? usual : `${usual}${usual.includes("@") ? "," : "@"}weights=${weights}`;
  return range(seats - 1).map((seat) => against[seat] ?? weighted);
}

/** The name in `human`, `human:Ann` or `human@name=Ann`, which may be empty; nothing for a bot. */
function personIn(opponent: string): string | undefined {
  const match = /^\s*human\s*(?:(?::|@\s*name\s*=)(.*))?$/is.exec(opponent);
  return match ? (match[1] ?? "").trim() : undefined;
}

const isBot = (opponent: string): boolean => personIn(opponent) === undefined;

/** A built-in with no options, or a level. Anything else names a file or a command. */
function isPlain(strategy: string): boolean {
  return /^[\w -]+$/.test(strategy) || levelOf(strategy) !== undefined;
}

/** A saved game may have come from someone else, so it never runs code that the command line does not name. */
function savedOpponents(session: Session, options: PlayOptions): string[] {
  const fixed = (
    ["game", "rule", "seed", "level", "players", "name", "second", "rounds", "record", "out"] as const
  ).find((flag) => options[flag] !== undefined);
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
  const { name, second, seed, rounds, manualDice, level } = options;
  if (!objectiveOf(game).forChips && rounds !== undefined)
    throw new InputError(words`${option("rounds")} is for poker dice. Add ${option("game", "poker-dice")}.`);
  if (second && opponents.length === 0)
    throw new InputError(words`A card played alone has no opponent to start. Leave out ${option("second")}.`);
  const unnamed = [...botNames];
  const others = opponents.map((given) => {
    if (!isBot(given)) return { name: personIn(given) || undefined };
    const own = unnamed.shift();
    // The champion is called by a level only where a level was asked for.
    if (given === "champion") return { name: level === TOP_LEVEL ? undefined : given, strategy: given };
    return { name: levelOf(given) ? undefined : own, strategy: given };
  });
  return Session.start(game, [{ name }, ...others], { second, seed, rounds, manualDice });
}

/** The options that may be added to a saved game too. */
function applyResumableOptions(session: Session, { manualDice = false, botsThrow, undo, resume }: PlayOptions): void {
  const { setup } = session;
  if (undo && resume === undefined)
    throw new InputError(words`${option("undo")} takes back the last move of a saved game. Add ${option("resume")}.`);
  if (botsThrow && !manualDice && !setup.manualDice)
    throw new InputError(words`${option("botsThrow")} is for a game with real dice. Add ${option("manualDice")}.`);
  if (manualDice || botsThrow) session.changeDice({ manualDice: true, ...(botsThrow && { botsThrow }) });
}

/** Opens or starts a game, and keeps its bots ready and its file locked while `play` goes on. */
export function hostGame(options: PlayOptions, play: (hosted: HostedGame) => Promise<void>): Promise<undefined> {
  return withLocks(async (locks): Promise<undefined> => {
    const saved = options.resume === undefined ? undefined : await loadSavedGame(locks, options.resume, options);
    const game = saved?.session.game ?? (await gameIn(options));
    const seated = saved ? savedOpponents(saved.session, options) : newOpponents(game, options);
    const strategies = seated.filter(isBot);
    const entrants = strategies.map((strategy) => parseEntrant(strategy, options));
    await withLineup(options, { game, entrants }, async (pool, names) => {
      const weights =
        options.weights ?? entrants.find(({ target }) => target === "champion")?.options.weights?.toString();
      const judge = lazily(() => Judge.prepare(mainPreparation(game, options), weights));
      if (options.tutor || options.weights !== undefined) await judge();
      const session = saved?.session ?? seatedSession(game, seated, names, options);
      applyResumableOptions(session, options);
      const named = [options.game, weights].filter((path) => typeof path === "string");
      const inputs = [
        ...named,
        ...entrants.flatMap(pathsIn),
        ...entrants.flatMap((_, at) => [...pool.fileUseOf(at).read]),
      ];
      const file = saved?.file ?? (await claimGameFile(locks, options, inputs));
      const bots = session.setup.participants.filter(({ strategy }) => strategy !== null);
      const against = strategies.every(isPlain) && !(saved && options.against) ? [] : strategies;
      const again = {
        resume: file,
        against,
        tutor: options.tutor,
        weights,
        python: options.python,
        sandbox: options.sandbox,
      };
      const commands = {
        resume: commandLine(["play"], again),
        undo: commandLine(["play"], { ...again, undo: true }),
        review: commandLine(["review", file], { weights }),
      };
      const askBot = (): Promise<Choice> => {
        const question = { entrant: bots.indexOf(session.mover), position: session.state.toPosition() };
        return pool.run("play.decision", { ...question, seed: session.decisionSeed });
      };
      const save = (): void => saveRecord(file, (saved?.withNotes ?? String)(session.recordWithHistory()));
      await play({ session, commands, judge, askBot, save });
    });
  });
}
