import { InputError } from "../../input/errors.js";
import { loadGame } from "../../runner/load-game.js";
import { withPool } from "../../runner/pool.js";
import { solveCard } from "../../runner/solve-card.js";
import { workerCount } from "../../runner/work.js";
import { CardTable, checkSolvable } from "../../solver/whole-card.js";
import { type CommonFlags, report, title } from "../output.js";
import { working } from "../working.js";

export async function run(_: string[], flags: CommonFlags): Promise<void> {
  const game = await loadGame(flags.game, flags.rule);
  if (game.kind === "poker") {
    throw new InputError(
      "Poker dice has no scorecard to solve. For best play, try: caddie odds --game poker-dice --players 2",
    );
  }
  checkSolvable(game);
  await report(flags, {
    game,
    words: ["solve"],
    names: ["solution"],
    workers: workerCount(flags),
    async compute() {
      const table = await working(flags, (work) => withPool(work, (pool) => solveCard(pool, game, work)));
      return {
        solution: [{ expectedTotal: new CardTable(game, new Float64Array(table)).expectedTotal }],
      };
    },
    view: ({ solution, run }) => [
      `${title(game)}: the best mean total of one player alone is ${solution[0].expectedTotal.toFixed(7)}\nSolved in ${run.seconds.toFixed(2)} s.`,
    ],
  });
}
