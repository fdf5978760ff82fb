import { ArenaGame, playInLockStep } from "../arena/lock-step.js";
import { range } from "../base/lists.js";
import { Fault } from "../contract/fault.js";
import type { Player } from "../contract/player.js";
import { seedKey } from "../dice/random.js";
import { fillSettled } from "../equity/holes/endgame.js";
import { featuresOf } from "../equity/holes/features.js";
import type { LuckMeter } from "../equity/luck.js";
import { CardBoard } from "../games/scorecard/board.js";
import { expectEach } from "../solver/lane-solver.js";
import { learningPlayer, type Samples, type SelfPlayTask, type TrainingContext } from "./self-play.js";

/**
 * Plays a network against one opponent. The network is only ever asked about positions in which the opponent is to
 * move, so those are the samples. Each one's target is what the network can then expect of its own next turn, solved
 * exactly, less the luck of the opponent's turn in between. So it learns how this opponent really plays.
 */
export function playAgainst(
  context: TrainingContext,
  which: SelfPlayTask,
  opponent: Player,
  meter: LuckMeter,
): Samples {
  const { card, estimate, exact } = context;
  const { player } = learningPlayer(context, which);
  const key = seedKey(which.seed, "training");
  const games = range(which.games).map(
    (game) => new ArenaGame(card, game & 1 ? [0, 1] : [1, 0], key, which.firstGame + game, true),
  );
  playInLockStep(games, (entrant) => (entrant === 0 ? opponent : player));
  const features = featuresOf(card);
  const standing = new Int16Array(card.holes.length + 1);
  const standings: number[] = [];
  const met: { after: CardBoard; luck: number }[] = [];
  const scratch = new Float64Array(card.endingCount);
  for (const { seated, turns, fault } of games) {
    if (fault) throw new Fault(fault);
    const board = new CardBoard(card, 2);
    for (const turn of turns ?? []) {
      const sampled = seated[turn.seat] === 0 && !fillSettled(board, scratch);
      features.read(board, board.seat, standing);
      const luck = meter.measure(board, [turn], sampled ? 0 : 1)[turn.seat];
      if (!sampled) continue;
      standings.push(...standing);
      met.push({ after: board.clone(), luck });
    }
  }
  const next = expectEach(exact, met.length, (sample, worth) => {
    if (!fillSettled(met[sample].after, worth)) estimate.fill(met[sample].after, worth);
  });
  return {
    standings: Int16Array.from(standings),
    targets: Float32Array.from(met, ({ luck }, sample) => 1 - next[sample] - luck),
  };
}
