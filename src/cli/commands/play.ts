import { existsSync } from "node:fs";
import { InputError, Interrupted, option, RunError } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { distinctNames, MAX_ROUNDS, Session } from "../../coach/session.js";
import { parseSeed } from "../../dice/random.js";
import { Judge } from "../../equity/judge.js";
import { checkSeats, type Game, titleOf } from "../../games/game.js";
import { MAX_PLAYERS } from "../../games/poker/poker-dice.js";
import type { Choice } from "../../games/turn.js";
import { claimGameFile, loadSavedGame } from "../../node/commands/saved-game.js";
import { parseEntrant } from "../../node/entrants/parse.js";
import { loadLineup } from "../../node/pool/load-lineup.js";
import { withPool } from "../../node/pool/pool.js";
import { mainPreparation } from "../../node/pool/preparation.js";
import { readWork } from "../../node/pool/work.js";
import { loadGame } from "../../node/store/load-game.js";
import { type Locks, withLocks } from "../../node/store/lock.js";
import { writeWhole } from "../../node/store/write.js";
import type { Entrant, WorkOptions } from "../../runs/request.js";
import { commandLine } from "../../runs/run-info.js";
import { parseCount } from "../../text/numbers.js";
import { type CommonFlags, say } from "../output.js";
import { Keyboard } from "../play/keyboard.js";
import { TerminalGame } from "../play/terminal-game.js";
import { working } from "../working.js";

interface Flags extends CommonFlags {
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

/** Seats that `--against` leaves empty go to `champion`, with the weights that hints use. */
function newOpponents(game: Game, { against = [], players, weights }: Flags): string[] {
  const seats =
    players === undefined ? Math.max(2, against.length + 1) : parseCount(option("players"), players, 1, MAX_PLAYERS);
  checkSeats(game, seats);
  if (against.length >= seats)
    throw new InputError(`You and ${against.length} opponents do not fit ${seats} seats. Leave out --players.`);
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

function botsOf({ setup }: Session): string[] {
  return setup.participants.flatMap(({ strategy }) => strategy ?? []);
}

/** A built-in with no options. Anything else names a file or a command. */
function isPlain(strategy: string): boolean {
  return /^[\w -]+$/.test(strategy);
}

/** A saved game may have come from someone else, so it never runs code that the command line does not name. */
function savedOpponents(session: Session, flags: Flags): string[] {
  const fixed = (["game", "rule", "seed", "players", "name", "second", "rounds", "record", "out"] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (fixed) throw new InputError(`A saved game keeps its --${fixed}. Leave it out.`);
  const saved = botsOf(session);
  if (!flags.against?.every(isBot) && flags.against)
    throw new InputError("A saved game keeps its people. With --against, name only its bots.");
  const moved = flags.against?.find((given, seat) => given !== saved[seat] && saved.includes(given));
  if (moved && flags.against?.length === saved.length)
    throw new InputError(
      `${moved} has another seat in this game. Name its bots in order: ${commandLine(["play"], { resume: flags.resume, against: saved })}`,
    );
  if (flags.against ? flags.against.length === saved.length : saved.every(isPlain)) return flags.against ?? saved;
  throw new InputError(
    `Name this game's opponents again: ${commandLine(["play"], { resume: flags.resume, against: saved })}`,
  );
}

function newSession(game: Game, opponents: readonly string[], botNames: readonly string[], flags: Flags): Session {
  if (game.wonOn !== "pot" && flags.rounds !== undefined)
    throw new InputError("--rounds is for poker dice. Add --game poker-dice.");
  if (flags.second && opponents.length === 0)
    throw new InputError("A card played alone has no opponent to start. Leave out --second.");
  const unnamed = [...botNames];
  const names = distinctNames([
    flags.name ?? (opponents.every(isBot) ? "You" : "Player 1"),
    ...opponents.map((opponent, i) => (isBot(opponent) ? unnamed.shift() : personIn(opponent)) || `Player ${i + 2}`),
  ]);
  const participants = ["human", ...opponents].map((given, i) => ({
    name: names[i],
    strategy: isBot(given) ? given : null,
  }));
  return new Session(game, {
    seed: parseSeed(flags.seed),
    participants: flags.second ? [...participants.slice(1), participants[0]] : participants,
    rounds: game.wonOn === "pot" ? parseCount(option("rounds"), flags.rounds ?? 10, 1, MAX_ROUNDS) : 1,
    manualDice: flags.manualDice ?? false,
  });
}

async function play(locks: Locks, flags: Flags, work: WorkOptions & { signal: AbortSignal }): Promise<void> {
  const saved = flags.resume === undefined ? undefined : await loadSavedGame(locks, flags.resume, work);
  const game = saved?.session.game ?? (await loadGame(flags.game, flags.rule));
  const seated = saved ? savedOpponents(saved.session, flags) : newOpponents(game, flags);
  const opponents = seated.filter(isBot);
  const entrants: Entrant[] = opponents.map(parseEntrant);
  await withPool(readWork(work), async (pool) => {
    const { lineup } = await loadLineup(pool, game, entrants);
    const weights = flags.weights ?? entrants.find(({ target }) => target === "champion")?.options.weights?.toString();
    const prepare = (): Promise<Judge> => Judge.prepare(mainPreparation(game, work), weights);
    let judge = flags.tutor || flags.weights !== undefined ? await prepare() : undefined;
    const session = saved?.session ?? newSession(game, seated, lineup.names, flags);
    session.setup.manualDice ||= flags.manualDice ?? false;
    const file = saved?.file ?? (await claimGameFile(locks, flags));
    const bots = session.setup.participants.filter(({ strategy }) => strategy !== null);
    const { tutor = false } = flags;
    const resume = `The game is saved. Resume it with: ${commandLine(["play"], { resume: file, against: opponents.every(isPlain) && !(saved && flags.against) ? [] : opponents, tutor, weights })}`;
    let isSaved = true;
    const save = (): void => {
      isSaved = false;
      writeWhole(file, session.record(), false);
      isSaved = true;
    };
    const keyboard = new Keyboard(work.signal);
    const askBot = (): Promise<Choice> =>
      pool.run("decideOnce", {
        lineup,
        entrant: bots.indexOf(session.mover),
        position: session.state.toPosition(),
        seed: session.decisionSeed,
      });
    say(`${titleOf(game)}, seed ${session.setup.seed}. Type help, hint or quit at any prompt.\n`);
    try {
      save();
      const finished = await new TerminalGame(session, {
        keyboard,
        tutor,
        askBot,
        save,
        judge: async () => (judge ??= await prepare()),
      }).play();
      say(finished ? `See how much was luck with: ${commandLine(["review", file], { weights })}` : resume);
    } catch (error) {
      if (error instanceof RunError && !isSaved)
        error.add(existsSync(file) ? " It holds the game as it was before this move." : "");
      else if (error instanceof Interrupted || error instanceof RunError) say(resume);
      throw error;
    } finally {
      keyboard.close();
    }
    if (work.signal.aborted) throw new Interrupted("Interrupted.");
  });
}

export async function run(_: string[], flags: Flags): Promise<void> {
  if (flags.json)
    throw new InputError("play has no --json. Its saved game is JSON lines, and caddie review --json reads it.");
  await working(flags, (work) => withLocks((locks) => play(locks, flags, work)));
}
