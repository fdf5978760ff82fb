import { cardToSolve } from "../../contract/preparation.js";
import type { Preparation } from "../../contract/strategy.js";
import type { Game } from "../../games/game.js";
import type { WorkOptions } from "../../runs/request.js";
import { SolvedCard } from "../../solver/solved-card.js";
import { CardValues } from "../../solver/whole-card.js";
import { readInput } from "../store/files.js";
import { cachedTable, solveCard } from "./solve-card.js";
import { readWork } from "./work.js";

/** A preparation for judging on the main thread. It starts a pool only if a card has to be solved. */
export function mainPreparation(game: Game, work: WorkOptions): Preparation {
  return {
    game,
    singleHole: false,
    async solve() {
      const card = cardToSolve(game);
      const table =
        cachedTable(card, work) ??
        (await (await import("./pool.js")).withPool(readWork(work), (pool) => solveCard(pool, card)));
      return new SolvedCard(new CardValues(card, new Float64Array(table)));
    },
    readFile: async (path) => readInput("file", path, 256),
    note: (text) => work.onNote?.(text),
  };
}
