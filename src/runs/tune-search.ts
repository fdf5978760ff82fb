import type { EntrantTally } from "../arena/game-tally.js";
import type { GameCell, GameChunk } from "../arena/games.js";
import { range, sum } from "../base/lists.js";
import type { Progress } from "../base/progress.js";
import { Random, type SeedKey, seedKey } from "../dice/random.js";
import { bestScoreOf } from "../report/game-reports.js";
import { Z } from "../stats/intervals.js";
import { Region, termCount } from "../stats/tuner.js";
import { shorten } from "../text/width.js";
import type { ChunkSize } from "./game-plan.js";
import type { Plan } from "./plan.js";
import type { RunState } from "./request.js";
import { type TunedOption, valueAt } from "./tune-ranges.js";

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

export type TuneSettings = { tuned: TunedOption[]; budget: Budget; adjustLuck: boolean };
type Values = Record<string, number>;

/** Cells that can be played side by side. They depend on all the stages before. */
interface Stage {
  cells: number;
  sets: number;
  /** Whether its cells all meet the same dice. */
  sameDice: boolean;
  firstCell: number;
  firstChunk: number;
  firstSet: number;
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
 * The course of a search: a probe of each option, rounds of points, and a check on fresh dice. Every choice follows
 * from the seed and the tallies before it, so a resumed search retraces its steps.
 */
export class Search implements Plan {
  readonly chunks: number;
  readonly joinSeconds?: number;
  private readonly options: readonly TunedOption[];
  private readonly budget: Budget;
  private readonly size: number;
  private readonly key: SeedKey;
  private readonly state: RunState;
  private readonly stages: Stage[] = [];
  private known: { tallies: unknown; rounds: { points: number[][]; best: Values }[] };

  constructor({ tuned: options, budget }: TuneSettings, seed: string, state: RunState, chunk: ChunkSize) {
    this.options = options;
    this.budget = budget;
    this.size = chunk.sets;
    this.joinSeconds = chunk.joinSeconds;
    this.key = seedKey(seed, "tune");
    this.state = state;
    this.known = { tallies: state.tallies, rounds: [] };
    let next = { firstCell: 0, firstChunk: 0, firstSet: 0 };
    for (const stage of [
      { cells: 2 * options.length, sets: budget.probe, sameDice: true },
      ...range(budget.rounds).map(() => ({ cells: budget.points, sets: budget.search, sameDice: false })),
      { cells: 2, sets: budget.check, sameDice: true },
    ]) {
      this.stages.push({ ...stage, ...next });
      next = {
        firstCell: next.firstCell + stage.cells,
        firstChunk: next.firstChunk + stage.cells * Math.ceil(stage.sets / chunk.sets),
        firstSet: next.firstSet + stage.cells * stage.sets,
      };
    }
    this.chunks = next.firstChunk;
  }

  private valuesAt(point: readonly number[]): Values {
    return Object.fromEntries(this.options.map((tuned, axis) => [tuned.name, valueAt(tuned, point[axis])]));
  }

  /** The tuned entrant's tally in each cell of a stage; −1 is the check. */
  talliesOf(stage: number): EntrantTally[] {
    const { firstCell, cells } = this.stages.at(stage) as Stage;
    return (this.state.tallies.slice(firstCell, firstCell + cells) as EntrantTally[][]).map(([own]) => own);
  }

  /** What is known after this many rounds: the points to try next, and the best values so far. */
  after(rounds: number): { points: number[][]; best: Values } {
    // A run that is sent back to its start gets new tallies.
    if (this.known.tallies !== this.state.tallies) this.known = { tallies: this.state.tallies, rounds: [] };
    if (this.known.rounds[rounds]) return this.known.rounds[rounds];
    const points = range(rounds).flatMap((round) => this.after(round).points);
    const scores = range(rounds).flatMap((round) => this.talliesOf(round + 1).map(bestScoreOf));
    const samples = points.map((point, i) => ({ point, score: scores[i].value }));
    const noise = Math.sqrt(sum(scores.map(({ low, high }) => ((high - low) / (2 * Z)) ** 2)) / scores.length);
    const region = new Region(this.options.length, samples, noise);
    const source = new Random(this.key, rounds);
    const random = (): number => source.fraction();
    const best =
      rounds === 0
        ? Object.fromEntries(this.options.map(({ name, start }) => [name, start]))
        : this.valuesAt(region.best(random));
    this.known.rounds[rounds] = { points: region.draw(this.budget.points, random), best };
    return this.known.rounds[rounds];
  }

  private valuesFor(stage: number, cell: number): Values {
    if (stage === 0) return this.valuesAt(this.options.map((_, axis) => (axis === cell >> 1 ? cell & 1 : 0.5)));
    if (stage <= this.budget.rounds) return this.valuesAt(this.after(stage - 1).points[cell]);
    return this.after(cell === 0 ? 0 : this.budget.rounds).best;
  }

  private locate(index: number): { stage: number; cell: number; done: number } {
    const stage = this.stages.findLastIndex(({ firstChunk }) => firstChunk <= index);
    const { firstChunk, sets } = this.stages[stage];
    const perCell = Math.ceil(sets / this.size);
    return {
      stage,
      cell: Math.floor((index - firstChunk) / perCell),
      done: ((index - firstChunk) % perCell) * this.size,
    };
  }

  at(index: number): { cell: number; chunk: GameChunk } {
    const { stage, cell, done } = this.locate(index);
    const { firstCell, firstSet, sets, sameDice } = this.stages[stage];
    const place = { firstSet: firstSet + (sameDice ? 0 : cell * sets) + done, sets: Math.min(this.size, sets - done) };
    return {
      cell: firstCell + cell,
      chunk: { kind: "games", cell: TUNE_CELL, ...place, recorded: 0, options: this.valuesFor(stage, cell) },
    };
  }

  needs(index: number): number {
    return this.stages[this.locate(index).stage].firstChunk;
  }

  /** The games played once this many rounds are done. */
  gamesAfter(rounds: number): number {
    return rounds === 0 ? 0 : 2 * this.stages[rounds + 1].firstSet;
  }

  /** Once they are known, the options that played the very same games at both ends of their range. */
  idleOptions(): string[] | undefined {
    if (this.state.nextChunk < this.stages[1].firstChunk) return undefined;
    const ends = this.talliesOf(0).map((tally) => JSON.stringify(tally));
    return this.options.filter((_, axis) => ends[2 * axis] === ends[2 * axis + 1]).map(({ name }) => name);
  }

  progress(chunks: number): Progress {
    const { stage, cell, done } = this.locate(chunks);
    const { firstSet, sets } = this.stages[stage];
    const last = this.stages[this.stages.length - 1];
    const best = Object.entries(this.after(Math.max(0, stage - 1)).best).map((entry) => entry.join("="));
    return {
      unit: "games",
      done: 2 * (firstSet + cell * sets + done),
      total: 2 * (last.firstSet + 2 * last.sets),
      status: shorten(best.join(","), 40),
    };
  }
}
