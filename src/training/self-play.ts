import { ArenaGame, playInLockStep } from "../arena/lock-step.js";
import { range } from "../base/lists.js";
import { inBulk } from "../contract/endings.js";
import { NO_ENTRANT, playerOf } from "../contract/make-player.js";
import type { Player } from "../contract/player.js";
import { seedKey } from "../dice/random.js";
import { settledResult } from "../equity/holes/endgame.js";
import { featuresOf } from "../equity/holes/features.js";
import { HolesEstimate } from "../equity/holes/holes-estimate.js";
import { boardOf } from "../games/scorecard/position.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { random } from "../games/strategy-random.js";
import { type ExactSolver, exactSolver, expectEach, type PlayingSolver, playingSolver } from "../solver/lane-solver.js";
import { AnchoredEstimate } from "./anchored-estimate.js";

/** Standings one after another, each seen from the side to move, and the equity that each should be given. */
export interface Samples {
  standings: Int16Array;
  targets: Float32Array;
}

/** Which games to play, and with what parameters. `quick` chooses the anchored estimate over the full one. */
export interface SelfPlayTask {
  parameters: Float32Array;
  seed: string;
  firstGame: number;
  games: number;
  quick: boolean;
}

/** Shares of turns: played at random; played for some random hole; played with a slight taste for random holes. */
const RANDOM_TURN_RATE = 0.01;
const STRAY = 0.02;
const NUDGED = 0.15;
const NUDGE = 0.06;

/** Now and then bends the worths, so that the network also meets the positions that its own best play avoids. */
function explore(card: Scorecard, worth: Float64Array): void {
  const draw = random();
  if (draw >= RANDOM_TURN_RATE + STRAY + NUDGED) return;
  for (let hole = 0; hole < card.holes.length; hole++) {
    const taste = random() * (draw < RANDOM_TURN_RATE + STRAY ? 1 : NUDGE);
    for (let ending = card.firstEnding(hole); ending < card.firstEnding(hole + 1); ending++) {
      worth[ending] = draw < RANDOM_TURN_RATE ? random() : worth[ending] + taste;
    }
  }
}

/** What training on one card reuses from task to task. */
export interface TrainingContext {
  card: Scorecard;
  estimate: HolesEstimate | AnchoredEstimate;
  playing: PlayingSolver;
  exact: ExactSolver;
}

export function newTrainingContext(card: Scorecard, quick: boolean): TrainingContext {
  const estimate = new (quick ? AnchoredEstimate : HolesEstimate)(card, new Float32Array(0));
  return { card, estimate, playing: playingSolver(card), exact: exactSolver(card) };
}

/** A network as it plays in training. It keeps each turn's standing and the worths of its endings. */
export function learningPlayer(
  { card, estimate, playing, exact }: TrainingContext,
  { parameters, games }: SelfPlayTask,
): { player: Player; samples(): Samples } {
  const features = featuresOf(card);
  estimate.setParameters(parameters);
  const width = card.holes.length + 1;
  const endings = card.endings.length;
  const most = games * 2 * card.holes.length;
  const standings = new Int16Array(most * width);
  const worths = new Float32Array(most * endings);
  let count = 0;
  const value = inBulk((position, worth) => {
    const board = boardOf(position);
    const standing = standings.subarray(count * width, (count + 1) * width);
    features.read(board, board.seat, standing);
    const { lead, undecided } = features.totalsOf(standing);
    worth.fill(0);
    if (settledResult(lead, undecided) !== undefined) return;
    estimate.fill(board, worth);
    worths.set(worth, count++ * endings);
    explore(card, worth);
  });
  return {
    player: playerOf({ name: "learner", scorecard: { value } }, card, NO_ENTRANT, { solver: () => playing }),
    samples() {
      const targets = expectEach(exact, count, (turn, worth) =>
        worth.set(worths.subarray(turn * endings, (turn + 1) * endings)),
      );
      return { standings: standings.slice(0, count * width), targets: Float32Array.from(targets) };
    },
  };
}

/**
 * Plays games between two copies of a network. Each turn gives a sample: the standing, and the value of the turn
 * when it is solved exactly against the network's own estimates. That target has the dice averaged out.
 */
export function playForSamples(context: TrainingContext, which: SelfPlayTask): Samples {
  const { player, samples } = learningPlayer(context, which);
  const key = seedKey(which.seed, "training");
  playInLockStep(
    range(which.games).map((game) => new ArenaGame(context.card, [0, 0], key, which.firstGame + game, false)),
    () => player,
  );
  return samples();
}
