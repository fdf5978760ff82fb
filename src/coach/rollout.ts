import { slices } from "../base/lists.js";
import { checkSignal, mapInOrder, type ProgressOptions } from "../base/progress.js";
import { Random, seedKey } from "../dice/random.js";
import type { LuckMeter } from "../equity/luck.js";
import type { Position } from "../games/board.js";
import type { Game } from "../games/game.js";
import { stateAt } from "../games/position-data.js";
import type { GameState } from "../games/state.js";
import type { Choice } from "../games/turn.js";
import {
  adjust,
  adjustedMean,
  adjustedScore,
  emptyFolds,
  type Folds,
  observeJointly,
} from "../stats/control-variate.js";
import { type IntervalColumns, intervalColumns } from "../stats/intervals.js";
import { addTally } from "../stats/tally.js";

/** The mean result of playing on from an option, with the luck taken out, and its 95% interval. */
export type RolloutColumns = IntervalColumns<"rollout">;

export const MAX_ROLLOUT = 1e6;
/** How many of the best options are played on from. */
const ROLLED_OUT = 4;
const GAMES_PER_BATCH = 64;

/** Some games from each of some choices. Null stands for playing on with no choice made first. */
export interface RolloutBatch {
  position: Position;
  choices: readonly (Choice | null)[];
  seed: string;
  first: number;
  games: number;
}

/** For each choice, the mover's results and luck. Every choice meets the same dice. */
export function playRollouts(game: Game, meter: LuckMeter, batch: RolloutBatch): Folds[] {
  const { position, choices, seed, first, games } = batch;
  const state = stateAt(position, game);
  const key = seedKey(seed, "rollout");
  const { seat } = state.board;
  return choices.map((choice) => {
    const folds = emptyFolds();
    for (let index = first; index < first + games; index++) {
      const { results, luck } = meter.playOut(choice ? state.applyAsPerson(choice) : state, new Random(key, index));
      observeJointly(folds, index, results[seat], luck[seat]);
    }
    return folds;
  });
}

/** Who plays the batches, and how many at once. */
type RolloutWork = ProgressOptions & { together: number; play(batch: RolloutBatch): Promise<Folds[]> };

/** A rollout under way. Its figures can be read at any time. */
export class Rollout {
  games = 0;
  private readonly state: GameState;
  private readonly choices: RolloutBatch["choices"];
  private folds: Folds[] | undefined;

  /** `options` are best first, and there are none before a throw. */
  constructor(state: GameState, options: readonly { choice: Choice }[]) {
    this.state = state;
    this.choices = state.choosing ? options.slice(0, ROLLED_OUT).map(({ choice }) => choice) : [null];
  }

  /** Batches are counted in order, however many are played at once, so the result does not depend on that. */
  async run(games: number, seed: string, work: RolloutWork): Promise<void> {
    const from = { position: this.state.toPosition(), choices: this.choices, seed };
    const batches = slices(games, GAMES_PER_BATCH).map(([first, end]) => ({ ...from, first, games: end - first }));
    for await (const [folds, batch] of mapInOrder(batches, work.play, () => work.together)) {
      this.folds = addTally(this.folds, folds);
      this.games += batch.games;
      work.onProgress?.({ unit: "games from each option", done: this.games, total: games });
      checkSignal(work);
    }
  }

  /** The figures for the choice with this index. Null for one that is not played on from. */
  columns(index: number): RolloutColumns {
    const scores = this.folds?.[index] && adjust(this.folds[index]);
    if (!scores) return intervalColumns("rollout");
    const interval = this.state.board.objective.inPoints ? adjustedMean(scores) : adjustedScore([scores]);
    return intervalColumns("rollout", interval ?? { value: scores.adjusted[1] });
  }
}

/** A rollout's figure and its margin; nothing for an option that was not played on from. */
export function rolloutText(state: GameState, columns: Partial<RolloutColumns>): string {
  const { rollout = null, rolloutLow = null, rolloutHigh = null } = columns;
  const { format } = state.board.objective;
  if (rollout === null) return "";
  const margin = rolloutLow === null || rolloutHigh === null ? "" : ` ±${format((rolloutHigh - rolloutLow) / 2)}`;
  return format(rollout) + margin;
}
