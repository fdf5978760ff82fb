import { type Game, specOf } from "../../games/game.js";
import { Engine } from "../engine/engine.js";
import { savedWeights } from "./storage.js";

/** Keeps a working engine for the game in play, and knows how it is doing. */
export class EngineHost {
  engine: Engine = this.newEngine();
  /** The share of the card that is solved, while that is under way. */
  solving: number | undefined;
  /** What has gone wrong, if the engine should be started again. */
  trouble: string | undefined;
  private readonly draw: () => void;

  constructor(draw: () => void) {
    this.draw = draw;
  }

  report(change: Partial<Pick<EngineHost, "solving" | "trouble">>): void {
    Object.assign(this, change);
    this.draw();
  }

  private newEngine(): Engine {
    const engine: Engine = new Engine({
      onProgress: ({ done, total }) =>
        engine === this.engine && this.report({ solving: done < total ? done / total : undefined }),
      onTrouble: (trouble) => engine === this.engine && this.report({ trouble, solving: undefined }),
    });
    return engine;
  }

  private replace(engine: Engine): void {
    this.engine.stop();
    Object.assign(this, { engine, solving: undefined, trouble: undefined });
  }

  /** Readies an engine for the saved game. A `fresh` one leaves the old one's work and weights behind. */
  resume(game: Game, fresh: boolean): void {
    if (fresh) this.replace(this.newEngine());
    const weights = savedWeights();
    // A failure is reported by the first request that needs the weights.
    if (weights) this.engine.ask((engine) => engine.useWeights(specOf(game), weights)).catch(() => {});
  }

  /** Readies an engine for a game that follows one of `last`. If the weights are refused, it throws and nothing has changed. */
  async start(game: Game, last: Game, weights?: Uint8Array): Promise<void> {
    if (game === last && !weights && !savedWeights() && !this.trouble) return;
    const engine = this.newEngine();
    try {
      if (weights) await engine.ask((services) => services.useWeights(specOf(game), weights));
    } catch (error) {
      engine.stop();
      throw error;
    }
    this.replace(engine);
  }
}
