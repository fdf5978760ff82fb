import { resolve } from "node:path";
import { TurnArena } from "../../arena/turns.js";
import { type Player, playerOf } from "../../contract/player.js";
import { beginLoading, endDecision } from "../../contract/pulse.js";
import type { Strategy } from "../../contract/strategy.js";
import { Generator } from "../../dice/generator.js";
import { drawFrom } from "../../games/chance.js";
import { type Game, type GameSpec, gameOf } from "../../games/game.js";
import { InputError, messageOf, RunError } from "../../input/errors.js";
import { SolvedCard } from "../../solver/solved-card.js";
import { CardTable, checkSolvable } from "../../solver/whole-card.js";
import { type Entrant, type Source, sha256 } from "../entrants.js";
import { absolute, readInput } from "../files.js";
import { loadStrategy } from "./load-strategy.js";

/** Who plays what. It goes with every task, and is the same for all the tasks of a pool. */
export interface Field {
  game: GameSpec;
  entrants: Entrant[];
  /** What rows and messages call each entrant. */
  names: string[];
  singleHole: boolean;
  /** The solved card, once a strategy has asked for it. */
  table?: SharedArrayBuffer;
}

export interface Introduction {
  name: string;
  notes: string[];
  /** The files that it read while preparing. */
  sources: Source[];
}

const MOST_FILE_MEGABYTES = 256;

/** The strategies that this thread has loaded and prepared. */
export class Roster {
  readonly game: Game;
  readonly turns: TurnArena;
  private readonly players: Player[] = [];

  constructor(game: GameSpec) {
    this.game = gameOf(game);
    this.turns = new TurnArena(this.game, this.player);
  }

  readonly player = (entrant: number): Player => this.players[entrant];

  async ready(field: Field, entrants: readonly number[]): Promise<void> {
    for (const entrant of entrants) {
      if (!this.players[entrant] && !(await this.load(field, entrant))) {
        throw new RunError(
          `${field.names[entrant]} asked for the solved card on one thread only. Make its prepare the same every time.`,
        );
      }
    }
  }

  /** Loads and prepares a strategy. Null if it asks for the solved card and the field has none yet. */
  async load(field: Field, entrant: number): Promise<Introduction | null> {
    // So that `Math.random` at the top of a file gives every thread the same numbers.
    drawFrom(new Generator([4, 3, 2, 1]));
    const notes: string[] = [];
    beginLoading(entrant);
    const strategy = await loadStrategy(field.entrants[entrant], entrant, this.game, notes).finally(endDecision);
    const introduction = await this.prepare(strategy, field, entrant, notes);
    if (introduction) this.players[entrant] = playerOf(strategy, this.game, entrant);
    return introduction;
  }

  private prepare(strategy: Strategy, field: Field, entrant: number, notes: string[]): Promise<Introduction | null> {
    const { game } = this;
    const { folder, text } = field.entrants[entrant];
    const introduction: Introduction = { name: strategy.name, notes, sources: [] };
    return new Promise((settle, reject) => {
      const solve = async (): Promise<SolvedCard> => {
        if (game.kind === "poker") throw new InputError("Poker dice has no card to solve.");
        checkSolvable(game);
        if (field.table) return new SolvedCard(new CardTable(game, new Float64Array(field.table)));
        // This attempt is abandoned: the main thread solves the card across the pool, then starts again.
        settle(null);
        return new Promise(() => {});
      };
      const readFile = async (name: string): Promise<Uint8Array> => {
        const path = name.startsWith("~") ? absolute(name) : resolve(folder, name);
        const bytes = readInput("file", path, MOST_FILE_MEGABYTES);
        introduction.sources.push({ path, sha256: sha256(bytes) });
        return bytes;
      };
      const note = (line: string): void => void notes.push(String(line));
      Promise.resolve()
        .then(() => strategy.prepare?.({ game, singleHole: field.singleHole, solve, readFile, note }))
        .then(
          () => settle(introduction),
          (error) =>
            reject(
              error instanceof InputError
                ? new InputError(`${text}: ${error.message}`)
                : new RunError(`${text} failed in prepare: ${messageOf(error)}`),
            ),
        );
    });
  }
}
