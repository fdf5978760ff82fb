import { resolve } from "node:path";
import { TurnArena } from "../../arena/turns.js";
import { beginLoading, endDecision } from "../../contract/heartbeat.js";
import { playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import { cardToSolve } from "../../contract/preparation.js";
import type { Strategy } from "../../contract/strategy.js";
import { Generator } from "../../dice/generator.js";
import { drawFrom } from "../../games/chance.js";
import { type Game, type GameSpec, gameOf } from "../../games/game.js";
import { InputError, messageOf, placed, RunError } from "../../input/errors.js";
import type { Lineup } from "../../runs/request.js";
import { SolvedCard } from "../../solver/solved-card.js";
import { CardValues } from "../../solver/whole-card.js";
import { loadStrategy } from "../entrants/load-strategy.js";
import type { Source } from "../store/digest.js";
import { sha256, sourceAt } from "../store/digest.js";
import { absolute, readInput } from "../store/files.js";
import { programStrategy } from "./program-strategy.js";

export interface LoadedEntrant {
  name: string;
  notes: string[];
  /** The files that it imported, and those that it read while preparing. */
  sources: Source[];
}

const MOST_FILE_MEGABYTES = 256;

/** The strategies that this thread has loaded and prepared. */
export class Players {
  readonly game: Game;
  readonly turns: TurnArena;
  private readonly players: Player[] = [];

  constructor(game: GameSpec) {
    this.game = gameOf(game);
    this.turns = new TurnArena(this.game, this.player);
  }

  readonly player = (entrant: number): Player => this.players[entrant];

  async ready(lineup: Lineup, entrants: readonly number[]): Promise<void> {
    for (const entrant of entrants) {
      if (!this.players[entrant] && !(await this.load(lineup, entrant))) {
        throw new RunError(
          `${lineup.names[entrant]} asked for the solved card on one thread only. Make its prepare the same every time.`,
        );
      }
    }
  }

  /** Loads and prepares a strategy. Null if it asks for the solved card and the lineup has none yet. */
  async load(lineup: Lineup, entrant: number): Promise<LoadedEntrant | null> {
    // So that `Math.random` at the top of a file gives every thread the same numbers.
    drawFrom(new Generator([4, 3, 2, 1]));
    const notes: string[] = [];
    beginLoading(entrant);
    const given = lineup.entrants[entrant];
    const modules =
      given.kind === "file" ? new (await import("../entrants/modules.js")).EntrantModules(given.target) : undefined;
    const loading =
      given.kind === "exec"
        ? Promise.resolve(programStrategy(given, entrant))
        : loadStrategy(given, modules, this.game, notes);
    const strategy = await loading.finally(() => endDecision(entrant));
    const loaded = await this.prepare(strategy, lineup, entrant, notes);
    loaded?.sources.unshift(...(modules?.imported ?? []).map(sourceAt));
    if (loaded) this.players[entrant] = playerOf(strategy, this.game, entrant);
    return loaded;
  }

  private prepare(strategy: Strategy, lineup: Lineup, entrant: number, notes: string[]): Promise<LoadedEntrant | null> {
    const { game } = this;
    const { folder, text } = lineup.entrants[entrant];
    const loaded: LoadedEntrant = { name: strategy.name, notes, sources: [] };
    return new Promise((settle, reject) => {
      const solve = async (): Promise<SolvedCard> => {
        const card = cardToSolve(game);
        if (lineup.solved) return new SolvedCard(new CardValues(card, new Float64Array(lineup.solved)));
        // This attempt is abandoned: the main thread solves the card across the pool, then starts again.
        settle(null);
        return new Promise(() => {});
      };
      const readFile = async (name: string): Promise<Uint8Array> => {
        const path = name.startsWith("~") ? absolute(name) : resolve(folder, name);
        const bytes = readInput("file", path, MOST_FILE_MEGABYTES);
        loaded.sources.push({ path, sha256: sha256(bytes) });
        return bytes;
      };
      const note = (line: string): void => void notes.push(String(line));
      Promise.resolve()
        .then(() => strategy.prepare?.({ game, singleHole: lineup.singleHole, solve, readFile, note }))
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
}
