// The games of a run that finds and measures tips. It plays them in stages, and shows them as one piece of progress.

import type { EntrantTally } from "../../arena/game-tally.js";
import { unique } from "../../base/lists.js";
import { type AnalysisTask, addSampled } from "../../coach/analysis-games.js";
import { addGrades } from "../../coach/grading.js";
import type { Game } from "../../games/game.js";
import { resultIn } from "../../report/game-reports.js";
import type { Job } from "../../runner/job.js";
import type { Runner } from "../../runner/runner.js";
import type { Interval } from "../../stats/intervals.js";
import type { TipsFile } from "../../tips/file.js";
import { gameJob } from "./games.js";

/** The strategy's turns in a chunk. With more, what is made for them would outlive the young heap, and memory would swell. */
const CHUNK_TURNS = 256;
const ADDERS = { sample: addSampled, score: undefined, grade: addGrades, survey: undefined };

/** The dice of the stages that measure play. */
export const FRESH = ["proof"];

export type ScoredPlayer = { entrant: number; against?: number; tips?: TipsFile };

export class StagedGames {
  readonly runner: Runner;
  readonly game: Game;
  readonly seats: number;
  /** The games of all the stages that are foreseen, and of those that are over. */
  total = 0;
  private done = 0;

  constructor(runner: Runner, game: Game, seats: number) {
    [this.runner, this.game, this.seats] = [runner, game, seats];
  }

  /** How many sets give a strategy so many turns. */
  setsWith(turns: number): number {
    return Math.ceil(turns / (this.seats * this.game.turnsPerSeat));
  }

  /** Without `dice`, it has those of a tournament. */
  job<Counts>(entrant: number, analysis: AnalysisTask, sets: number, dice?: string[], recorded = 0): Job<Counts> {
    const cell = { entrants: unique([entrant, analysis.against ?? entrant]), seats: this.seats };
    const games = { cell, firstSet: 0, sets, recorded, analysis, dice };
    const { whole, step, joinSeconds } = gameJob(this.runner.lineup, games, this.setsWith(CHUNK_TURNS));
    return { whole, step, joinSeconds, add: ADDERS[analysis.purpose] as Job<Counts>["add"] };
  }

  async play<Counts>(jobs: Job<Counts>[], status: string): Promise<Counts[]> {
    const { done, total } = this;
    const results = await this.runner.play(jobs, (own) => ({
      ...own,
      done: done + own.done,
      total: Math.max(total, done + own.total),
      status,
    }));
    for (const result of results) this.done += result.done * this.seats;
    return results.map(({ tally }) => tally);
  }

  /** Each entrant's result against `against`, or alone, with the luck taken out. */
  async scores(
    players: readonly ScoredPlayer[],
    sets: number,
    status = "measuring scores",
    dice = FRESH,
  ): Promise<Interval[]> {
    const jobs = players.map(({ entrant, ...task }) =>
      this.job<EntrantTally>(entrant, { purpose: "score", ...task }, sets, dice),
    );
    return (await this.play(jobs, status)).map((tally) => resultIn(this.game, tally));
  }
}
