import { resolve } from "node:path";
import { TurnArena } from "../../arena/turns.js";
import { InputError, messageOf, placed, RunError } from "../../base/errors.js";
import { lazily } from "../../base/lists.js";
import { describeFault, Fault } from "../../contract/fault.js";
import { beginLoading, endDecision } from "../../contract/heartbeat.js";
import { playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import { preparationFor } from "../../contract/preparation.js";
import type { Preparation, Strategy } from "../../contract/strategy.js";
import { Random } from "../../dice/random.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { drawFrom } from "../../games/chance.js";
import { type Game, gameOf } from "../../games/game.js";
import type { Entrant, Lineup } from "../../runs/request.js";
import { playingSolver } from "../../solver/lane-solver.js";
import { loadStrategy } from "../entrants/load-strategy.js";
import { type Source, sha256, sourceAt } from "../store/digest.js";
import { absolute, MOST_FILE_MEGABYTES, readInput } from "../store/files.js";
import type { ThreadMemory } from "./memory.js";
import { MissingProgram, ProgramPlayer } from "./program-player.js";
import { StuckError } from "./reply.js";
import { enterSandbox } from "./sandbox.js";

export interface LoadedEntrant {
  name: string;
  notes: string[];
  /** The files that it imported, and those that it read while preparing. */
  sources: Source[];
}

/** Awaits a `prepare`, and says what it asked for. Null if that was the solved card, and the lineup has none yet. */
function prepared(
  { name, prepare }: Pick<Strategy, "name" | "prepare">,
  lineup: Lineup,
  { folder, text }: Pick<Entrant, "folder" | "text">,
  notes: string[],
): Promise<LoadedEntrant | null> {
  const loaded: LoadedEntrant = { name, notes, sources: [] };
  return new Promise((settle, reject) => {
    // Without a table this attempt is abandoned: the main thread solves the card across the pool, then starts again.
    const tableOf = async (): Promise<Float64Array> => lineup.solved ?? new Promise(() => settle(null));
    const readFile = async (file: string): Promise<Uint8Array> => {
      const path = file.startsWith("~") ? absolute(file) : resolve(folder, file);
      const bytes = readInput("file", path, MOST_FILE_MEGABYTES);
      loaded.sources.push({ path, sha256: sha256(bytes) });
      return bytes;
    };
    const onNote = (line: string): void => void notes.push(line);
    Promise.resolve()
      .then(() =>
        prepare?.(preparationFor(gameOf(lineup.game), { singleHole: lineup.singleHole, tableOf, readFile, onNote })),
      )
      .then(
        () => settle(loaded),
        (error) =>
          reject(
            error instanceof InputError
              ? placed(text, error)
              : new RunError(`${text} failed in prepare: ${messageOf(error)}`),
          ),
      );
  });
}

/** The strategies that this thread has loaded and prepared, and its judge of luck. */
export class Players {
  readonly game: Game;
  readonly turns: TurnArena;
  meter: LuckMeter | undefined;
  private lineup: Lineup;
  private readonly players: Player[] = [];
  /** The entrants take turns, so they share one. */
  private readonly solver = lazily(() => playingSolver(this.game));
  /** For each entrant that is loaded, the options that were laid over its own. */
  private readonly changes: string[] = [];

  /** A lineup's, which are kept from one task to the next. Its names and its solved card may have come since. */
  static of(lineup: Lineup, memory: ThreadMemory): Players {
    const { game, entrants, singleHole, weights } = lineup;
    memory.keep(["sandbox"], enterSandbox);
    const players = memory.keep(["players", game, entrants, singleHole, weights], () => new Players(lineup));
    players.lineup = lineup;
    return players;
  }

  private constructor(lineup: Lineup) {
    this.lineup = lineup;
    this.game = gameOf(lineup.game);
    this.turns = new TurnArena(this.game, this.player);
  }

  readonly player = (entrant: number): Player => this.players[entrant];

  /**
   * Does some work with these entrants ready, and `options` laid over those of the first. A fault that the work does
   * not deal with ends the run.
   */
  async playing<T>(
    entrants: readonly number[],
    work: (players: Players) => T,
    options: Record<string, number> = {},
  ): Promise<T> {
    const { lineup } = this;
    for (const entrant of lineup.judged ? [...entrants, lineup.entrants.length] : entrants) {
      const changes = entrant === entrants[0] ? options : {};
      if (this.changes[entrant] === JSON.stringify(changes) || (await this.load(entrant, changes))) continue;
      throw new RunError(
        `${lineup.names[entrant]} asked for the solved card on one thread only. Make its prepare the same every time.`,
      );
    }
    try {
      return work(this);
    } catch (error) {
      if (error instanceof Fault) {
        const message = describeFault(error.report, lineup.names[error.report.entrant]);
        throw error.report.timedOut ? new StuckError(message) : new RunError(message);
      }
      throw error instanceof MissingProgram ? new InputError(error.message) : error;
    }
  }

  /** Loads and prepares an entrant or, one past the last, the judge. Null if it needs the solved card first. */
  async load(entrant: number, changes: Record<string, number> = {}): Promise<LoadedEntrant | null> {
    const { lineup } = this;
    const given = lineup.entrants[entrant];
    const loaded = await (given
      ? this.loadEntrant(lineup, entrant, { ...given, options: { ...given.options, ...changes } })
      : this.loadJudge(lineup));
    if (loaded) this.changes[entrant] = JSON.stringify(changes);
    return loaded;
  }

  private loadJudge(lineup: Lineup): Promise<LoadedEntrant | null> {
    const prepare = async (preparation: Preparation): Promise<void> => {
      this.meter = new LuckMeter(this.game, await Judge.prepare(preparation, lineup.weights));
    };
    return prepared({ name: "judge", prepare }, lineup, { folder: "", text: "The judge of luck" }, []);
  }

  private async loadEntrant(lineup: Lineup, entrant: number, given: Entrant): Promise<LoadedEntrant | null> {
    if (given.kind === "exec") {
      this.players[entrant] = new ProgramPlayer(given, this.game, entrant, this.solver());
      return { name: given.target, notes: [], sources: [] };
    }
    // So that `Math.random` at the top of a file gives every thread the same numbers.
    drawFrom(new Random([4, 3, 2, 1]));
    const notes: string[] = [];
    const modules =
      given.kind === "file" ? new (await import("../entrants/modules.js")).EntrantModules(given.target) : undefined;
    beginLoading(entrant);
    const strategy = await loadStrategy(given, modules, this.game, notes).finally(() => endDecision(entrant));
    const loaded = await prepared(
      { name: strategy.name, prepare: strategy.prepare?.bind(strategy) },
      lineup,
      given,
      notes,
    );
    loaded?.sources.unshift(...(modules?.imported ?? []).map(sourceAt));
    if (loaded) this.players[entrant] = playerOf(strategy, this.game, entrant, this.solver);
    return loaded;
  }
}
