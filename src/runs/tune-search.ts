import type { EntrantTally } from "../arena/game-tally.js";
import type { GameCell, GameChunk } from "../arena/games.js";
import { range } from "../base/lists.js";
import type { Progress } from "../base/progress.js";
import { Random, type SeedKey, seedKey } from "../dice/random.js";
import { bestScoreOf } from "../report/game-reports.js";
import type { Interval } from "../stats/intervals.js";
import { PeakSearch } from "../stats/peak-search.js";
import { termCount } from "../stats/tuner.js";
import { shorten } from "../text/width.js";
import type { ChunkSize } from "./game-plan.js";
import type { Plan } from "./plan.js";
import type { RunState } from "./request.js";
import { startShare, type TunedOption, valueAt } from "./tune-ranges.js";

/** How a budget is spent. Each figure is the sets of one cell, in which one choice of values meets the opponent. */
export interface Budget {
  /** On each end of each range, to see whether the option does anything. */
  probe: number;
  rounds: number;
  points: number;
  search: number;
  /** On the start, and as many on the result. */
  check: number;
}

/** With `startFirst`, the start is checked before the search, which can then go by its score. Version 1.1 did that last. */
export type TuneSettings = { tuned: TunedOption[]; budget: Budget; adjustLuck: boolean; startFirst?: boolean };
type Values = Record<string, number>;

/** Cells that can be played side by side. They depend on all the stages before. */
interface Stage {
  cells: number;
  sets: number;
  /** The number of the first set of each cell, which decides its dice. */
  firstSet(cell: number): number;
  values(cell: number): Values;
  /** How many rounds are done before it. */
  round: number;
  /** What all the stages before it come to. */
  before: { cells: number; chunks: number; sets: number };
}

const MOST_ROUNDS = 16;
const LEAST_ROUNDS = 4;
const LEAST_SETS = 4;
const CHECK_SHARE = 0.1;
export const TUNE_CELL: GameCell = { entrants: [0, 1], seats: 2 };

function pointsFor(options: number): number {
  return Math.max(12, 2 * termCount(options));
}

/** The fewest games with which every stage has something to go on. */
export function leastBudget(options: number): number {
  return 100 * Math.ceil((3 * LEAST_ROUNDS * LEAST_SETS * pointsFor(options)) / 100);
}

export function divideBudget(games: number, options: number): Budget {
  const sets = Math.floor(games / 2);
  const points = pointsFor(options);
  const probe = Math.max(2, Math.min(64, Math.floor((0.05 * sets) / (2 * options))));
  const forSearch = sets * (1 - 2 * CHECK_SHARE) - 2 * options * probe;
  const rounds = Math.max(LEAST_ROUNDS, Math.min(MOST_ROUNDS, Math.floor(forSearch / (points * 16))));
  const search = Math.floor(forSearch / (rounds * points));
  return {
    probe,
    rounds,
    points,
    search,
    check: Math.floor((sets - 2 * options * probe - rounds * points * search) / 2),
  };
}

/**
 * The course of a search: a probe of each option, rounds of points, and a check of the start and the result on dice of
 * their own. Every choice follows from the seed and the tallies before it, so a resumed search retraces its steps.
 */
export class Search implements Plan {
  readonly chunks: number;
  readonly joinSeconds?: number;
  private readonly settings: TuneSettings;
  private readonly size: number;
  private readonly key: SeedKey;
  private readonly state: RunState;
  private readonly probe: Stage;
  private readonly rounds: Stage[];
  /** Of the start, and of the result. */
  private readonly checks: Stage[];
  /** All of those, in the order in which they are played. */
  private readonly stages: Stage[];
  private readonly sets: number;
  private known: { tallies: unknown; search: PeakSearch; rounds: { points: Values[]; best: Values }[] } | undefined;

  constructor(settings: TuneSettings, seed: string, state: RunState, chunk: ChunkSize) {
    const { tuned, budget, startFirst } = settings;
    this.settings = settings;
    this.size = chunk.sets;
    this.joinSeconds = chunk.joinSeconds;
    this.key = seedKey(seed, "tune");
    this.state = state;
    let before = { cells: 0, chunks: 0, sets: 0 };
    const ends = (cell: number): Values => this.valuesAt(tuned.map((_, axis) => (axis === cell >> 1 ? cell & 1 : 0.5)));
    this.probe = { cells: 2 * tuned.length, sets: budget.probe, firstSet: () => 0, values: ends, round: 0, before };
    this.rounds = range(budget.rounds).map((round) => ({
      cells: budget.points,
      sets: budget.search,
      firstSet: (cell) => this.setsAfter(round) + cell * budget.search,
      values: (cell) => this.after(round).points[cell],
      round,
      before,
    }));
    this.checks = [0, budget.rounds].map((round) => ({
      cells: 1,
      sets: budget.check,
      firstSet: () => this.setsAfter(budget.rounds),
      values: () => this.after(round).best,
      round,
      before,
    }));
    this.stages = [
      this.probe,
      ...this.rounds.toSpliced(startFirst ? 0 : budget.rounds, 0, this.checks[0]),
      this.checks[1],
    ];
    for (const stage of this.stages) {
      const { cells, sets } = stage;
      stage.before = before;
      before = {
        cells: before.cells + cells,
        chunks: before.chunks + cells * Math.ceil(sets / chunk.sets),
        sets: before.sets + cells * sets,
      };
    }
    this.chunks = before.chunks;
    this.sets = before.sets;
  }

  private valuesAt(point: readonly number[], digits?: number): Values {
    return Object.fromEntries(
      this.settings.tuned.map((tuned, axis) => [tuned.name, valueAt(tuned, point[axis], digits)]),
    );
  }

  /** The tuned entrant's tally in each cell of a stage. */
  private talliesOf({ before, cells }: Stage): EntrantTally[] {
    return (this.state.tallies.slice(before.cells, before.cells + cells) as EntrantTally[][]).map(([own]) => own);
  }

  /** Its tallies at the start's values, and at the result's. */
  checked(): EntrantTally[] {
    return this.checks.flatMap((stage) => this.talliesOf(stage));
  }

  /** What is known after this many rounds: the values to try next, and the best so far. */
  after(rounds: number): { points: Values[]; best: Values } {
    const { tuned, budget, startFirst = false } = this.settings;
    const { tallies } = this.state;
    // A run that is sent back to its start gets new tallies.
    if (this.known?.tallies !== tallies)
      this.known = { tallies, search: new PeakSearch(tuned.map(startShare), startFirst), rounds: [] };
    const { search, rounds: known } = this.known;
    const scoresIn = (stage: Stage): Interval[] => this.talliesOf(stage).map(bestScoreOf);
    for (let round = known.length; round <= rounds; round++) {
      if (round > 0)
        search.learn(scoresIn(this.rounds[round - 1]), startFirst ? scoresIn(this.checks[0])[0] : undefined);
      const source = new Random(this.key, round);
      const { best, points, digits } = search.next(budget.points, () => source.fraction());
      known.push({
        points: points.map((point) => this.valuesAt(point, digits)),
        best: best ? this.valuesAt(best, digits) : Object.fromEntries(tuned.map(({ name, start }) => [name, start])),
      });
    }
    return known[rounds];
  }

  private locate(index: number): { stage: Stage; cell: number; done: number } {
    const stage = this.stages.findLast(({ before }) => before.chunks <= index) as Stage;
    const [perCell, inside] = [Math.ceil(stage.sets / this.size), index - stage.before.chunks];
    return { stage, cell: Math.floor(inside / perCell), done: (inside % perCell) * this.size };
  }

  at(index: number): { cell: number; chunk: GameChunk } {
    const { stage, cell, done } = this.locate(index);
    const place = { firstSet: stage.firstSet(cell) + done, sets: Math.min(this.size, stage.sets - done) };
    return {
      cell: stage.before.cells + cell,
      chunk: { kind: "games", cell: TUNE_CELL, ...place, recorded: 0, options: stage.values(cell) },
    };
  }

  needs(index: number): number {
    return this.locate(index).stage.before.chunks;
  }

  private setsAfter(rounds: number): number {
    const { points, search } = this.settings.budget;
    return this.probe.cells * this.probe.sets + rounds * points * search;
  }

  /** The games played, the check aside, once this many rounds are done. */
  gamesAfter(rounds: number): number {
    return rounds === 0 ? 0 : 2 * this.setsAfter(rounds);
  }

  /** Once they are known, the options that played the very same games at both ends of their range. */
  idleOptions(): string[] | undefined {
    if (this.state.nextChunk < this.stages[1].before.chunks) return undefined;
    const ends = this.talliesOf(this.probe).map((tally) => JSON.stringify(tally));
    return this.settings.tuned.filter((_, axis) => ends[2 * axis] === ends[2 * axis + 1]).map(({ name }) => name);
  }

  progress(chunks: number): Progress {
    const { stage, cell, done } = this.locate(chunks);
    const best = Object.entries(this.after(stage.round).best).map((entry) => entry.join("="));
    return {
      unit: "games",
      done: 2 * (stage.before.sets + cell * stage.sets + done),
      total: 2 * this.sets,
      status: shorten(best.join(","), 40),
    };
  }
}
