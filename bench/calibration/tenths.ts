import { ArenaGame, playInLockStep } from "../../src/arena/lock-step.js";
import { range, sum } from "../../src/base/lists.js";
import { playerOf } from "../../src/contract/make-player.js";
import { seedKey } from "../../src/dice/random.js";
import { Judge } from "../../src/equity/judge.js";
import { LuckMeter } from "../../src/equity/luck.js";
import { resultsOn } from "../../src/games/board.js";
import type { Game } from "../../src/games/game.js";
import { newBoard, startGame } from "../../src/games/state.js";
import { champion } from "../../src/index.js";
import { mainPreparation } from "../../src/runner/pool/preparation.js";
import { table } from "../../src/terminal/table.js";
import { formatCount, percent, signed } from "../../src/text/numbers.js";

const BATCH = 32;

/** How the champion's quick estimates compare with what then happens, in games against itself. */
export async function tenthsTable(card: Game, games: number): Promise<string> {
  const preparation = mainPreparation(card, {});
  const strategy = champion({});
  await strategy.prepare(preparation);
  const player = playerOf(strategy, card, 0);
  const judge = await Judge.prepare(preparation);
  const meter = new LuckMeter(card, judge);
  const key = seedKey("calibration");
  const tenths = range(10).map((tenth) => ({ tenth, positions: 0, rated: 0, scored: 0 }));

  for (let first = 0; first < games; first += BATCH) {
    const tables = range(BATCH).map((game) => new ArenaGame(card, [0, 0], key, first + game, true));
    playInLockStep(tables, () => player);
    for (const { turns, board: finished } of tables) {
      const results = resultsOn(finished);
      // The luck of each turn on to the end, which is taken out of the result.
      const board = newBoard(card, 2);
      const lucks = (turns ?? []).map((turn) => meter.measure(board, [turn]));
      let state = startGame(card);
      for (const [index, { seat, actions }] of (turns ?? []).entries()) {
        // Exact positions are calibrated by construction, and would only flatter the figures.
        const { exact, plan: turn } = judge.judge(state.board, "quick");
        if (exact) break;
        const tenth = tenths[Math.min(9, Math.floor(turn.mean * 10))];
        tenth.positions++;
        tenth.rated += turn.mean;
        tenth.scored += results[seat] - sum(lucks.slice(index).map((luck) => luck[seat]));
        for (const action of actions) state = state.apply(action);
      }
    }
  }

  return table(tenths, [
    { head: "tenth", text: true, cell: ({ tenth }) => `${tenth * 10}–${tenth * 10 + 10}%` },
    { head: "positions", cell: ({ positions }) => formatCount(positions) },
    { head: "rated", cell: ({ rated, positions }) => percent(rated / positions) },
    { head: "scored", cell: ({ scored, positions }) => percent(scored / positions) },
    { head: "points off", cell: ({ rated, scored, positions }) => signed((100 * (scored - rated)) / positions, 2) },
  ]);
}
