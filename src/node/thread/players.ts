import { resolve } from "node:path";
import { TurnArena } from "../../arena/turns.js";
import { InputError, messageOf, placed, RunError } from "../../base/errors.js";
import { beginLoading, endDecision } from "../../contract/heartbeat.js";
import { playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import { cardToSolve } from "../../contract/preparation.js";
import type { Preparation, Strategy } from "../../contract/strategy.js";
import { Random } from "../../dice/random.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { drawFrom } from "../../games/chance.js";
import { type Game, type GameSpec, gameOf } from "../../games/game.js";
import type { Entrant, Lineup } from "../../runs/request.js";
import { SolvedCard } from "../../solver/solved-card.js";
import { CardValues } from "../../solver/whole-card.js";
import { loadStrategy } from "../entrants/load-strategy.js";
import { type Source, sha256, sourceAt } from "../store/digest.js";
import { absolute, readInput } from "../store/files.js";
import { ProgramPlayer } from "./program-player.js";

export interface LoadedEntrant {
  name: string;
  notes: string[];
  /** The files that it imported, and those that it read while preparing. */
  sources: Source[];
}

const MOST_FILE_MEGABYTES = 256;

/** Awaits a `prepare`, and says what it asked for. Null if that was the solved card, and the lineup has none yet. */
function prepared(
  { name, prepare }: Pick<Strategy, "name" | "prepare">,
  lineup: Lineup,
  { folder, text }: Pick<Entrant, "folder" | "text">,
  notes: string[],
): Promise<LoadedEntrant | null> {
  const game = gameOf(lineup.game);
  const loaded: LoadedEntrant = { name, notes, sources: [] };
  return new Promise((settle, reject) => {
    const solve = async (): Promise<SolvedCard> => {
      const card = cardToSolve(game);
      if (lineup.solved) return new SolvedCard(new CardValues(card, new Float64Array(lineup.solved)));
      // This attempt is abandoned: the main thread solves the card across the pool, then starts again.
      settle(null);
      return new Promise(() => {});
    };
    const readFile = async (file: string): Promise<Uint8Array> => {
      const path = file.startsWith("~") ? absolute(file) : resolve(folder, file);
      const bytes = readInput("file", path, MOST_FILE_MEGABYTES);
      loaded.sources.push({ path, sha256: sha256(bytes) });
      return bytes;
    };
    const note = (line: string): void => void notes.push(String(line));
    Promise.resolve()
      .then(() => prepare?.({ game, singleHole: lineup.singleHole, solve, readFile, note }))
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
  private readonly players: Player[] = [];
  /** For each entrant that is loaded, the options that were laid over its own. */
  private readonly changes: string[] = [];

  constructor(game: GameSpec) {
    this.game = gameOf(game);
    this.turns = new TurnArena(this.game, this.player);
  }

  readonly player = (entrant: number): Player => this.players[entrant];

  /** `options` are laid over those of the first of these entrants. */
  async ready(lineup: Lineup, entrants: readonly number[], options: Record<string, number> = {}): Promise<void> {
    for (const entrant of lineup.judged ? [...entrants, lineup.entrants.length] : entrants) {
      const changes = entrant === entrants[0] ? options : {};
      if (this.changes[entrant] === JSON.stringify(changes) || (await this.load(lineup, entrant, changes))) continue;
      throw new RunError(
        `${lineup.names[entrant]} asked for the solved card on one thread only. Make its prepare the same every time.`,
      );
    }
  }

  /** Loads and prepares an entrant or, one past the last, the judge. Null if it needs the solved card first. */
  async load(lineup: Lineup, entrant: number, changes: Record<string, number> = {}): Promise<LoadedEntrant | null> {
    const given = lineup.entrants[entrant];
    const loaded = await (given
      ? this.loadEntrant(lineup, entrant, { ...given, options: { ...given.options, ...changes } })
      : this.loadJudge(lineup));
    if (loaded) this.changes[entrant] = JSON.stringify(changes);
    return loaded;
  }

  private loadJudge(lineup: Lineup): Promise<LoadedEntrant | null> {
    const prepare = async (preparation: Preparation): Promise<void> => {
      this.meter = new LuckMeter(this.game, await Judge.prepare(preparation));
    };
    return prepared({ name: "judge", prepare }, lineup, { folder: "", text: "The judge of luck" }, []);
  }

  private async loadEntrant(lineup: Lineup, entrant: number, given: Entrant): Promise<LoadedEntrant | null> {
    if (given.kind === "exec") {
      this.players[entrant] = new ProgramPlayer(given, this.game, entrant);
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
    if (loaded) this.players[entrant] = playerOf(strategy, this.game, entrant);
    return loaded;
  }
}
