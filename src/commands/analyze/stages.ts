// The games that an analysis plays, stage by stage: to find each strategy's tips, to prove them, and to grade it.

import { range } from "../../base/lists.js";
import type { SampledGames } from "../../coach/analysis-games.js";
import type { Grades } from "../../coach/grading.js";
import { lossOf } from "../../coach/tips/ledger.js";
import { ENOUGH_SETS } from "../../coach/tips/listing.js";
import { type Game, objectiveOf } from "../../games/game.js";
import type { Runner } from "../../runner/runner.js";
import type { Interval } from "../../stats/intervals.js";
import { type TipsFile, tipsFileOf } from "../../tips/file.js";
import { FRESH, StagedGames } from "../shared/staged-games.js";

/** The strategies are the first entrants of the lineup. `against` fills their tables, and `reference` is what their scores are against. */
export interface AnalysisSetup {
  game: Game;
  seats: number;
  sets: number;
  strategies: number;
  /** The most tips for each. */
  most: number;
  against?: number;
  reference?: number;
  baseline?: number;
  exports: boolean;
}

/** A strategy's tips, with its loss and its score when it plays by them. It has neither without tips. */
export type ProvenTips = { tips: TipsFile; loss?: Interval; score?: Interval };

/** Tips lead to positions that the strategy alone never meets, so each search after the first has games played with them too. */
const SEARCHES = 3;
/** More of the strategy's turns than these add little to a search, or to a score. */
const ENOUGH_TURNS = { sample: 4000, score: 72_000 };

export function mostLoss({ game, seats }: Pick<AnalysisSetup, "game" | "seats">): number {
  return (objectiveOf(game, seats).inPoints && game.topTotal) || 1;
}

export class Stages extends StagedGames {
  readonly scoreSets: number;
  private readonly setup: AnalysisSetup;
  private readonly sampleSets: number;

  constructor(runner: Runner, setup: AnalysisSetup) {
    const { game, seats, sets, strategies, baseline } = setup;
    super(runner, game, seats);
    const scored = Math.min(sets, this.setsWith(ENOUGH_TURNS.score));
    [this.setup, this.scoreSets] = [setup, scored];
    this.sampleSets = sets < ENOUGH_SETS.forAny ? 0 : Math.min(sets, this.setsWith(ENOUGH_TURNS.sample));
    // Each is scored and graded. A strategy is also scored with its tips, and graded with them on half as many games.
    const each = SEARCHES * this.sampleSets + scored + sets;
    const compared = baseline === undefined ? 0 : each + (seats > 1 ? (strategies - 1) * scored : 0);
    this.total = seats * (strategies * (each + scored + Math.ceil(scored / 2)) + compared);
  }

  async findTips(entrants: readonly number[]): Promise<TipsFile[]> {
    const { game, seats, most, against } = this.setup;
    let found = entrants.map(() => ({ tips: tipsFileOf(game, []), samples: [] as SampledGames[] }));
    for (const search of range(this.sampleSets > 0 ? SEARCHES : 0)) {
      const jobs = found.map(({ tips }, at) =>
        this.job<SampledGames>(entrants[at], { purpose: "sample", against, tips }, this.sampleSets, [
          `search ${search}`,
        ]),
      );
      const played = await this.play(jobs, "finding tips");
      const improved = found.map(async ({ tips: start, samples: earlier }, at) => {
        const samples = [...earlier, played[at]];
        return { samples, tips: await this.runner.pool.run("analyze.search", { samples, seats, most, start }) };
      });
      found = await Promise.all(improved);
    }
    return found.map(({ tips }) => tips);
  }

  /** Plays a strategy with its tips on fresh dice. While that shows no gain, it drops the last tip and plays again. `plain` is its score without tips. */
  async prove(entrant: number, tips: TipsFile, plain: Interval): Promise<ProvenTips> {
    if (tips.tips.length === 0) return { tips };
    const { seats, against } = this.setup;
    const [score] = await this.scores([{ entrant, against: entrant, tips }], this.scoreSets);
    if (score.value <= (seats > 1 ? 1 / seats : plain.value))
      return this.prove(entrant, { ...tips, tips: tips.tips.slice(0, -1) }, plain);
    const job = this.job<Grades>(entrant, { purpose: "grade", against, tips }, Math.ceil(this.scoreSets / 2), FRESH);
    const [{ ledgers }] = await this.play([job], "proving tips");
    return { tips, score, loss: lossOf(ledgers[0], mostLoss(this.setup)) };
  }

  /** Grades each entrant without tips, and measures some lists of them. It comes last, since a later stage would cut the export short. */
  grade(graded: readonly { entrant: number; measured: TipsFile[] }[]): Promise<Grades[]> {
    const { seats, sets, against, strategies, exports } = this.setup;
    const recorded = (entrant: number): number => (exports && entrant < strategies ? sets * seats : 0);
    const jobs = graded.map(({ entrant, measured }) =>
      this.job<Grades>(entrant, { purpose: "grade", against, measured }, sets, undefined, recorded(entrant)),
    );
    return this.play(jobs, "grading");
  }
}
