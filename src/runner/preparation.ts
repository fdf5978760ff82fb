import type { Preparation } from "../contract/strategy.js";
import type { Game } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { SolvedCard } from "../solver/solved-card.js";
import { CardTable } from "../solver/whole-card.js";
import { readInput } from "./files.js";
import { cachedTable, solveCard } from "./solve-card.js";
import type { WorkOptions } from "./work.js";

/** A preparation for judging on the main thread. It starts a pool only if a card has to be solved. */
export function mainPreparation(game: Game, work: WorkOptions): Preparation {
  return {
    game,
    singleHole: false,
    async solve() {
      const card = game as Scorecard;
      const table =
        cachedTable(card, work) ??
        (await (await import("./pool.js")).withPool(work, (pool) => solveCard(pool, card, work)));
      return new SolvedCard(new CardTable(card, new Float64Array(table)));
    },
    readFile: async (path) => readInput("file", path, 256),
    note: (text) => work.onNote?.(text),
  };
}
