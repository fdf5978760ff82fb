// npm run calibrate [-- GAMES]: how the champion's estimates compare with what then happens, in games against itself.

import { ArenaGame, playInLockStep } from "../src/arena/lock-step.js";
import { table } from "../src/cli/table.js";
import { playerOf } from "../src/contract/make-player.js";
import { seedKey } from "../src/dice/generator.js";
import { Judge } from "../src/equity/judge.js";
import { startGame } from "../src/games/state.js";
import { champion, getGame } from "../src/index.js";
import { formatCount, parseCount, range } from "../src/input/numbers.js";
import { mainPreparation } from "../src/node/preparation.js";
import { percent, signed } from "../src/report/rows.js";

const BATCH = 32;
const games = parseCount("The number of games", process.argv[2] ?? 40_000, BATCH, 1e8);
const golf = getGame("golf");
const preparation = mainPreparation(golf, {});
const strategy = champion({});
await strategy.prepare(preparation);
const player = playerOf(strategy, golf, 0);
const judge = await Judge.prepare(preparation);
const key = seedKey("calibration");
const tenths = range(10).map((tenth) => ({ tenth, positions: 0, rated: 0, scored: 0 }));

for (let first = 0; first < games; first += BATCH) {
  const tables = range(BATCH).map((game) => new ArenaGame(golf, [0, 0], key, first + game, true));
  playInLockStep(tables, () => player);
  for (const { turns, board: finished } of tables) {
    const results = finished.results();
    let state = startGame(golf);
    for (const { seat, actions } of turns ?? []) {
      // Exact positions are calibrated by construction, and would only flatter the figures.
      const { exact, turn } = judge.judge(state.board);
      if (exact) break;
      const tenth = tenths[Math.min(9, Math.floor(turn.mean * 10))];
      tenth.positions++;
      tenth.rated += turn.mean;
      tenth.scored += results[seat];
      for (const action of actions) state = state.apply(action);
    }
  }
}

console.log(
  table(tenths, [
    { head: "tenth", text: true, cell: ({ tenth }) => `${tenth * 10}–${tenth * 10 + 10}%` },
    { head: "positions", cell: ({ positions }) => formatCount(positions) },
    { head: "rated", cell: ({ rated, positions }) => percent(rated / positions) },
    { head: "scored", cell: ({ scored, positions }) => percent(scored / positions) },
    { head: "points off", cell: ({ rated, scored, positions }) => signed((100 * (scored - rated)) / positions, 2) },
  ]),
);
