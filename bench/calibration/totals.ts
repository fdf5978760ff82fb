// The chances that are shown on totals, against long rollouts, in positions from games between strong and weak bots.

import { ArenaGame, playInLockStep } from "../../src/arena/lock-step.js";
import { range, sum } from "../../src/base/lists.js";
import { equityAt } from "../../src/coach/advice.js";
import { playRollouts } from "../../src/coach/rollout.js";
import { playerOf } from "../../src/contract/make-player.js";
import type { Player } from "../../src/contract/player.js";
import type { Strategy } from "../../src/contract/strategy.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { Judge } from "../../src/equity/judge.js";
import { LuckMeter } from "../../src/equity/luck.js";
import { loadGame } from "../../src/files/load-game.js";
import type { Game } from "../../src/games/game.js";
import { type GameState, startGame } from "../../src/games/state.js";
import { champion, expectimax, greedy, holeTargeting, maxPoints, random } from "../../src/index.js";
import { mainPreparation } from "../../src/runner/pool/preparation.js";
import { adjust } from "../../src/stats/control-variate.js";
import { table } from "../../src/terminal/table.js";
import { fixed } from "../../src/text/numbers.js";

export const TOTALS_GAMES: string[] = [
  "yahtzee",
  "yatzy",
  "examples/generala.json",
  "golf",
  "test/cards/steep-bonus.json",
];
const POSITIONS = 30;
/** With the luck out, so many games give a chance to about 0.15 points. */
const ROLLOUT = 1000;

/** One position's figures, as chances, and how long the one that is shown took. */
export type Comparison = { shown: number; quick: number; rollout: number; milliseconds: number };

/** The start of some turn in a game between any of the players or, every other time, its first throw. */
function drawPosition(game: Game, players: readonly Player[], seats: number, number: number): GameState {
  const source = new Random(seedKey("totals", game.id, seats), number);
  const below = (count: number): number => Math.floor(source.fraction() * count);
  // The strong players come first, and are drawn more often.
  const seated = range(seats).map(() => Math.min(below(players.length), below(players.length)));
  const played = new ArenaGame(game, seated, seedKey("totals"), number, true);
  playInLockStep([played], (entrant) => players[entrant]);
  const turns = played.turns ?? [];
  const at = below(turns.length - seats);
  const actions = [...turns.slice(0, at).flatMap((turn) => turn.actions), ...turns[at].actions.slice(0, number % 2)];
  return actions.reduce<GameState>((state, action) => state.apply(action), startGame(game, { players: seats }));
}

export async function compareWithRollouts(
  game: Game,
  seats: number,
  positions: number,
  games: number,
): Promise<Comparison[]> {
  const preparation = mainPreparation(game, {});
  const strategies: Strategy[] = [champion({}), maxPoints, expectimax, holeTargeting, greedy, random];
  for (const strategy of strategies) await strategy.prepare?.(preparation);
  const players = strategies.map((strategy, entrant) => playerOf(strategy, game, entrant));
  const judge = await Judge.prepare(preparation);
  const meter = new LuckMeter(game, judge);
  // All are judged before any rollout, whose endgames would otherwise be found ready.
  const judged = range(positions).map((number) => {
    const state = drawPosition(game, players, seats, number);
    const started = performance.now();
    const judgement = judge.judge(state.board);
    return { state, judgement, milliseconds: performance.now() - started };
  });
  return judged.map(({ state, judgement, milliseconds }) => {
    const choices = [state.choosing ? judgement.best(state) : null];
    const [folds] = playRollouts(game, meter, {
      position: state.toPosition(),
      choices,
      seed: "calibration",
      first: 0,
      games,
    });
    const quick = equityAt(state, judge.judge(state.board, "quick"));
    return { shown: equityAt(state, judgement), quick, rollout: adjust(folds).adjusted[1] / games, milliseconds };
  });
}

export async function totalsTable(names: readonly string[]): Promise<string> {
  const rows: { name: string; found: Comparison[] }[] = [];
  for (const name of names) {
    const game = await loadGame(name, name === "golf" ? ["winner=total"] : []);
    for (const seats of [2, 4])
      rows.push({
        name: `${game.name} for ${seats}`,
        found: await compareWithRollouts(game, seats, POSITIONS, ROLLOUT),
      });
  }
  rows.push({ name: "all", found: rows.flatMap(({ found }) => found) });
  const errors = (found: Comparison[], depth: "shown" | "quick"): number[] =>
    found.map((one) => 100 * Math.abs(one[depth] - one.rollout));
  return table(rows, [
    { head: "points from a rollout", text: true, cell: ({ name }) => name },
    { head: "positions", cell: ({ found }) => String(found.length) },
    {
      head: "lopsided",
      cell: ({ found }) => String(found.filter(({ rollout }) => rollout < 0.1 || rollout > 0.9).length),
    },
    { head: "mean", cell: ({ found }) => fixed(sum(errors(found, "shown")) / found.length, 2) },
    { head: "worst", cell: ({ found }) => fixed(Math.max(...errors(found, "shown")), 2) },
    { head: "quick mean", cell: ({ found }) => fixed(sum(errors(found, "quick")) / found.length, 2) },
    { head: "quick worst", cell: ({ found }) => fixed(Math.max(...errors(found, "quick")), 2) },
    { head: "slowest", cell: ({ found }) => `${fixed(Math.max(...found.map((one) => one.milliseconds)), 0)} ms` },
  ]);
}
