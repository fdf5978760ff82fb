import type { Entrant } from "../../bots/entrant.js";
import type { Board } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import { loadLineup } from "../../runner/pool/lineup-loader.js";
import { Pool } from "../../runner/pool/pool.js";
import type { WorkOptions } from "../../runner/pool/work.js";
import { isReachableFrom } from "../../solver/targets.js";

/** After so many seconds of solving targets from one position after another, the whole card is solved instead. */
const MAX_PARTIAL_SECONDS = 10;

/** What has to be loaded to answer a question. A target is solved only `from` the question's position. */
export type Setting = { game: Game; entrant: Entrant; singleHole: boolean; from?: Board };
type LoadedStrategy = { pool: Pool; setting: Setting };

/** Whether what is loaded for `a` serves for `b` too. */
export function serves(a: Setting, b: Setting): boolean {
  const options = ({ entrant }: Setting): string => JSON.stringify(entrant.options);
  const follows = !a.from || (b.from !== undefined && isReachableFrom(b.from.sides[0], a.from.sides[0]));
  return a.game === b.game && a.singleHole === b.singleHole && options(a) === options(b) && follows;
}

/** The strategy on a thread of its own, where what it prints goes to standard error. */
export class StrategyHost {
  private readonly work: WorkOptions;
  private partialSeconds = 0;
  private loaded: LoadedStrategy | undefined;
  /** Whether the strategy has loaded for any setting at all. */
  hasLoaded = false;

  constructor(work: WorkOptions) {
    this.work = work;
  }

  /** If it fails, what was loaded before stays. */
  async load(setting: Setting): Promise<LoadedStrategy> {
    if (this.loaded && serves(this.loaded.setting, setting)) return this.loaded;
    const { game, entrant, singleHole } = setting;
    if (game !== this.loaded?.setting.game) this.partialSeconds = 0;
    const from = this.partialSeconds < MAX_PARTIAL_SECONDS ? setting.from : undefined;
    const [pool, started] = [new Pool(this.work), performance.now()];
    pool.fileUseOf(0).passOn();
    await loadLineup(pool, { game, entrants: [entrant], singleHole, from: from?.toPosition() }).catch((error) =>
      pool.close().then(() => Promise.reject(error)),
    );
    await this.close();
    this.partialSeconds += (performance.now() - started) / 1000;
    [this.loaded, this.hasLoaded] = [{ pool, setting: { ...setting, from } }, true];
    return this.loaded;
  }

  async close(): Promise<void> {
    await this.loaded?.pool.close();
  }
}
