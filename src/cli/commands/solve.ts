import { cardToSolve } from "../../contract/preparation.js";
import { titleOf } from "../../games/game.js";
import { loadGame } from "../../node/load-game.js";
import { withPool } from "../../node/pool/pool.js";
import { solveCard } from "../../node/solve-card.js";
import { readWork } from "../../node/work.js";
import { CardValues } from "../../solver/whole-card.js";
import { type CommonFlags, report } from "../output.js";
import { working } from "../working.js";

export async function run(_: string[], flags: CommonFlags): Promise<void> {
  const game = await loadGame(flags.game, flags.rule);
  const card = cardToSolve(game);
  await report(flags, {
    game,
    args: ["solve"],
    names: ["solution"],
    workers: readWork(flags).workers,
    async compute() {
      const table = await working(flags, (work) => withPool(readWork(work), (pool) => solveCard(pool, card)));
      return {
        solution: [{ expectedTotal: new CardValues(card, new Float64Array(table)).expectedTotal }],
      };
    },
    view: ({ solution, run }) => [
      `${titleOf(game)}: the best mean total of one player alone is ${solution[0].expectedTotal.toFixed(7)}\nSolved in ${run.seconds.toFixed(2)} s.`,
    ],
  });
}
