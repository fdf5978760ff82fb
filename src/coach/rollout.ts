import { checkSignal, type ProgressOptions } from "../base/progress.js";
import { Random, seedKey } from "../dice/random.js";
import type { LuckMeter } from "../equity/luck.js";
import type { GameState } from "../games/state.js";
import type { Choice } from "../games/turn.js";
import { adjust, adjustedMean, adjustedScore, emptyFolds, type Folds, observeJointly } from "../stats/adjustment.js";
import { addTally } from "../stats/tally.js";
import { formatEquity } from "./advice.js";

/** The mean result of playing on from an option, with the luck taken out, and its 95% interval. */
export type RolloutColumns = { rollout: number | null; rolloutLow: number | null; rolloutHigh: number | null };

export const MAX_ROLLOUT = 1e6;
/** How many of the best options are played on from. */
export const ROLLED_OUT = 4;
const GAMES_PER_BATCH = 64;

/** Some games from each of some choices. Null stands for playing on with no choice made first. */
export interface RolloutBatch {
  choices: readonly (Choice | null)[];
  seed: string;
  first: number;
  games: number;
}

/** For each choice, the mover's results and luck. Every choice meets the same dice. */
export function playRollouts(
  state: GameState,
  meter: LuckMeter,
  { choices, seed, first, games }: RolloutBatch,
): Folds[] {
  const key = seedKey(seed, "rollout");
  const { seat } = state.board;
  return choices.map((choice) => {
    const folds = emptyFolds();
    for (let game = first; game < first + games; game++) {
      const { results, luck } = meter.playOut(choice ? state.apply(choice) : state, new Random(key, game));
      observeJointly(folds, game, results[seat], luck[seat]);
    }
    return folds;
  });
}

/** A rollout under way. Its figures can be read at any time. */
export class Rollout {
  games = 0;
  private readonly state: GameState;
  private readonly choices: RolloutBatch["choices"];
  private folds: Folds[] | undefined;

  constructor(state: GameState, choices: RolloutBatch["choices"]) {
    this.state = state;
    this.choices = choices;
  }

  /** Batches are counted in order, however many are played at once, so the result does not depend on that. */
  async run(
    games: number,
    seed: string,
    together: number,
    play: (batch: RolloutBatch) => Promise<Folds[]>,
    work: ProgressOptions,
  ): Promise<void> {
    const ahead: Promise<Folds[]>[] = [];
    for (let first = 0; this.games < games; ) {
      for (; first < games && ahead.length < together; first += GAMES_PER_BATCH) {
        ahead.push(play({ choices: this.choices, seed, first, games: Math.min(GAMES_PER_BATCH, games - first) }));
        ahead[ahead.length - 1].catch(() => {});
      }
      this.folds = addTally(this.folds, (await ahead.shift()) as Folds[]);
      this.games = Math.min(games, this.games + GAMES_PER_BATCH);
      work.onProgress?.({ unit: "games from each option", done: this.games, total: games });
      checkSignal(work);
    }
  }

  /** The figures for the choice with this index. Null for one that is not played on from. */
  columns(index: number): RolloutColumns {
    const scores = this.folds?.[index] && adjust(this.folds[index]);
    if (!scores) return { rollout: null, rolloutLow: null, rolloutHigh: null };
    const [count, total] = scores.adjusted;
    const interval = this.state.players === 1 ? adjustedMean(scores) : adjustedScore([scores]);
    return { rollout: total / count, rolloutLow: interval?.low ?? null, rolloutHigh: interval?.high ?? null };
  }
}

/** A rollout's figure and its margin; nothing for an option that was not played on from. */
export function rolloutText(
  state: GameState,
  { rollout = null, rolloutLow = null, rolloutHigh = null }: Partial<RolloutColumns>,
): string {
  if (rollout === null) return "";
  const margin =
    rolloutLow === null || rolloutHigh === null ? "" : ` ±${formatEquity(state, (rolloutHigh - rolloutLow) / 2)}`;
  return formatEquity(state, rollout) + margin;
}
